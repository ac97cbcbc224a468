"""Reads one sheet of an xlsx workbook as its user sees it."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import islice
from typing import IO, Any

from s24db.files.columns import ColumnNames, Columns
from s24db.files.extra_formats import faults_explained, library, seekable
from s24db.files.lines import HEAD_LINES, Line, tabbed
from s24db.notes import note

XLSX_START = b"PK\x03\x04"
Cells = dict[int, dict[int, Any]]
"""Those that are not empty, by row and then by column, both from 1."""


def xlsx_lines(binary: IO[bytes], name: str, columns: Columns) -> Iterator[Line]:
    """The first visible sheet with a header, a row a line, for the reader of tables."""
    openpyxl = library("openpyxl", "xlsx")

    def header_of(cells: Cells) -> ColumnNames:
        head = (tuple(map(str, _listed(row))) for row in islice(cells.values(), HEAD_LINES))
        return next((names for names in head if columns.roles_in(names)[columns.key_role]), ())

    with (
        faults_explained(name, "xlsx"),
        warnings.catch_warnings(action="ignore"),  # About styles, which are not read.
        closing(openpyxl.load_workbook(seekable(binary), read_only=True)) as book,
    ):
        filled = [(sheet, *read) for sheet in book.worksheets if (read := _read(sheet))[0]]
        if not filled:
            return
        sheet, cells, merged = min(
            filled, key=lambda each: (each[0].sheet_state != "visible", not header_of(each[1]))
        )
        names, saved = header_of(cells), cache(lambda: _read(sheet, calculated=True)[0])
        chosen = {each for some in columns.roles_in(names)["answer"] for each in some}
        answers = {at for at, each in enumerate(names, 1) if each in chosen}
        for number, row in cells.items():
            for at, text in row.items():
                if isinstance(text, str) and text.startswith("="):
                    value = saved().get(number, {}).get(at)
                    # An answer that is typed as a formula is the formula, and not its value.
                    if value is not None and (at not in answers or isinstance(value, str)):
                        row[at] = value
    if len(filled) > 1:
        note(f"Only the sheet {sheet.title} of {name} is read.")
    numbers = list(cells)
    for each in merged:
        if (top := cells.get(each.min_row, {}).get(each.min_col)) is not None:
            below = numbers[
                bisect_left(numbers, each.min_row) : bisect_right(numbers, each.max_row)
            ]
            for number in below:
                cells[number][each.min_col] = top
    width = max(map(max, cells.values()))
    yield from (tabbed(number, _listed(row, width)) for number, row in cells.items())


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
        )
        for number, row in parser.parse():
            for cell in row:
                if (value := getattr(cell["value"], "text", cell["value"])) is not None:
                    plain = unescape(value) if type(value) is str else value
                    cells.setdefault(number, {})[cell["column"]] = plain
    return dict(sorted(cells.items())), parser.merged_cells.mergeCell if parser.merged_cells else []


def _listed(row: dict[int, Any], width: int = 0) -> list[Any]:
    return list(map(row.get, range(1, (width or max(row)) + 1)))
