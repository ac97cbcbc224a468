"""The one rule on when rows without a target may get the deck's. It never looks at an answer.

The target is in doubt if a title or an unread column is named as a target is, or if an unread
column has a whole number in each row.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

from s24db.game.targets import read_target
from s24db.reading.column_names import choosing
from s24db.reading.roles import NONE, whole_if_it_is
from s24db.reading.unread_columns import A_TARGET, is_named_as_a_fact, unread
from s24db.support.errors import InputError
from s24db.support.phrases import argument


def named_as_a_target(fields: Mapping[str, Any], read: set[str]) -> str | None:
    """The path of an unread key, at any depth, that has `target` or `goal` in its name."""
    return next((path for path, key, _ in unread(fields, read) if A_TARGET.search(key)), None)


def columns_of_numbers(rows: Sequence[Mapping[str, Any]], read: set[str]) -> dict[str, list[int]]:
    """By its path, each unread column that has a whole number in every row."""
    columns: dict[str, list[int]] = {}
    for fields in rows:
        for path, _, value in unread(fields, read):
            if isinstance(value, str | Number):
                with suppress(InputError):
                    number = read_target(whole_if_it_is(value))
                    columns.setdefault(path, []).append(number)
    return {path: numbers for path, numbers in columns.items() if len(numbers) == len(rows)}


def is_plainly_no_target(path: str, numbers: list[int]) -> bool:
    """A running number, a column of yes and no, or one that is named as an ID or a score is."""
    is_running = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return is_running or set(numbers) <= {0, 1} or is_named_as_a_fact(path.rpartition(".")[2])


def column_in_doubt(path: str) -> str:
    return (
        f"may have its target in {path}; if so, add {choosing('target', path)}, and else add "
        f"{choosing('target', NONE)} or give the target with {argument('target')}"
    )


def title_in_doubt(line: int) -> str:
    return (
        f"may have its target in the title in line {line}; if so, give it with "
        f"{argument('target')}, and else add {choosing('target', NONE)}"
    )
