"""Goes through the columns that are not read, and tells by its name what a column may hold."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from s24db.reading.column_names import OWNERS, column_key

# The last word counts, so `model_output` may be an answer, and `output_tokens` is none.
_AN_ANSWER = re.compile(
    r"(?:answer|completion|generation|generated|output|pred|predict|predicted|prediction|reply"
    r"|resp|response|guess|答案)s?(?: ?(?:text|str|[0-9]+))?$|^(?:messages|expression)$"
)
# The names of a key, and those of our own output that hold solutions.
_THE_KEY = re.compile(
    r"(?:.* )?(?:key|expected|gold|reference|ref|correct|right|true|ground truth)(?: .*)?"
    r"|(?:参考|标准|正确)答案|targets?|label"
    r"|(?:nearest )?(?:solutions?|hint)|(?:good |losing )?moves"
)
# The names of an ID, an age, a score and a date, and those of our own output that hold counts.
_A_FACT = re.compile(
    rf"(?:.* )?(?:(?:{'|'.join(OWNERS)}|roll|question|sheet|row)(?: number)?|key|index|idx|seed|no"
    r"|#|class|学号|序号|age|年龄|score|marks?|points|grade|rank|tokens|得分|分数"
    r"|date|time|timestamp|created|year|month|week|day"
    r"|deals|solution count|hand size|difficulty)(?: \(.*\))?|unnamed: [0-9]+|"
)
A_TARGET = re.compile("target|goal|目标", re.IGNORECASE)
MOST_LEVELS = 100


def is_named_as_an_answer(key: str) -> bool:
    is_a_count = key.startswith(("n ", "num ", "number of "))
    return bool(_AN_ANSWER.search(key)) and not is_named_as_the_key(key) and not is_a_count


def is_named_as_the_key(key: str) -> bool:
    return bool(_THE_KEY.fullmatch(key))


def is_named_as_a_fact(name: str) -> bool:
    """Whether the column is about a pupil or a run. `userId` counts as `user id`."""
    return bool(_A_FACT.fullmatch(column_key(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def unread_answer(fields: Mapping[str, Any], read: set[str]) -> str | None:
    """The path of a key that is named as an answer would be, and not as the right one is."""
    for path, key, value in unread(fields, read):
        if is_named_as_an_answer(key) and not isinstance(value, int | float):
            return path
    return None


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
