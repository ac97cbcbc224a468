"""Reads any file of hands. Each row is read as it was meant, or comes with an error."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedReader
from itertools import chain, repeat, takewhile
from operator import is_not
from stat import S_ISREG
from typing import Any, NamedTuple, cast

from s24db.game.cards import NamedCards, is_hand
from s24db.reading import json_rows
from s24db.reading.cells import from_markdown, is_markdown_rule
from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.first_rows import with_first_rows_checked
from s24db.reading.headers import find_header
from s24db.reading.lines import (
    DELIMITERS,
    END_OF_A_LOT,
    HEAD_LINES,
    MAX_LINE,
    PAUSE,
    Line,
    RawRow,
    cells_in,
    is_blank,
    read_lines,
)
from s24db.reading.parquet import PARQUET_START, parquet_rows
from s24db.reading.plain_lines import (
    check_only_hands,
    is_a_deal,
    listed,
    plain_lines,
    title_of_a_deal,
    without_pandas_header,
)
from s24db.reading.roles import whole_if_it_is
from s24db.reading.table_rows import TableRows
from s24db.reading.workbooks import XLSX_START, workbook_rows
from s24db.reading.worksheets import PAGE_START, worksheet_rows
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError, cause_of
from s24db.support.lots import MOST_IN_A_LOT, in_lots

PIPE_BYTES = 1 << 16
_PACKED = "compressed; unpack it first, or pipe it unpacked to standard input"
NOT_READ = {
    b"\x1f\x8b": f"gzip, so {_PACKED}",
    b"BZh91AY": f"bzip2, so {_PACKED}",
    b"\xfd7zXZ": f"xz, so {_PACKED}",
    b"\x28\xb5\x2f\xfd": f"zstd, so {_PACKED}",
    b"\xd0\xcf\x11\xe0": "an old .xls, or has a password; save it as a plain .xlsx or CSV",
    b"%PDF-": "a PDF; save the table in it as .xlsx or CSV",
    b"SQLite format": "a database; `s24db export` writes an s24db database as rows",
}


class Row(NamedTuple):
    """One row of a file. What it does not give is None."""

    place: str  # Such as `line 3`.
    input: dict[str, Any]  # As the file has it.
    cards: Any = None
    target: Any = None
    variant: Any = None
    answer: Any = None
    error: str | None = None
    sheet: str | None = None  # Its sheet's name, in a workbook that has rows on several.


def read_rows(
    file: PathLike,
    *,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    needs: Sequence[str] = ("cards",),
) -> Iterator[Row]:
    """The rows of a file, or of standard input for `-`, read as they are needed.

    A fault of the whole file, such as no column for a role that it `needs`, raises InputError.
    """
    return (row for lot in lots_in(file, Columns(columns, needs), encoding) for row in lot)


def is_live(file: PathLike) -> bool:
    """Whether this is a pipe or a terminal, whose writer may wait for an answer to each row."""
    path = path_text(file)
    with suppress(OSError, ValueError):
        return not S_ISREG(os.stat(sys.stdin.fileno() if path == "-" else path).st_mode)
    return False


def lots_in(file: PathLike, columns: Columns, encoding: str | None) -> Iterator[list[Row]]:
    """The rows in lots. A lot never waits for a row that has not yet arrived."""
    path = path_text(file)
    name = "standard input" if path == "-" else path
    with _opened(path, name) as binary:
        records = _records(binary, name, columns, encoding)
        for first in records:
            arrived = takewhile(partial(is_not, END_OF_A_LOT), chain([first], records))
            yield from in_lots(map(_row, arrived, repeat(columns)), first=MOST_IN_A_LOT)


def _records(
    binary: BufferedReader, name: str, columns: Columns, encoding: str | None
) -> Iterator[RawRow]:
    """The content tells the format."""
    arrived = binary.peek()
    for start, advice in NOT_READ.items():
        if arrived.startswith(start):
            raise InputError(f"{name} is {advice}")
    if arrived.startswith(PARQUET_START):
        return with_first_rows_checked(parquet_rows(binary, name), name, columns)
    if arrived.startswith(XLSX_START):
        return workbook_rows(binary, name, columns)
    if PAGE_START.match(arrived):
        return with_first_rows_checked(worksheet_rows(binary, name), name, columns)
    # The program that writes to a pipe may wait for an answer before it sends more.
    is_a_pipe = not binary.seekable()
    ahead = (arrived.count(b"\n") or 1) if is_a_pipe else HEAD_LINES
    lines = without_pandas_header(read_lines(binary, name, encoding), name, columns.request.deck)
    records = _text_records(lines, ahead, name, columns)
    return with_first_rows_checked(records, name, columns, is_a_pipe)


@contextmanager
def _opened(path: str, name: str) -> Iterator[BufferedReader]:
    try:
        with open(
            sys.stdin.fileno() if path == "-" else path, "rb", PIPE_BYTES, closefd=path != "-"
        ) as binary:
            yield cast(BufferedReader, binary)
    except OSError as error:
        raise InputError(f"cannot read {name}: {cause_of(error)}") from error


def _text_records(
    lines: Iterator[Line], ahead: int, name: str, columns: Columns
) -> Iterator[RawRow]:
    head, size = [], 0
    for line in filter(partial(is_not, PAUSE), lines):
        head.append(line)
        size += len(line.text or "")
        if len(head) == HEAD_LINES or size > MAX_LINE:
            break
        if len(head) >= ahead and _is_settled(head, columns):
            break
    texts = [text for _, text in head if text and not is_blank(text)]
    every: Iterator[Line] = chain(head, lines)
    if json_rows.is_json(values := [text for text in texts if not json_rows.is_remark(text)]):
        if json_rows.is_document(values, columns) and all(text is not None for _, text in head):
            return json_rows.json_document(every, name, columns)
        return json_rows.json_lines(every, columns)
    if any(map(is_markdown_rule, texts)):
        head, every = list(map(from_markdown, head)), map(from_markdown, every)
    if is_a_deal(head) and "answer" not in columns.needs and not columns.numbered:
        return plain_lines(every, columns, title_of_a_deal(head))
    if header := find_header(head, name, columns):
        return iter(TableRows(every, header, columns))
    if json_rows.has_json_lines(texts):
        return json_rows.json_lines(every, columns)
    if texts:
        check_only_hands(texts, name, columns)
    return plain_lines(every, columns)


def _is_settled(head: list[Line], columns: Columns) -> bool:
    """Whether later lines can no longer change how these are read."""
    texts = [text for _, text in head if text and text.strip() and not json_rows.is_remark(text)]
    if not texts:
        return False
    if json_rows.is_json(texts):
        return not json_rows.is_document(texts, columns)
    # A line with a hand or a position in it is no title, so no header is still to come.
    last = listed(texts[-1], columns)["cards"]
    is_position = re.fullmatch(r"[-+0-9/.,;\s\[\]()]*[0-9][\s\])]*", last)
    has_hand = any(is_hand(cell) for each in DELIMITERS for cell in cells_in(last, each))
    return json_rows.has_json_lines(texts) or bool(is_position) or has_hand or is_hand(last)


def _row(record: RawRow, columns: Columns) -> Row:
    place, fields, fault, is_bare_line, sheet = record
    if fault:
        return Row(place, fields, error=fault, sheet=sheet)
    if fault := columns.fault(fields):
        return Row(place, fields, error=f"this row {fault}", sheet=sheet)
    try:
        cards, target, variant, answer = columns.read(fields)
    except InputError as error:
        return Row(place, fields, error=str(error), sheet=sheet)
    # A hand such as 3388 may have been saved as a number.
    if isinstance(cards, (str, int, float)) and not is_bare_line:
        cards = NamedCards(cards)
    return Row(place, fields, cards, target, variant, answer, None, sheet)


def sheet_in_list(row: Row) -> str | None:
    """The worksheet that a row of a list belongs to, as its column `sheet` names it."""
    for name, value in row.input.items():
        if name.strip().lower() == "sheet" and value is not None:
            return str(whole_if_it_is(value)).strip() or None
    return None
