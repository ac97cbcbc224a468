"""Reads and writes Parquet."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from math import isfinite
from tempfile import TemporaryFile
from typing import IO, Any

from s24db.reading.lines import RawRow
from s24db.support.errors import InputError
from s24db.support.table_libraries import faults_explained, library, seekable

PARQUET_START = b"PAR1"
ROWS_READ_AT_ONCE, ROWS_A_GROUP = 256, 10_000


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
        rows = (each.cast(plain).to_pylist() for each in batches)
        for number, row in enumerate(chain.from_iterable(rows), 1):
            yield RawRow(f"row {number}", _as_json(row))


def _type_of(arrow: Any, kind: Any) -> Any:
    """A kind is a type, a list of one kind, or a dict of kinds."""
    if isinstance(kind, list):
        return arrow.list_(_type_of(arrow, kind[0]))
    if isinstance(kind, dict):
        return arrow.struct((name, _type_of(arrow, each)) for name, each in kind.items())
    return {bool: arrow.bool_, int: arrow.int64, float: arrow.float64, str: arrow.string}[kind]()


def write_parquet(
    records: Iterable[dict[str, Any]], file: IO[bytes], kinds: dict[str, Any]
) -> None:
    """The columns' kinds are stated, as the first rows may hold only nulls."""
    rest = iter(records)
    _write_groups(iter(lambda: list(islice(rest, ROWS_A_GROUP)), []), file, kinds)


def _write_groups(
    groups: Iterable[list[dict[str, Any]]], file: IO[bytes], kinds: dict[str, Any]
) -> None:
    arrow, parquet = library("pyarrow", "Parquet"), library("pyarrow.parquet", "Parquet")
    schema = arrow.schema(_type_of(arrow, kinds))
    with parquet.ParquetWriter(file, schema) as writer:
        for rows in groups:
            try:
                writer.write_table(arrow.Table.from_pylist(rows, schema))
            except arrow.ArrowInvalid as error:
                raise InputError(f"Parquet cannot hold a value ({error}); use JSON") from error


def write_untyped(
    names: Sequence[str],
    batches: Iterable[Sequence[Sequence[Any]]],
    file: IO[bytes],
    declared: Sequence[type],
) -> None:
    """A column's type is known only after its last row, so the rows wait in a temporary file.

    A column that has only nulls gets its `declared` type, or else is text.
    """
    seen: list[set[type]] = [set() for _ in names]
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for batch in batches:
            for types, column in zip(seen, zip(*batch, strict=True), strict=True):
                types.update(map(type, column))
            print(json.dumps(batch, default=bytes.hex), file=waiting)
        kinds = {
            name: _widest(types) or fallback
            for name, types, fallback in zip(
                names, seen, chain(declared, repeat(str)), strict=False
            )
        }
        waiting.seek(0)
        groups = (
            [
                {
                    name: None if value is None else kind(value)
                    for (name, kind), value in zip(kinds.items(), row, strict=True)
                }
                for row in json.loads(line)
            ]
            for line in waiting
        )
        _write_groups(groups, file, kinds)


def _widest(types: set[type]) -> type | None:
    """The type that can hold values of all these. Bytes are written as hexadecimal text."""
    if types & {str, bytes}:
        return str
    return float if float in types else int if int in types else None
