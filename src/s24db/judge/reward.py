"""The reward function for trainers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from s24db.game.decks import read_deck
from s24db.judge.messages import Answer, answer_text
from s24db.judge.verdict import MAX_JUDGED_CARDS, judge_answer
from s24db.reading.columns import Columns
from s24db.reading.target_doubt import columns_of_numbers, named_as_a_target
from s24db.request import read_request
from s24db.support.errors import InputError, shown
from s24db.support.frames import check_is_no_frame, plain

_WAY_OUT = "each completion's target as `target=[...]`"


def reward(completions: Sequence[Answer], **columns: Any) -> list[float]:
    """1.0 for each completion that is correct under `strict`, else 0.0.

    The hand, and any target, variant or deck, are lists under the column names that files use.
    Raises InputError if a target is in doubt, or the text of a completion cannot be found.
    """
    check_is_no_frame("completions", completions)
    completions = plain(completions)
    if isinstance(completions, str | bytes | Mapping) or not isinstance(completions, Iterable):
        raise InputError("the completions must be a list; put a single one in [ ]")
    texts, roles = list(map(_text_of, completions)), Columns(None, ("cards", "target"))
    found = roles.roles_in(tuple(columns)).options
    if not found["cards"]:
        raise InputError(
            f"no column holds the hand; name it cards or nums, not: {', '.join(columns)}"
        )
    read = {*chain(*found["cards"], *found["target"], *found["variant"]), "deck"} & columns.keys()
    per_row = {name: _for_each(name, columns[name], len(texts)) for name in read}
    if not found["target"]:
        _check_has_no_target(_unread_rows(columns, read, len(texts)))
    # Every row is read before any is judged, so that a fault never depends on the completions.
    asked = []
    for at in range(len(texts)):
        cards, target, variant, _ = roles.read(row := {name: per_row[name][at] for name in read})
        request = read_request(read_deck(row.get("deck")), target, variant)
        asked.append((request.question_to_mark(cards, MAX_JUDGED_CARDS, _WAY_OUT), request.deck))
    return [
        float(judge_answer(question, text, deck, strict=True).correct)
        for (question, deck), text in zip(asked, texts, strict=True)
    ]


def _check_has_no_target(rows: list[dict[str, Any]]) -> None:
    """Batches are shuffled, and a run must stop at its first or never. So no column is excused."""
    named = (named_as_a_target(row, set()) for row in rows)
    for path in chain(filter(None, named), columns_of_numbers(rows, set())):
        raise InputError(f"the target may be in {path}, which is not read; give {_WAY_OUT}")


def _unread_rows(columns: Mapping[str, Any], read: set[str], count: int) -> list[dict[str, Any]]:
    """A trainer also passes things that are no columns. Each row gets such a thing whole."""
    rows: list[dict[str, Any]] = [{} for _ in range(count)]
    for name in filter(lambda name: name not in read, columns):
        values = plain(columns[name])
        is_a_column = isinstance(values, list | tuple) and len(values) == count
        for at, row in enumerate(rows):
            row[name] = plain(values[at]) if is_a_column else values
    return rows


def _text_of(completion: object) -> str:
    if (text := answer_text(completion)) is None:
        raise InputError(
            f"cannot find the text of the completion {shown(completion)}; "
            "give a text, or a chat with a message by the assistant"
        )
    return text


def _for_each(name: str, column: object, count: int) -> list[Any]:
    """A column's value for each completion. A single value serves them all."""
    check_is_no_frame(name, column)
    values = plain(column)
    if isinstance(values, str | dict) or not hasattr(values, "__len__"):
        return [values] * count
    if len(values) != count:
        raise InputError(f"{name} has {len(values)} values for {count} completions")
    return list(map(plain, values))
