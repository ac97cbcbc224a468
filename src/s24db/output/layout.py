"""How one kind of result is shown. Each writer of a format takes the shape that suits it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

Record = dict[str, Any]
Table = dict[str, Sequence[Any]]
"""Flat cells, column by column, which is far quicker to write than cell by cell."""
Lots = Iterable[Sequence[Any]]
"""Results, in the groups in which they become ready."""


class Layout(NamedTuple):
    """Each function takes a lot of results."""

    lines: Callable[[Sequence[Any]], Iterable[str]]  # For text.
    records: Callable[[Sequence[Any]], Iterable[Record]]  # For JSON and Parquet.
    table: Callable[[Sequence[Any]], Table]  # For CSV, Markdown and xlsx. It names its columns.
    is_single: bool = False  # Then JSON is one object, and not a list.
    may_widen: bool = False  # Whether a later lot may have columns that the first one lacks.
    is_awaited: bool = False  # Whether the user sends more rows only after these are answered.
    is_for_excel: bool = False  # Excel reads a CSV file as UTF-8 only if it has a byte order mark.
    # For Parquet, the kind of each key: a type, a list of one kind, or a dict of kinds.
    kinds: Mapping[str, Any] | None = None
    kinds_are_guesses: bool = False  # Then they serve only for a column that has no values.


def table_of(records: Iterable[Mapping[str, Any]], names: Iterable[str] = ()) -> Table:
    """A column for each of these names, and then for each other key that any record has."""
    rows, columns = list(records), dict.fromkeys(names)
    for row in rows:
        columns |= row
    return {name: [row.get(name) for row in rows] for name in columns}


def row_count(table: Table) -> int:
    return len(next(iter(table.values())))
