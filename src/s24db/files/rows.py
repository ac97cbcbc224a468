"""Reads any file of hands. Each row is read as it was meant, or comes with an error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from itertools import chain
from typing import Any, NamedTuple, cast

from s24db.errors import InputError, cause_of
from s24db.files import json_rows, table_rows
from s24db.files.columns import Columns, ColumnsLike, layout_error
from s24db.files.lines import HEAD_LINES, MAX_LINE, Line, RawRow, read_lines
from s24db.files.parquet import PARQUET_START, parquet_rows
from s24db.files.workbooks import XLSX_START, xlsx_lines
from s24db.game.cards import NamedCards
from s24db.notes import note
from s24db.phrases import argument
from s24db.store.location import PathLike, path_text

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
    path, roles = path_text(file), Columns(columns, needs)
    name = "standard input" if path == "-" else path
    with _opened(path, name) as binary:
        arrived = binary.peek()
        for start, advice in NOT_READ.items():
            if arrived.startswith(start):
                raise InputError(f"{name} is {advice}")
        is_parquet, is_xlsx = map(arrived.startswith, (PARQUET_START, XLSX_START))
        ahead = HEAD_LINES
        if not (is_parquet or is_xlsx or binary.seekable()):
            # The program that writes to a pipe may wait for an answer before it sends more.
            ahead = min(arrived.count(b"\n") or 1, HEAD_LINES)
        if is_parquet:
            records = parquet_rows(binary, name)
        else:
            lines = (
                xlsx_lines(binary, name, roles) if is_xlsx else read_lines(binary, name, encoding)
            )
            records = _text_records(lines, ahead, name, roles)
        for record in _with_layout_checked(records, ahead, name, roles):
            yield _row(record, roles)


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
    """The content tells the format."""
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line.text or "")
        if len(head) == HEAD_LINES or size > MAX_LINE:
            break
        if len(head) >= ahead and _is_settled(head, columns):
            break
    texts = [text for _, text in head if text and not table_rows.is_blank(text)]
    every: Iterator[Line] = chain(head, lines)
    if json_rows.is_json(values := [text for text in texts if not json_rows.is_remark(text)]):
        if json_rows.is_document(values, columns) and all(text is not None for _, text in head):
            return json_rows.json_document(every, name, columns)
        return json_rows.json_lines(every)
    if any(map(table_rows.is_markdown_rule, texts)):
        head, every = (
            list(map(table_rows.from_markdown, head)),
            map(table_rows.from_markdown, every),
        )
    if header := table_rows.find_header(head, name, columns):
        table_rows.check_header(header, name, columns)
        if header.names and (role := columns.lacking(tuple(header.names))):
            raise layout_error(name, role, header.names, columns.chosen.get(role, ()))
        return iter(table_rows.TableRows(every, header, columns))
    if json_rows.has_json_lines(texts):
        return json_rows.json_lines(every)
    if texts and (
        "answer" in columns.needs or columns.chosen or table_rows.has_more_than_hands(texts)
    ):
        places = {"cards": "1", "answer": "2"} if "answer" in columns.needs else {"cards": "1"}
        raise InputError(
            f"{name} has no header that names the {columns.key_role}; add one, as in "
            f"`cards,answer`, or give the columns by place, as in {argument('columns', places)}"
        )
    return table_rows.plain_lines(every)


def _is_settled(head: list[Line], columns: Columns) -> bool:
    """Whether later lines can no longer change how these are read."""
    texts = [text for _, text in head if text and text.strip() and not json_rows.is_remark(text)]
    if json_rows.is_json(texts):
        return not json_rows.is_document(texts, columns)
    return bool(texts) and (json_rows.has_json_lines(texts) or table_rows.has_a_hand(texts[-1]))


def _with_layout_checked(
    records: Iterator[RawRow], ahead: int, name: str, columns: Columns
) -> Iterable[RawRow]:
    """If none of the first rows has the columns, that is one fault and not one a row."""
    head, first_fault = [], None
    for record in records:
        head.append(record)
        if not record.fault:
            names = tuple(record.fields)
            role = columns.lacking(names)
            if role is None:
                for doubt in columns.doubts(record.fields):
                    note(doubt)
                return chain(head, records)
            first_fault = first_fault or layout_error(
                name, role, names, columns.chosen.get(role, ())
            )
        if ahead == 1:  # The one row that has come. The next may have the columns.
            return chain([record._replace(fault=record.fault or str(first_fault))], records)
        if len(head) == ahead:
            break
    if first_fault:
        raise first_fault
    return chain(head, records)


def _row(record: RawRow, columns: Columns) -> Row:
    place, fields, fault, is_bare_line = record
    if fault:
        return Row(place, fields, error=fault)
    try:
        cards, target, variant = (
            columns.value(fields, role) for role in ("cards", "target", "variant")
        )
        if cards is None and "cards" in columns.needs:
            raise InputError("no hand in this row")
        answer = None
        if "answer" in columns.needs:
            if not columns.roles_in(tuple(fields))["answer"]:
                raise InputError("no answer in this row")
            answer = columns.value(fields, "answer")
    except InputError as error:
        return Row(place, fields, error=str(error))
    # A hand such as 3388 may have been saved as a number.
    if isinstance(cards, str | int | float) and not is_bare_line:
        cards = NamedCards(cards)
    return Row(place, fields, cards, target, variant, answer)
