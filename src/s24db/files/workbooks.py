"""Reads one sheet of an xlsx workbook as its user sees it."""

import warnings
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import IO, Any

from s24db.files.columns import ColumnNames, Columns
from s24db.files.extra_formats import faults_explained, library, seekable
from s24db.files.lines import HEAD_LINES, Line, tabbed
from s24db.notes import OnNote

XLSX_START = b"PK\x03\x04"
Rows = dict[int, list[Any]]
"""By number, the cells of each row that has any."""


def xlsx_lines(binary: IO[bytes], name: str, columns: Columns, on_note: OnNote) -> Iterator[Line]:
    """The first visible sheet with a header, a row a line, for the reader of tables."""
    openpyxl, file = library("openpyxl", "xlsx"), seekable(binary)

    @cache
    def book(calculated: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            return openpyxl.load_workbook(file, data_only=calculated)

    def header_of(rows: Rows) -> ColumnNames | None:
        head = (tuple(map(str, cells)) for cells in islice(rows.values(), HEAD_LINES))
        return next((names for names in head if columns.roles_in(names)[columns.key_role]), None)

    with faults_explained(name, "xlsx"):
        filled = [(sheet, rows) for sheet in book(False).worksheets if (rows := _rows(sheet))]
        if not filled:
            return
        sheet, rows = min(
            filled, key=lambda each: (each[0].sheet_state != "visible", not header_of(each[1]))
        )
        if len(filled) > 1:
            on_note(f"Only the sheet {sheet.title} of {name} is read.")
        names = header_of(rows) or ()
        answers = {
            names.index(each)
            for some in columns.roles_in(names)["answer"]
            for each in some
            if each in names
        }
        for number, cells in rows.items():
            for at, text in enumerate(cells):
                if isinstance(text, str) and text.startswith("="):
                    value = book(True)[sheet.title].cell(number, at + 1).value
                    # An answer that is typed as a formula is the formula, and not its value.
                    if value is not None and (at not in answers or isinstance(value, str)):
                        cells[at] = value
        for merged in sheet.merged_cells.ranges:
            if (top := rows.get(merged.min_row, []))[merged.min_col - 1 :]:
                for cells in filter(None, map(rows.get, range(merged.min_row, merged.max_row + 1))):
                    _put(cells, merged.min_col, top[merged.min_col - 1])
    width = max(map(len, rows.values()))
    yield from (
        tabbed(number, cells + [None] * (width - len(cells))) for number, cells in rows.items()
    )


def _rows(sheet: Any) -> Rows:
    unescape = library("openpyxl.utils.escape", "xlsx").unescape  # A line break may be `_x000D_`.
    rows: Rows = {}
    # The public ways visit every empty cell, and a formatted one may be a million rows down.
    for (number, column), cell in sorted(sheet._cells.items()):
        if (value := getattr(cell.value, "text", cell.value)) is not None:
            _put(
                rows.setdefault(number, []),
                column,
                unescape(value) if type(value) is str else value,
            )
    return rows


def _put(cells: list[Any], column: int, value: object) -> None:
    cells += [None] * (column - len(cells))
    cells[column - 1] = value
