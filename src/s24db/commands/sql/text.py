"""Writes the rows of a query in any format."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf
from unicodedata import east_asian_width

from s24db.commands.sql.query import Batch, Result
from s24db.output.files import binary_output, text_output
from s24db.output.formats import csv_text, write_records
from s24db.output.printer import flushed

WIDEST_COLUMN = 100  # A longer cell pushes the rest of its own row aside, and widens no other.


def save_result(result: Result, output: str | None, format: str) -> None:
    names, batches = result.names, flushed(result.batches)
    if format == "parquet":
        from s24db.reading.parquet import write_untyped

        with binary_output(output) as file:
            write_untyped(names, batches, file, result.declared)
        return
    with text_output(output) as stream:
        if format == "csv":
            stream.writelines(map(csv_text, chain([[tuple(names)]], batches)))
            return
        printable = (list(map(_printable, batch)) for batch in batches)
        if format == "text":
            stream.writelines(_table(names, printable))
        else:
            rows = chain.from_iterable(printable)
            write_records((dict(zip(names, row, strict=True)) for row in rows), format, stream)


def _printable(row: tuple[object, ...]) -> tuple[object, ...]:
    """No format has a way to write bytes, and JSON has none for infinity."""
    if bytes not in map(type, row) and inf not in row and -inf not in row:
        return row
    return tuple(
        each.hex() if isinstance(each, bytes) else str(each) if each in (inf, -inf) else each
        for each in row
    )


def _table(names: list[str], batches: Iterable[Batch]) -> Iterator[str]:
    """Numbers stand on the right. A column widens if a later batch needs that."""
    rest = iter(batches)
    first = next(rest, [])
    on_left = [any(isinstance(row[at], str) for row in first) for at in range(len(names))]
    widths = [0] * len(names)
    for batch in chain([[tuple(names), *first]], rest):
        rows = [list(map(_text, row)) for row in batch]
        widths = [
            max(each for each in (width, *map(_width, column)) if each <= WIDEST_COLUMN)
            for width, column in zip(widths, zip(*rows, strict=True), strict=True)
        ]
        for row in rows:
            gaps = (" " * (width - _width(cell)) for width, cell in zip(widths, row, strict=True))
            cells = zip(row, gaps, on_left, strict=True)
            line = "  ".join(cell + gap if is_left else gap + cell for cell, gap, is_left in cells)
            yield line.rstrip() + "\n"


def _text(value: object) -> str:
    """On one line, and with nothing that a terminal would obey."""
    text = "NULL" if value is None else str(value)
    return text if text.isprintable() else repr(text)[1:-1]


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))
