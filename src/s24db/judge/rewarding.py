"""The reward function for trainers."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from s24db.errors import InputError
from s24db.files.columns import Columns
from s24db.judge.checking import MAX_JUDGED_CARDS, Answer, judge_answer
from s24db.request import Request
from s24db.store.database_file import NO_FILE


def reward(completions: Sequence[Answer], **columns: Any) -> list[float]:
    """1.0 for each completion that is correct under `strict`, else 0.0.

    The hand, and any target, variant or deck, are lists under the column names that files use.
    """
    count, roles = len(completions), Columns()
    per_row = {
        name: values
        for name, values in columns.items()
        if hasattr(values, "__len__") and not isinstance(values, str | dict)
    }
    shared = {name: value for name, value in columns.items() if name not in per_row}
    found = roles.roles_in(tuple(columns))
    if not found["cards"]:
        raise InputError(
            f"no column holds the hand; name it cards or nums, not: {', '.join(columns)}"
        )
    used = {
        name for role in ("cards", "target", "variant") for each in found[role] for name in each
    }
    used |= columns.keys() & {"deck"}
    for name in used & per_row.keys():
        if len(per_row[name]) != count:
            raise InputError(f"{name} has {len(per_row[name])} values for {count} completions")
    rewards, request_for = [], cache(partial(Request, NO_FILE))
    for at, completion in enumerate(completions):
        row = {name: shared[name] if name in shared else per_row[name][at] for name in used}
        row = {
            name: value.tolist() if hasattr(value, "tolist") else value
            for name, value in row.items()
        }
        cards, target, variant = (roles.value(row, role) for role in ("cards", "target", "variant"))
        request = request_for(row.get("deck"))
        question = request.question(cards, target, variant, MAX_JUDGED_CARDS)
        rewards.append(float(judge_answer(question, completion, request.deck, strict=True).correct))
    return rewards
