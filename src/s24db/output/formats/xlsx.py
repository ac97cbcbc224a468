"""A workbook of one sheet, in which numbers are numbers, and text is never a formula."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import isfinite
from typing import Any

from s24db.output.files import binary_output
from s24db.output.formats.tables import Columns, columns_of, held_back, plain_text
from s24db.output.layout import Layout, Lots
from s24db.support.errors import InputError
from s24db.support.table_libraries import library

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's limits.
LARGEST_NUMBER = 10**15  # A spreadsheet would round a whole number with more digits.
WIDEST_COLUMN, ROWS_MEASURED = 60, 100
# What XML cannot hold is written as in `_x000D_`, and so is the start of a text that looks so.
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write(lots: Lots, layout: Layout, output: str | None) -> None:
    openpyxl = library("openpyxl", "xlsx")
    with binary_output(output) as file:
        names, rest = columns_of(lots, layout._replace(is_awaited=False), output)
        # Writing cells is slow, so a result that does not fit is refused before that begins.
        rest = held_back(_checked(names, rest))
        first: Columns = next(rest, [[] for _ in names])
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet("s24db")
        sheet.freeze_panes = "A2"
        for number, (name, column) in enumerate(zip(names, first, strict=True), 1):
            width = max(len(plain_text(each)) for each in (name, *column[:ROWS_MEASURED]))
            letter = openpyxl.utils.get_column_letter(number)
            sheet.column_dimensions[letter].width = min(width + 2, WIDEST_COLUMN)

        def cell(value: Any) -> Any:
            if value is None or _is_a_number(value):
                return value
            text = _NOT_IN_XML.sub(lambda sign: f"_x{ord(sign[0]):04X}_", plain_text(value))
            if not text.startswith(("=", "#")):
                return text
            as_text = openpyxl.cell.WriteOnlyCell(sheet, text)
            as_text.data_type = "s"  # Or it would be a formula, or an error such as #N/A.
            return as_text

        header: Columns = [[name] for name in names]
        try:
            for columns in chain([header, first], rest):
                for row in zip(*columns, strict=True):
                    sheet.append(list(map(cell, row)))
        except BaseException:
            sheet.close()  # Or openpyxl complains of its open file when the program ends.
            raise
        book.save(file)


def _is_a_number(value: object) -> bool:
    if isinstance(value, int):
        return abs(value) < LARGEST_NUMBER
    return isinstance(value, float) and isfinite(value)


def _checked(names: list[str], lots: Iterable[Columns]) -> Iterator[Columns]:
    rows = 1
    for columns in lots:
        rows += len(columns[0])
        texts = (
            each for column in columns for each in column if isinstance(each, str | list | dict)
        )
        for what, count, most in (
            ("rows in a sheet", rows, MOST_ROWS),
            ("columns in a sheet", len(names), MOST_COLUMNS),
            (
                "characters in a cell",
                max(map(len, map(plain_text, texts)), default=0),
                MOST_CHARACTERS,
            ),
        ):
            if count > most:
                raise InputError(
                    f"xlsx holds at most {most:,} {what}, and this result has more; "
                    "write .csv or .jsonl"
                )
        yield columns
