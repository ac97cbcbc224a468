"""Reads files of hands: one a line, CSV or TSV, JSON Lines, or a JSON array."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from s24db.errors import InputError

HAND_NAMES = ("cards", "numbers", "nums", "puzzles")
KNOWN_NAMES = (*HAND_NAMES, "target", "variant", "answer")
DELIMITERS = ",\t;"
HEADER_LINES = 100
_NAMES_TEXT = "cards, numbers, nums or puzzles"
# Not `[3, 3, 8, 8]` or `["A", "5", "5", "5"]`, which are hands.
_JSON_ARRAY = re.compile(r'\s*\[\s*(?:[\[\]{]|"[^"]{4}|$)')
_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_JSON_GAP = re.compile(r"\s*([,\[\]]?)\s*")


def column_key(name: str) -> str:
    return name.strip().lower()


class Row(NamedTuple):
    """A row as the file has it, or why it could not be read."""

    line: int
    fields: dict[str, Any]
    fault: str | None = None

    def value(self, *names: str) -> Any:
        """The value under any of these names, in any letter case; None if absent or blank."""
        found = [
            value
            for name, value in self.fields.items()
            if column_key(name) in names and value is not None and str(value).strip()
        ]
        if any(value != found[0] for value in found):
            raise InputError(f"more than one column could give the {names[0]}; keep only one")
        return _whole(found[0]) if found else None

    def puzzle(self, target: int | None, variant: str | None) -> tuple[Any, Any, Any]:
        """The cards, target and variant, given those to use where the row has none."""
        if self.fault:
            raise InputError(self.fault)
        cards = self.value(*HAND_NAMES)
        if cards is None:
            raise InputError(f"no hand; it goes under {_NAMES_TEXT}")
        own_target, own_variant = self.value("target"), self.value("variant")
        return (
            str(cards) if type(cards) is int else cards,  # 3388, saved as a number.
            target if own_target is None else own_target,
            variant if own_variant is None else own_variant,
        )


def _whole(value: Any) -> Any:
    """Data frames write 24 as 24.0."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _whole(item) for item in value]
    return (
        int(value) if type(value) is float and value.is_integer() and abs(value) < 2**53 else value
    )


def read_rows(path: str, needs_answer: bool = False) -> Iterator[Row]:
    """The rows of a file, or of standard input for `-`. Only a JSON array is held in memory."""
    name = "standard input" if path == "-" else path
    try:
        source = sys.stdin.fileno() if path == "-" else path
        with open(source, encoding="utf-8-sig", newline="", closefd=path != "-") as file:
            yield from _rows(file, name, needs_answer)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error


def _rows(file: Iterator[str], name: str, needs_answer: bool) -> Iterator[Row]:
    head = list(islice(file, HEADER_LINES))
    first = next((line for line in head if line.strip()), "")
    if _JSON_ARRAY.match(first):
        return _array_rows("".join(chain(head, file)), name)
    if not _JSON_OBJECT.match(first) and (header := _find_header(head)):
        number, names, delimiter = header
        _check_header(names, f"{name}, line {number}", needs_answer)
        return _table_rows(chain(head[number:], file), number, names, delimiter)
    lines = ((n, line) for n, line in enumerate(chain(head, file), 1) if not _is_blank(line))
    if any(map(_JSON_OBJECT.match, head)):
        return (_json_line(number, line) for number, line in lines)
    if needs_answer and first:
        raise InputError(f"{name} has no header; name the columns, as in: cards,answer")
    return (Row(number, {"cards": line.strip()}) for number, line in lines)


def _find_header(head: list[str]) -> tuple[int, list[str], str] | None:
    """The header's line number, column names and delimiter."""
    found = None
    for number, line in enumerate(head, 1):
        if header := _read_header(line):
            found = number, *header
            # One cell, such as "Puzzles", may be a title with the real header under it.
            if sum(bool(name.strip()) for name in header[0]) > 1:
                break
        elif found and not _is_blank(line):
            break
    return found


def _is_blank(line: str) -> bool:
    return not line.strip().strip(DELIMITERS + " ")


def _read_header(line: str) -> tuple[list[str], str] | None:
    """The column names and the delimiter, if the line names the hand's column."""
    csv.field_size_limit(2**31 - 1)  # A model's answer can be far longer than the default.
    readings = [
        (cells, delimiter)
        for delimiter in DELIMITERS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        if any(column_key(cell) in HAND_NAMES for cell in cells)
    ]
    return max(readings, key=lambda reading: len(reading[0]), default=None)


def _check_header(names: list[str], place: str, needs_answer: bool) -> None:
    keys = [column_key(name) for name in names]
    for key in KNOWN_NAMES:
        if keys.count(key) > 1:
            raise InputError(f"{place}: two columns are named {key}; keep only one")
    if needs_answer and "answer" not in keys:
        raise InputError(f"{place}: the header has no column named answer")


def _table_rows(
    lines: Iterator[str], start: int, header: list[str], delimiter: str
) -> Iterator[Row]:
    names = [
        f"{name} ({index + 1})" if name in header[:index] else name
        for index, name in enumerate(header)
    ]
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = start + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield Row(line, {}, f"a quotation mark is misplaced or not closed ({error})")
            continue
        if cells == header or _is_blank("".join(cells)):
            continue
        if len(header) == 1:
            cells = [delimiter.join(cells)]
        if "".join(cells[width:]).strip():
            yield Row(line, {}, f"more cells than column names; quote any that hold {delimiter!r}")
        else:
            yield Row(line, dict(zip(names[:width], cells + [""] * width, strict=False)))


def _json_row(line: int, value: Any) -> Row:
    return Row(line, value if isinstance(value, dict) else {"cards": value})


def _json_line(number: int, line: str) -> Row:
    try:
        return _json_row(number, json.loads(line))
    except (ValueError, RecursionError) as error:
        return Row(number, {}, f"not valid JSON ({getattr(error, 'msg', error)})")


def _array_rows(text: str, name: str) -> Iterator[Row]:
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not a valid JSON array ({error})") from error
    # A second pass finds the line on which each row starts.
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    for value in values:
        gap = _JSON_GAP.match(text, end)
        assert gap
        line += text.count("\n", start, gap.end())
        start = gap.end()
        _, end = decoder.raw_decode(text, start)
        yield _json_row(line, value)
