"""A move in the middle of a game, and whether a position can still make the target."""

from dataclasses import dataclass
from typing import Any

from s24db.game.positions import Position
from s24db.game.variants import Variant
from s24db.solving.reach import find_exact, find_whole
from s24db.solving.sieve import rules_out


@dataclass(frozen=True, slots=True)
class Move:
    """A step, and the numbers that it leaves. `solvable` is None for more than six of them."""

    step: str
    numbers: tuple[str, ...]
    solvable: bool | None

    def __bool__(self) -> bool:
        return bool(self.solvable)

    def __str__(self) -> str:
        return self.step

    def to_dict(self) -> dict[str, Any]:
        return {"step": self.step, "numbers": list(self.numbers), "solvable": self.solvable}


def is_solvable(position: Position, target: int, variant: Variant) -> bool:
    """Whether the target can still be made."""
    if variant.uses_every_card and rules_out(position, target):
        return False
    if variant.has_whole_steps and all(a >= 0 and b == 1 for a, b in position):
        return find_whole(position, target, variant) is not None
    return find_exact(position, target, variant) is not None
