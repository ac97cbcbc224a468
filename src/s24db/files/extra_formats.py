"""Parquet and xlsx, through the libraries of the `tables` extra."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import import_module
from itertools import chain, islice
from math import isfinite
from typing import IO, Any

from s24db.errors import InputError
from s24db.files.columns import Columns
from s24db.files.lines import HEAD_LINES, Line, RawRow

PARQUET_START, XLSX_START = b"PAR1", b"PK\x03\x04"
ROWS_READ_AT_ONCE, ROWS_A_GROUP = 256, 10_000


def library(module: str, format: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{format} needs the `tables` extra; in s24db's folder, run: pip install '.[tables]'"
        ) from error


@contextmanager
def _faults_explained(name: str, format: str) -> Iterator[None]:
    """These libraries raise many kinds of error for a spoilt file."""
    try:
        yield
    except Exception as error:
        raise InputError(f"{name} cannot be read as {format} ({str(error)[:200]})") from error


def _seekable(binary: IO[bytes]) -> IO[bytes]:
    return binary if binary.seekable() else io.BytesIO(binary.read())


def _as_json(value: Any) -> Any:
    """A value that JSON can hold. Dates, decimals and the like become text."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def parquet_rows(binary: IO[bytes], name: str) -> Iterator[RawRow]:
    parquet = library("pyarrow.parquet", "Parquet")
    with _faults_explained(name, "Parquet"):
        file = parquet.ParquetFile(_seekable(binary), buffer_size=1 << 16, pre_buffer=False)
        batches = file.iter_batches(ROWS_READ_AT_ONCE, use_threads=False)
        for number, row in enumerate(chain.from_iterable(each.to_pylist() for each in batches), 1):
            yield RawRow(f"row {number}", _as_json(row))


def xlsx_lines(
    binary: IO[bytes], name: str, columns: Columns, on_note: Callable[[str], object]
) -> Iterator[Line]:
    """One sheet, a row a line with tabs, for the reader of tables."""

    def lacks_header(sheet: Any) -> bool:
        head = islice(sheet.values, HEAD_LINES)
        return not any(columns.roles_in(tuple(map(str, row)))["cards"] for row in head)

    openpyxl = library("openpyxl", "xlsx")
    with _faults_explained(name, "xlsx"):
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(_seekable(binary), read_only=True, data_only=True)
        with closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size, which hides rows.
            sheets = [each for each in book.worksheets if any(map(any, each.values))]
            if len(sheets) > 1:
                sheets.sort(key=lacks_header)
                on_note(f"Only the sheet {sheets[0].title} of {name} is read.")
            for number, cells in enumerate(sheets[0].values if sheets else [], 1):
                line = io.StringIO()
                csv.writer(line, delimiter="\t").writerow(cells)
                yield Line(number, line.getvalue())


def write_parquet(records: Iterable[dict[str, Any]], file: IO[bytes], keys: Sequence[str]) -> None:
    """Write `lookup` objects. The types are stated, as the first rows may hold only nulls."""
    arrow, parquet = library("pyarrow", "Parquet"), library("pyarrow.parquet", "Parquet")
    whole, text = arrow.int64(), arrow.string()
    rest = iter(records)
    rows = list(islice(rest, ROWS_A_GROUP))
    solution = [("expression", text), ("sequence", text)]
    if "steps" in keys:
        solution.append(("steps", arrow.list_(text)))
    types = dict.fromkeys(("target", "solution_count", "sheet"), whole) | {
        "cards": arrow.list_(whole),
        "solvable": arrow.bool_(),
        "difficulty": arrow.float64(),
        "solutions": arrow.list_(arrow.struct(solution)),
    }
    names = rows[0] if rows else [key for key in keys if key != "steps"]
    schema = arrow.schema([(name, types.get(name, text)) for name in names])
    with parquet.ParquetWriter(file, schema) as writer:
        while rows:
            writer.write_table(arrow.Table.from_pylist(rows, schema))
            rows = list(islice(rest, ROWS_A_GROUP))
