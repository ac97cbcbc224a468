"""Reads the visible sheets of an xlsx workbook as its user sees them."""

import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import timedelta
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from math import isclose
from typing import IO, Any

from s24db.reading.columns import Columns
from s24db.reading.first_rows import with_first_rows_checked
from s24db.reading.headers import find_header, holds_a_hand, looks_like_an_answer
from s24db.reading.lines import HEAD_LINES, Line, RawRow, cells_in, tabbed
from s24db.reading.plain_lines import check_only_hands, plain_lines, without_pandas_header
from s24db.reading.table_rows import TableRows
from s24db.support.errors import InputError
from s24db.support.table_libraries import faults_explained, library, seekable

XLSX_START = b"PK\x03\x04"
LARGEST_DENOMINATOR = 10_000
DIGITS_KEPT = 15  # A spreadsheet keeps so many digits of a fraction such as 1/3.
Cells = dict[int, dict[int, Any]]
"""The cells that are not empty, by row and then by column, both from 1."""


def workbook_rows(binary: IO[bytes], name: str, columns: Columns) -> Iterator[RawRow]:
    """The rows of every sheet that has the header or, if none has, each line as a hand."""
    sheets = {
        title: list(without_pandas_header(lines, name, columns.request.deck))
        for title, lines in _visible_sheets(seekable(binary), name, columns).items()
    }
    rows: dict[str, Iterable[RawRow]] = {}
    errors = []
    for title, lines in sheets.items():
        try:
            header = find_header(lines[:HEAD_LINES], name, columns)
            if header and (header.names or any(_is_a_row(each, columns) for each in lines)):
                rows[title] = TableRows(lines, header, columns)
        except InputError as error:
            errors.append(error)
    if not rows and errors:
        raise errors[0]
    is_a_plain_list = not rows
    for title, lines in sheets.items():
        own = [each for each in lines if _is_a_row(each, columns)]
        if is_a_plain_list and (own or len(sheets) == 1 or "cards" not in columns.needs):
            check_only_hands([text or "" for _, text in lines[:HEAD_LINES]], name, columns)
            rows[title] = plain_lines(lines, columns)
        elif title not in rows and own:
            fault = "this sheet lacks the header of the others; add it, or hide the sheet"
            rows[title] = [RawRow(f"line {each.number}", {}, fault) for each in own]
    for title in filter(rows.__contains__, sheets):
        sheet = title if len(rows) > 1 else None
        for row in with_first_rows_checked(rows[title], name, columns):
            yield row._replace(place=f"sheet {title}, {row.place}", sheet=sheet)


def _is_a_row(line: Line, columns: Columns) -> bool:
    """Whether a line is more than a remark, so that it must not be skipped."""
    cells = cells_in(line.text or "", "\t")
    if columns.key_role != "cards":
        return any(map(looks_like_an_answer, cells[1:]))
    numbers = [each for each in cells if each.lstrip("-").isdecimal()]
    return holds_a_hand(line.text or "") or len(numbers) >= columns.request.hand_size


def _visible_sheets(file: IO[bytes], name: str, columns: Columns) -> dict[str, list[Line]]:
    """By title, the sheets that have any cells, with a line for each row."""
    with faults_explained(name, "xlsx"), zipfile.ZipFile(file) as archive:
        is_workbook = "[Content_Types].xml" in archive.namelist()
    if not is_workbook:
        raise InputError(
            f"{name} is a zip archive and no xlsx workbook; unzip it and give the file inside, "
            "or save it as .xlsx or CSV"
        )
    openpyxl = library("openpyxl", "xlsx")
    with (
        faults_explained(name, "xlsx"),
        closing(openpyxl.load_workbook(file, read_only=True)) as book,
    ):
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return {sheet.title: lines for sheet in visible if (lines := _lines(sheet, columns))}


def _lines(sheet: Any, columns: Columns) -> list[Line]:
    cells, merged = _read(sheet)
    head = (
        tuple(str(each or "") for each in _listed(row))
        for row in islice(cells.values(), HEAD_LINES)
    )
    names = next(filter(columns.is_a_header, head), ())
    roles = columns.roles_in(names).options
    of_answers, of_cards = (set(chain(*roles[role])) for role in ("answer", "cards"))
    saved = cache(lambda: _read(sheet, calculated=True)[0])
    for number, row in cells.items():
        for at, value in row.items():
            name = names[at - 1] if at <= len(names) else ""
            if isinstance(value, str) and value.startswith("="):
                result = saved().get(number, {}).get(at)
                # An answer that is typed as a formula is the formula, and not its value.
                if result is not None and (name not in of_answers or isinstance(result, str)):
                    value = result
            is_a_card = isinstance(value, float) and (not name or name in of_cards)
            row[at] = _as_typed(value) if is_a_card else value
    numbers = list(cells)
    for each in merged:
        if (top := cells.get(each.min_row, {}).get(each.min_col)) is not None:
            start, stop = bisect_left(numbers, each.min_row), bisect_right(numbers, each.max_row)
            for number in numbers[start:stop]:
                cells[number][each.min_col] = top
    width = max(map(max, cells.values()), default=0)
    return [tabbed(number, _listed(row, width)) for number, row in cells.items()]


def _as_typed(number: float) -> float | Fraction:
    """A cell that shows 1/3 holds 0.333..., which is no card."""
    fraction = Fraction(number).limit_denominator(LARGEST_DENOMINATOR)
    is_rounded = len(repr(number)) >= DIGITS_KEPT
    return fraction if is_rounded and isclose(fraction, number, rel_tol=1e-14) else number


def _read(sheet: Any, calculated: bool = False) -> tuple[Cells, list[Any]]:
    """Also the merged ranges. The public ways make an object for each empty cell in those."""
    unescape = library("openpyxl.utils.escape", "xlsx").unescape  # A line break may be `_x000D_`.
    cells: Cells = {}
    with sheet._get_source() as source:
        parser = library("openpyxl.worksheet._reader", "xlsx").WorkSheetParser(
            source,
            sheet._shared_strings,
            calculated,
            sheet.parent.epoch,
            sheet.parent._date_formats,
            sheet.parent._timedelta_formats,
        )
        for number, row in parser.parse():
            for cell in row:
                if (value := getattr(cell["value"], "text", cell["value"])) is not None:
                    plain = unescape(value) if type(value) is str else _in_hours(value)
                    cells.setdefault(number, {})[cell["column"]] = plain
    return dict(sorted(cells.items())), parser.merged_cells.mergeCell if parser.merged_cells else []


def _in_hours(value: Any) -> Any:
    """A sheet shows a length of time as `30:00:00`, where Python would count days."""
    if not isinstance(value, timedelta) or value.days < 1:
        return value
    return f"{value // timedelta(hours=1)}:{str(value).partition(':')[2]}"


def _listed(row: dict[int, Any], width: int = 0) -> list[Any]:
    return list(map(row.get, range(1, (width or max(row)) + 1)))
