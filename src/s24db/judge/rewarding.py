"""The reward function for trainers."""

from collections.abc import Sequence
from typing import Any

from s24db.errors import InputError
from s24db.files.columns import Columns
from s24db.judge.checking import Answer, check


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
    rewards = []
    for at, completion in enumerate(completions):
        row = {name: shared[name] if name in shared else per_row[name][at] for name in used}
        row = {
            name: value.tolist() if hasattr(value, "tolist") else value
            for name, value in row.items()
        }
        cards, target, variant = (roles.value(row, role) for role in ("cards", "target", "variant"))
        rewards.append(
            float(
                check(cards, completion, target, variant, deck=row.get("deck"), strict=True).correct
            )
        )
    return rewards
