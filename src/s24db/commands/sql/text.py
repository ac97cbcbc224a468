"""Writes the rows of a query in any format."""

from collections.abc import Sequence
from itertools import chain, repeat
from math import inf
from typing import Any
from unicodedata import east_asian_width

from s24db.commands.sql.query import Result
from s24db.output.formats import Output
from s24db.output.layout import Layout, Record, Table

WIDEST_COLUMN = 100  # A longer cell pushes the rest of its own row aside, and widens no other.


def save_result(result: Result, output: Output) -> None:
    names = result.names

    def records(batch: Sequence[Any]) -> list[Record]:
        return [dict(zip(names, _printable(row), strict=True)) for row in batch]

    def table(batch: Sequence[Any]) -> Table:
        return dict(zip(names, zip(*batch, strict=True) if batch else repeat(()), strict=False))

    kinds = dict(zip(names, chain(result.declared, repeat(str)), strict=False))
    layout = Layout(
        _TextTable(names, result.game).lines, records, table, kinds=kinds, kinds_are_guesses=True
    )
    # The last lot is empty, so that a result without rows still gets its heading.
    output.write(chain(result.batches, [[]]), layout)


def _printable(row: tuple[object, ...]) -> tuple[object, ...]:
    """No format has a way to write bytes, and JSON has none for infinity."""
    if bytes not in map(type, row) and inf not in row and -inf not in row:
        return row
    return tuple(
        each.hex() if isinstance(each, bytes) else str(each) if each in (inf, -inf) else each
        for each in row
    )


class _TextTable:
    """Numbers stand on the right. A column widens if a later batch needs that."""

    def __init__(self, names: list[str], game: str) -> None:
        self._names, self._widths, self._game = names, [0] * len(names), game
        self._on_left: list[bool] | None = None  # Known once the first batch has come.

    def lines(self, batch: Sequence[Any]) -> list[str]:
        values = list(map(_printable, batch))
        heading = []
        if self._on_left is None:
            heading = [f"Game: {self._game}"] if self._game else []
            places = range(len(self._names))
            self._on_left = [any(isinstance(row[at], str) for row in values) for at in places]
            values.insert(0, tuple(self._names))
        rows = [list(map(_text, row)) for row in values]
        for at, column in enumerate(zip(*rows, strict=True)):
            widths = (self._widths[at], *map(_width, column))
            self._widths[at] = max(each for each in widths if each <= WIDEST_COLUMN)
        return heading + [self._line(row, self._on_left) for row in rows]

    def _line(self, row: list[str], on_left: list[bool]) -> str:
        gaps = (" " * (width - _width(cell)) for width, cell in zip(self._widths, row, strict=True))
        cells = zip(row, gaps, on_left, strict=True)
        return "  ".join(
            cell + gap if is_left else gap + cell for cell, gap, is_left in cells
        ).rstrip()


def _text(value: object) -> str:
    """On one line, and with nothing that a terminal would obey."""
    text = "NULL" if value is None else str(value)
    return text if text.isprintable() else repr(text)[1:-1]


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))
