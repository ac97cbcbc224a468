"""Whether a column that is not read could be the target or the answer."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from s24db.reading.column_names import column_key

_A_TARGET = re.compile("target|goal|目标")
# The last word counts, so `model_output` may be an answer, and `output_tokens` is none.
_AN_ANSWER = re.compile(
    r"(?:answer|completion|generation|generated|output|pred|predict|predicted|prediction|reply"
    r"|resp|response|guess|答案)s?(?: ?(?:text|str|[0-9]+))?$|^(?:messages|expression)$"
)
_THE_KEY = re.compile(r"(?:gold|reference|ref|expected|correct|true|ground truth) ")
MOST_LEVELS = 100


def unread_target(fields: Mapping[str, Any], read: set[str]) -> str | None:
    """The path of a key, at any depth, that has `target` or `goal` in its name."""
    return next((path for path, key, _ in unread(fields, read) if _A_TARGET.search(key)), None)


def unread_answer(fields: Mapping[str, Any], read: set[str]) -> str | None:
    """The path of a key that is named as an answer would be, and not as the right one is."""
    for path, key, value in unread(fields, read):
        is_a_figure = isinstance(value, int | float)
        if _AN_ANSWER.search(key) and not _THE_KEY.match(key) and not is_a_figure:
            return path
    return None


def has_keys(value: Any) -> bool:
    """Whether a value may have keys of its own, at some depth."""
    if isinstance(value, list):
        return bool(value) and not isinstance(value[0], (int, float, str))
    return isinstance(value, dict)


def unread(value: Any, read: set[str], path: str = "") -> Iterator[tuple[str, str, Any]]:
    """Each key that is not read or within one that is: its path, its plain name and its value."""
    if path.count(".") > MOST_LEVELS:
        return
    if getattr(value, "dtype", None) == "object":  # A trainer may keep its dicts in an array.
        value = value.tolist()
    if isinstance(value, Mapping):
        for name, inner in value.items():
            if (inner_path := f"{path}{name}") not in read:
                yield inner_path, column_key(str(name)), inner
                if not isinstance(inner, str):
                    yield from unread(inner, read, f"{inner_path}.")
    elif isinstance(value, list | tuple) and value and not isinstance(value[0], int | float | str):
        for place, item in enumerate(value):
            yield from unread(item, read, f"{path}{place}.")
