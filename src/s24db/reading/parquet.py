"""Reads the rows of a Parquet file."""

from collections.abc import Iterator
from itertools import count
from math import isfinite
from typing import IO, Any

from s24db.reading.lines import BYTES_A_READ, END_OF_A_LOT, RawRow
from s24db.support.table_libraries import faults_explained, library, seekable

PARQUET_START = b"PAR1"
ROWS_READ_AT_ONCE = 64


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


def _without_nanoseconds(arrow: Any, column: Any) -> Any:
    """Python's times cannot hold them, so such a time is read as text."""
    kind = column.type
    if "[ns" not in str(kind):
        return column
    if arrow.types.is_struct(kind):
        return column.with_type(arrow.struct(_without_nanoseconds(arrow, each) for each in kind))
    if hasattr(kind, "value_field"):
        return column.with_type(arrow.list_(_without_nanoseconds(arrow, kind.value_field)))
    return column.with_type(arrow.string())


def parquet_rows(binary: IO[bytes], name: str) -> Iterator[RawRow]:
    parquet = library("pyarrow.parquet", "Parquet")
    with faults_explained(name, "Parquet"):
        file = parquet.ParquetFile(seekable(binary), buffer_size=1 << 16, pre_buffer=False)
        batches = file.iter_batches(ROWS_READ_AT_ONCE, use_threads=False)
        arrow = library("pyarrow", "Parquet")
        plain = arrow.schema(_without_nanoseconds(arrow, each) for each in file.schema_arrow)
        numbers, size = count(1), 0
        for batch in batches:
            for row in batch.cast(plain).to_pylist():
                yield RawRow(f"row {next(numbers)}", _as_json(row))
            if (size := size + batch.nbytes) > BYTES_A_READ:  # A lot of long texts ends early.
                yield END_OF_A_LOT
                size = 0
