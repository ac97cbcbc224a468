"""Streams records as JSON, JSON Lines or CSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TextIO

from s24db.support.notes import note
from s24db.support.phrases import argument, some_of

Record = dict[str, Any]
# What a spreadsheet would run as a formula, or turn into a date or a number.
_NOT_KEPT_AS_TEXT = r"[\t\r]|\s*[-=+@＝＋－＠]|(?:\d++ )?\d++[-/]\d++(?:[-/]\d++)?$|\(-?[\d/]++\)$"
_CELL_NOT_KEPT = re.compile(_NOT_KEPT_AS_TEXT)
_LINE_NOT_KEPT = re.compile(rf"\n(?:{_NOT_KEPT_AS_TEXT})", re.MULTILINE)
_NEEDS_QUOTES = re.compile('[,"\n]')
to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_records(
    records: Iterable[Record], format: str, stream: TextIO, columns: Sequence[str] = ()
) -> None:
    """Write flat records for CSV, or any for JSON. `columns` heads a CSV that has no rows."""
    rest = iter(records)
    first = next(rest, None)  # Nothing is written before the source has proved readable.
    records = chain([] if first is None else [first], rest)
    if format == "csv":
        names = list(first or columns)
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(as_cell, names))
        writer.writerows(_csv_rows(records, names))
    elif format == "jsonl":
        stream.writelines(to_json(record) + "\n" for record in records)
    else:
        stream.write("[")
        try:
            for number, record in enumerate(records):
                stream.write(f"{',' if number else ''}\n{to_json(record)}")
        finally:  # What was written before an error is still JSON.
            stream.write("\n]\n")


def csv_text(rows: Sequence[Sequence[object]]) -> str:
    """Many rows of SQLite's values as CSV. Column by column is far quicker than cell by cell."""
    columns = map(_csv_cells, zip(*rows, strict=True))
    lines = map(",".join, zip(*columns, strict=True))
    if len(rows[0]) == 1:  # Readers skip an empty line, so a lone empty cell gets quotes.
        return "".join((line or '""') + "\n" for line in lines)
    return "\n".join(lines) + "\n"


def _csv_cells(column: Sequence[Any]) -> Iterable[str]:
    different = set(column)
    kinds = set(map(type, column))
    if kinds == {str} and _are_plain(different):
        return column
    if {int, float} <= kinds:  # 1 and 1.0 would be one key below, though they are written apart.
        return map(_csv_cell, column)
    return map({value: _csv_cell(value) for value in different}.__getitem__, column)


def _are_plain(texts: set[str]) -> bool:
    """Whether none of the texts needs quotes or an apostrophe."""
    lines = "\n".join(["", *texts])
    is_quoted = lines.count("\n") > len(texts) or any(sign in lines for sign in ',"\r')
    return not is_quoted and not _LINE_NOT_KEPT.search(lines)


def _csv_cell(value: object) -> str:
    if value is None:
        return ""
    text = str(as_cell(value.hex() if isinstance(value, bytes) else value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _csv_rows(records: Iterable[Record], names: list[str]) -> Iterator[list[object]]:
    known, is_told = set(names), False
    for record in records:
        if not is_told and (late := record.keys() - known):
            is_told = True
            note(
                f"CSV has the first row's columns, so it lacks {some_of(sorted(late))} and any "
                f"others that come later; use {argument('format', 'jsonl')}."
            )
        yield [as_cell(record.get(name)) for name in names]


def as_cell(value: object) -> object:
    """Text gets an apostrophe where a spreadsheet would not keep it as text."""
    if isinstance(value, str):
        text = f"'{value}" if _CELL_NOT_KEPT.match(value) else value
        return text.replace("\r\n", "\n").replace("\r", "\n")  # A bare CR would end the row.
    return to_json(value) if isinstance(value, bool | list | dict) else value


def with_inputs(results: Iterable[tuple[Record, Record]], format: str) -> Iterator[Record]:
    """Each result with its row: under `input` or, in CSV, in columns of its own."""
    repeated: set[str] | None = None
    for record, row in results:
        if format != "csv":
            yield record | {"input": row}
            continue
        if repeated is None:  # A plain list of hands has nothing to add to the result.
            repeated = {"cards"} if row.keys() == {"cards"} else set()
        for name, value in row.items():
            if name not in repeated:
                while name in record:
                    name = f"input_{name}"
                record[name] = value
        yield record
