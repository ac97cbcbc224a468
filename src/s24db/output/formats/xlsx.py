"""A workbook of one sheet, in which numbers are numbers, and text is never a formula."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BytesIO
from itertools import chain
from math import isfinite
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from s24db.output.documents import check_documents
from s24db.output.files import binary_output
from s24db.output.formats import Output
from s24db.output.formats.tables import Columns, columns_of, held_back, plain_text
from s24db.output.layout import Layout, Lots
from s24db.support.errors import InputError
from s24db.support.table_libraries import library

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's limits.
LARGEST_NUMBER = 10**15  # A spreadsheet would round a whole number with more digits.
WIDEST_COLUMN, ROWS_MEASURED = 60, 100
# What XML cannot hold is written as in `_x000D_`, and so is the start of a text that looks so.
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _UndatedArchive(ZipFile):
    """With no time in it, the same result gives the same bytes, which replace a file unasked."""

    def open(self, name: Any, *given: Any, **named: Any) -> IO[bytes]:
        name.date_time = ZipInfo().date_time
        return super().open(name, *given, **named)


def write(lots: Lots, layout: Layout, output: Output) -> None:
    with binary_output(output.name) as file:
        content = _workbook(lots, layout)
        check_documents({output.name or "-": content}, output.yes)
        file.write(content)


def _workbook(lots: Lots, layout: Layout) -> bytes:
    openpyxl = library("openpyxl", "xlsx")
    names, rest = columns_of(lots, layout._replace(is_awaited=False), None)
    # Writing cells is slow, so a result that does not fit is refused before that begins.
    rest = held_back(_as_cells(names, rest))
    first: Columns = next(rest, [[] for _ in names])
    book = openpyxl.Workbook(write_only=True)
    book.properties.created = book.properties.modified = datetime(*ZipInfo().date_time)
    sheet = book.create_sheet("s24db")
    sheet.freeze_panes = "A2"
    for number, (name, column) in enumerate(zip(names, first, strict=True), 1):
        width = max(len(plain_text(each)) for each in (name, *column[:ROWS_MEASURED]))
        letter = openpyxl.utils.get_column_letter(number)
        sheet.column_dimensions[letter].width = min(width + 2, WIDEST_COLUMN)

    def kept_as_text(value: Any) -> Any:
        if not isinstance(value, str) or not value.startswith(("=", "#")):
            return value
        cell = openpyxl.cell.WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # Or it would be a formula, or an error such as #N/A.
        return cell

    header: Columns = [[_cell_value(name)] for name in names]
    try:
        for columns in chain([header, first], rest):
            for row in zip(*columns, strict=True):
                sheet.append(list(map(kept_as_text, row)))
    except BaseException:
        sheet.close()  # Or openpyxl complains of its open file when the program ends.
        raise
    with _UndatedArchive(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        openpyxl.writer.excel.ExcelWriter(book, archive).save()
    return file.getvalue()


def check_has_room_for(rows: int) -> None:
    _check_fits(rows + 1, MOST_ROWS, "rows in a sheet")


def _check_fits(count: int, most: int, what: str) -> None:
    if count > most:
        raise InputError(
            f"xlsx holds at most {most:,} {what}, and this result has more; write .csv or .jsonl"
        )


def _as_cells(names: list[str], lots: Iterable[Columns]) -> Iterator[Columns]:
    _check_fits(len(names), MOST_COLUMNS, "columns in a sheet")
    rows = 0
    for columns in lots:
        check_has_room_for(rows := rows + len(columns[0]))
        yield [list(map(_cell_value, column)) for column in columns]


def _cell_value(value: object) -> object:
    if value is None or (isinstance(value, int) and abs(value) < LARGEST_NUMBER):
        return value
    if isinstance(value, float) and isfinite(value):
        return value
    text = plain_text(value).replace("\r\n", "\n").replace("\r", "\n")
    text = _NOT_IN_XML.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text)
    _check_fits(len(text), MOST_CHARACTERS, "characters in a cell")
    return text
