"""JSON Lines, which is streamed, and JSON documents, which are held in memory."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import isfinite
from typing import Any

from s24db.game.cards import is_hand
from s24db.reading.column_names import column_key
from s24db.reading.columns import Columns
from s24db.reading.lines import END_OF_A_LOT, HEAD_LINES, Line, RawRow, too_long
from s24db.reading.plain_lines import is_comment
from s24db.reading.unread_columns import MOST_LEVELS
from s24db.support.errors import InputError, shown

# Not `[3, 3, 8, 8]` or `["A", "5", "5", "5"]`, which are hands.
_ARRAY = re.compile(r'\s*+\[\s*+(?:[\[\]{]|"[^"]*?[^", ][ ,]+[^", ]|"[^"]{4}|$)')
_OBJECT = re.compile(r'\s*+\{\s*+(?:"|$)')
# A key that is meant as a hand, even if it is mistyped, and not a word such as "target".
_KEY_OF_CARDS = r"(?i)\W*(?:[0-9]|[atjqk]++(?![a-z]))"
_GAP = re.compile(r"\s*+[,\[]?\s*+")
# JSON has no NaN or Infinity, so the output must not echo them.
_DECODER = json.JSONDecoder(
    parse_constant=lambda _: None,
    parse_float=lambda text: x if isfinite(x := float(text)) else None,
)
_TOO_DEEP = f"it is nested more than {MOST_LEVELS} levels deep"


def _cause(error: Exception, with_place: bool = False) -> str:
    if isinstance(error, json.JSONDecodeError):
        return str(error) if with_place else error.msg
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number in it has too many digits"


def _is_too_deep(value: Any) -> bool:
    """Python can read deeper values than it can go through, or write again."""
    level = [value]
    for _ in range(MOST_LEVELS):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [item for items in inner for item in items if type(item) in (dict, list)]):
            return False
    return True


def is_remark(text: str) -> bool:
    """A comment or a Markdown fence, which people put around JSON."""
    return text.startswith(("```", "//")) or is_comment(text)


def is_json(head: list[str]) -> bool:
    """By the first lines that are neither blank nor remarks."""
    return bool(head and (_ARRAY.match(head[0]) or _OBJECT.match(head[0])))


def has_json_lines(head: list[str]) -> bool:
    return any(map(_OBJECT.match, head))


def is_document(head: list[str], columns: Columns) -> bool:
    """Whether JSON that starts so is anything else than a row on each line."""
    first, second = head[0].strip(), "".join(head[1:2])
    if not _OBJECT.match(first):
        return True
    if second:
        return not first.endswith("}") and not (second.startswith("{") and first[-1] != "[")
    try:
        return bool(_wrapped_rows(_DECODER.decode(first), columns))
    except (ValueError, RecursionError):
        return True


def _fields_of(value: Any, columns: Columns) -> dict[str, Any]:
    """A list is a hand or, if it has a hand among its items, a row of columns without names."""
    if isinstance(value, list) and (
        columns.numbered or ("cards" not in columns.chosen and any(map(_is_row, value)))
    ):
        return {str(place): item for place, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"cards": value}


def _records(place: str, value: Any, columns: Columns, may_be_deep: bool = True) -> list[RawRow]:
    """The row that a value is, or a row for each of its keys if those are hands."""
    fields = _fields_of(value, columns)
    if may_be_deep and _is_too_deep(fields):
        return [RawRow(place, {}, _TOO_DEEP)]
    if columns.is_a_header(fields):
        return [RawRow(place, fields)]
    keyed = [name for name, inner in fields.items() if _has_hands_as_keys(inner)]
    if len(keyed) == 1:  # As in {"solutions": {...}}. The other keys go to each row.
        shared = {name: inner for name, inner in fields.items() if name != keyed[0]}
        fields = fields[keyed[0]]
    elif _has_hands_as_keys(fields):
        shared = {
            name: inner for name, inner in fields.items() if not re.match(_KEY_OF_CARDS, name)
        }
    else:
        return [RawRow(place, fields)]
    return [
        RawRow(f"key {shown(key)}", shared | _row_under(key, inner, columns))
        for key, inner in fields.items()
        if key not in shared
    ]


def _has_hands_as_keys(value: Any) -> bool:
    return isinstance(value, dict) and any(map(is_hand, islice(value, HEAD_LINES)))


def _row_under(key: str, value: Any, columns: Columns) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {"cards": key, "answer": value}
    has_own_hand = columns.roles_in(tuple(value)).options["cards"]  # Then the key is a number.
    return {"key" if has_own_hand else "cards": key} | value


def json_lines(lines: Iterable[Line], columns: Columns) -> Iterator[RawRow]:
    for number, text in lines:
        if not number:
            yield END_OF_A_LOT
        elif text is None:
            yield too_long(number)
        elif text.strip() and not is_remark(text):
            try:
                may_be_deep = text.count("[") + text.count("{") >= MOST_LEVELS
                yield from _records(f"line {number}", _DECODER.decode(text), columns, may_be_deep)
            except (ValueError, RecursionError) as error:
                yield RawRow(f"line {number}", {}, f"not valid JSON ({_cause(error)})")


def json_document(lines: Iterable[Line], name: str, columns: Columns) -> Iterator[RawRow]:
    """An array's items, or objects one after another, or the list that a lone object holds."""
    texts = []
    for number, line in lines:
        if line is None:
            raise InputError(f"{name}, line {number}: {too_long(number).fault}; use JSON Lines")
        texts.append("\n" if is_remark(line) else line)
    text = "".join(texts)
    is_array = text.lstrip().startswith("[")
    try:
        if is_array:
            _DECODER.decode(text)
        values = list(_values(text))
    except (ValueError, RecursionError) as error:
        kind = "a valid JSON array" if is_array else "valid JSON"
        raise InputError(f"{name} is not {kind} ({_cause(error, with_place=True)})") from error
    if not is_array and len(values) == 1 and (rows := _wrapped_rows(values[0][1], columns)):
        placed = [(f"item {number}", row) for number, row in enumerate(rows, 1)]
    else:
        placed = [(f"line {line}", value) for line, value in values]
    return (record for place, value in placed for record in _records(place, value, columns))


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value, with the line on which it starts."""
    line, start, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and text[gap.end() : gap.end() + 1] not in ("", "]"):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        yield line, value


def _wrapped_rows(wrapper: dict[str, Any], columns: Columns) -> list[dict[str, Any]]:
    """The rows of `{"puzzles": [...]}`. The wrapper's other keys, such as a target, go to each."""
    own_hands = set(chain(*columns.roles_in(tuple(wrapper)).options["cards"]))
    lists = [
        name
        for name, value in wrapper.items()
        if isinstance(value, list) and value and all(map(_is_row, value))
        if name in own_hands or not (own_hands or is_hand(name))
    ]
    if len(lists) != 1:
        return []
    shared = {name: value for name, value in wrapper.items() if name != lists[0]}
    rows = [_fields_of(item, columns) for item in wrapper[lists[0]]]
    return [
        row
        | {
            name: value
            for name, value in shared.items()
            if column_key(name) not in map(column_key, row)
        }
        for row in rows
    ]


def _is_row(item: Any) -> bool:
    return isinstance(item, dict | list) or (
        isinstance(item, str) and bool(re.search("[ ,]", item.strip()))
    )
