"""What the formats with columns share: one set of columns, and the text of each cell."""

import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from s24db.output.files import is_a_stream
from s24db.output.formats.jsonl import to_json
from s24db.output.layout import Layout, Lots, Table, row_count
from s24db.support.errors import S24Error
from s24db.support.notes import note
from s24db.support.phrases import argument, some_of

Columns = list[Sequence[Any]]


def columns_of(
    lots: Lots, layout: Layout, output: str | None
) -> tuple[list[str], Iterator[Columns]]:
    """The names, and each lot's columns. It reads the first lot before anything is written."""
    tables: Iterator[Table] = map(layout.table, filter(None, lots))
    if layout.may_widen and not (layout.is_awaited and is_a_stream(output)):
        tables = _after_a_blank_with_every_column(tables)
    first = next(tables, None) or layout.table([])
    names = list(first)
    return names, _under(names, chain([first], tables))


def _under(names: list[str], tables: Iterable[Table]) -> Iterator[Columns]:
    is_told = False
    for table in filter(row_count, tables):
        if not is_told and (late := sorted(table.keys() - names)):
            is_told = True
            note(
                f"The header came with the first rows, so it lacks {some_of(late)} and any others "
                f"that come later; use {argument('format', 'jsonl')}, or write to a file."
            )
        blank = [None] * row_count(table)
        yield [table.get(name, blank) for name in names]


def _after_a_blank_with_every_column(tables: Iterator[Table]) -> Iterator[Table]:
    every: Table = {}

    def noted() -> Iterator[Table]:
        for table in tables:
            every.update(dict.fromkeys(table, ()))
            yield table

    held = held_back(noted(), keeps_a_part=True)
    for first in held:
        yield from (every, first)
        yield from held


def held_back(items: Iterable[Any], keeps_a_part: bool = False) -> Iterator[Any]:
    """The items, but only once the last has come. They wait in a temporary file.

    If an error ends them, `keeps_a_part` gives those that came before it, and then raises it.
    """
    from tempfile import TemporaryFile

    with TemporaryFile() as waiting:
        sizes, fault = [], None
        try:
            for item in items:
                sizes.append(waiting.write(marshal.dumps(item)))
        except S24Error as error:
            if not keeps_a_part:
                raise
            fault = error
        waiting.seek(0)
        for size in sizes:
            yield marshal.loads(waiting.read(size))
    if fault:
        raise fault


def plain_text(value: object) -> str:
    """A cell's value as JSON spells it, but text has no quotes, null is empty and bytes are hex."""
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return to_json(value)
    return value.hex() if isinstance(value, bytes) else str(value)


def cell_texts(column: Sequence[Any], escaped: Callable[[str], str]) -> Iterable[str]:
    """Each cell as a format writes it. Columns repeat a few values, so each is looked at once."""

    def text(value: object) -> str:
        if type(value) is str:
            return escaped(value)
        return str(value) if type(value) in (int, float) else escaped(plain_text(value))

    # A list cannot be a key, and 0, 0.0, -0.0 and False would all be one key.
    if set(map(type, column)) - {type(None)} not in ({str}, {int}, {bool}):
        return map(text, column)
    return map({value: text(value) for value in set(column)}.__getitem__, column)
