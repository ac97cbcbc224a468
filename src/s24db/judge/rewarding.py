"""The reward function for trainers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from s24db.errors import InputError
from s24db.files.columns import Columns
from s24db.game.decks import read_deck
from s24db.judge.checking import MAX_JUDGED_CARDS, judge_answer
from s24db.judge.messages import Answer, answer_text, plain
from s24db.notes import note
from s24db.request import read_request


def reward(completions: Sequence[Answer], **columns: Any) -> list[float]:
    """1.0 for each completion that is correct under `strict`, else 0.0.

    The hand, and any target, variant or deck, are lists under the column names that files use.
    """
    if isinstance(completions, str | bytes | Mapping) or not isinstance(completions, Iterable):
        raise InputError("the completions must be a list; put a single one in [ ]")
    texts, roles = list(map(_text_of, plain(completions))), Columns()
    found = roles.roles_in(tuple(columns))
    if not found["cards"]:
        raise InputError(
            f"no column holds the hand; name it cards or nums, not: {', '.join(columns)}"
        )
    used = {
        name for role in ("cards", "target", "variant") for each in found[role] for name in each
    }
    per_row = {
        name: _for_each(name, columns[name], len(texts))
        for name in used | (columns.keys() & {"deck"})
    }
    rewards = []
    for at, text in enumerate(texts):
        row = {name: values[at] for name, values in per_row.items()}
        cards, target, variant = (roles.value(row, role) for role in ("cards", "target", "variant"))
        request = read_request(read_deck(row.get("deck")), target, variant)
        question = request.question(cards, MAX_JUDGED_CARDS)
        rewards.append(float(judge_answer(question, text, request.deck, strict=True).correct))
    return rewards


def _text_of(completion: object) -> str:
    if (text := answer_text(completion)) is None and completion is not None:
        note(f"A completion is a {type(completion).__name__}, not a text or a chat, and gets 0.0.")
    return text or ""


def _for_each(name: str, column: object, count: int) -> list[Any]:
    """A column's value for each completion. A single value serves them all."""
    values = plain(column)
    if isinstance(values, str | dict) or not hasattr(values, "__len__"):
        return [values] * count
    if len(values) != count:
        raise InputError(f"{name} has {len(values)} values for {count} completions")
    return list(map(plain, values))
