"""The reward function for trainers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from s24db.errors import InputError
from s24db.files.columns import Columns
from s24db.judge.checking import MAX_JUDGED_CARDS, judge_answer
from s24db.judge.messages import Answer, answer_text, plain
from s24db.notes import listening, note
from s24db.request import Request
from s24db.store.database_file import NO_FILE


@listening()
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
    rewards, request_for = [], cache(partial(Request, NO_FILE))
    for at, text in enumerate(texts):
        row = {name: values[at] for name, values in per_row.items()}
        request = request_for(row.get("deck"))
        cards, target, variant = (roles.value(row, role) for role in ("cards", "target", "variant"))
        question = request.question(cards, target, variant, MAX_JUDGED_CARDS)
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
