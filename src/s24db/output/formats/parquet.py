"""Parquet, whose columns have types."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from s24db.output.files import binary_output
from s24db.output.formats import Output
from s24db.output.formats.tables import held_back, plain_text
from s24db.output.layout import Layout, Lots, Table
from s24db.support.errors import InputError
from s24db.support.lots import in_lots
from s24db.support.table_libraries import library

ROWS_A_GROUP = 10_000


def write(lots: Lots, layout: Layout, output: Output) -> None:
    arrow, parquet = library("pyarrow", "Parquet"), library("pyarrow.parquet", "Parquet")
    with binary_output(output.name) as file:
        groups: Iterator[Any]
        if layout.kinds_are_guesses:
            kinds, tables = _with_kinds_found(
                map(layout.table, filter(None, lots)), layout.kinds or {}
            )
            schema = arrow.schema(_type_of(arrow, kinds))
            groups = (arrow.Table.from_pydict(each, schema) for each in tables)
        else:
            schema = arrow.schema(record_type := _type_of(arrow, layout.kinds))
            records = chain.from_iterable(map(layout.records, lots))
            groups = (
                arrow.Table.from_struct_array(arrow.array(rows, record_type))
                for rows in in_lots(records, first=ROWS_A_GROUP, most=ROWS_A_GROUP)
            )
        with parquet.ParquetWriter(file, schema) as writer:
            try:
                for group in groups:
                    writer.write_table(group)
            except arrow.ArrowInvalid as error:
                raise InputError(f"Parquet cannot hold a value ({error}); use JSON") from error


def _with_kinds_found(
    tables: Iterable[Table], guesses: Mapping[str, type]
) -> tuple[dict[str, type], Iterator[Table]]:
    """A column's type is known only after its last row."""
    seen: dict[str, set[type]] = {name: set() for name in guesses}

    def noted(table: Table) -> Table:
        for name, column in table.items():
            seen[name].update(map(type, column))
        return table

    def converted(table: Table) -> Table:
        for name, kind in kinds.items():
            if seen[name] - {kind, type(None)}:
                convert = plain_text if kind is str else kind
                table[name] = [None if each is None else convert(each) for each in table[name]]
        return table

    held = held_back(map(noted, tables))
    first = list(islice(held, 1))
    kinds = {name: _widest(seen[name]) or guess for name, guess in guesses.items()}
    return kinds, map(converted, chain(first, held))


def _type_of(arrow: Any, kind: Any) -> Any:
    """A kind is a type, a list of one kind, or a dict of kinds."""
    if isinstance(kind, list):
        return arrow.list_(_type_of(arrow, kind[0]))
    if isinstance(kind, dict):
        return arrow.struct((name, _type_of(arrow, each)) for name, each in kind.items())
    return {bool: arrow.bool_, int: arrow.int64, float: arrow.float64, str: arrow.string}[kind]()


def _widest(types: set[type]) -> type | None:
    """The type that can hold values of all these. Bytes are written as hexadecimal text."""
    if types & {str, bytes}:
        return str
    return float if float in types else int if int in types else None
