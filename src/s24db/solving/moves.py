"""Every move from a position, and whether the target can still be made after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from s24db.game.positions import Position
from s24db.game.puzzle import title
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL
from s24db.game.trees import working_line
from s24db.game.values import Value, calculate, is_by_one, value_text
from s24db.game.variants import ANY_BRACKETS, WITH_ANY_BRACKETS, Variant
from s24db.solving.difficulty import PLAIN_LAYOUT, step_cost
from s24db.solving.reach import JOINS, find_exact, find_whole
from s24db.solving.sieve import rules_out
from s24db.support.errors import InputError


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Moves:
    """A position with its moves. Those that keep it solvable come first, easiest first."""

    numbers: tuple[str, ...]
    target: int
    variant: str
    solvable: bool
    moves: tuple[Move, ...]

    def __bool__(self) -> bool:
        return self.solvable

    def __str__(self) -> str:
        return title(" ".join(self.numbers), self.target, self.variant)

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db moves --format json` prints."""
        return {
            "numbers": list(self.numbers),
            "target": self.target,
            "variant": self.variant,
            "solvable": self.solvable,
            "moves": [move.to_dict() for move in self.moves],
        }


def moves_from(position: Position, target: int, variant: Variant) -> Moves:
    check_has_positions(variant)
    ranked = []
    for left, operator, right, result, rest in legal_moves(position, variant):
        solvable = is_solvable(rest, target, variant)
        move = Move(working_line(operator, (left, right), result), _texts(rest), solvable)
        effort: tuple[object, ...] = ()
        if solvable:
            skill = OPERATOR_SKILL[operator] if result[1] == 1 else FRACTIONS
            cost = step_cost(operator, left, right, PLAIN_LAYOUT, len(rest) == 1, target)
            stays_whole = find_whole(rest, target, variant) is not None
            is_idle = is_by_one(operator, left, right)
            effort = not stays_whole, result != (target, 1), result[0] < 0, is_idle, cost, skill
        ranked.append(((not solvable, *effort), move))
    ranked.sort(key=lambda each: each[0])
    return Moves(
        numbers=_texts(position),
        target=target,
        variant=variant.name,
        solvable=any(move.solvable for _, move in ranked) or is_won(position, target, variant),
        moves=tuple(move for _, move in ranked),
    )


def check_has_positions(variant: Variant) -> None:
    """Refuse a variant in which the numbers alone do not tell what may be played."""
    variant.check_ordinary("moves")
    if variant.shape is not ANY_BRACKETS:
        raise InputError(
            f"a position does not show the running result that {variant.name} needs; "
            f"use one of {', '.join(WITH_ANY_BRACKETS)}"
        )


def legal_moves(
    position: Position, variant: Variant
) -> Iterator[tuple[Value, str, Value, Value, Position]]:
    """The operands, operator and result of each different move, and the position after it."""
    seats, seen = range(len(position)), set()
    for first, second in pairwise(seats) if variant.ordered else combinations(seats, 2):
        before, after = position[:first], position[first + 1 : second] + position[second + 1 :]
        a, b = position[first], position[second]
        for operator, swapped in JOINS:
            left, right = (b, a) if swapped else (a, b)
            if operator not in variant.signs:
                continue
            if (swapped and variant.ordered) or (operator == "/" and not right[0]):
                continue
            result = calculate(operator, left, right)
            rest = _with(result, before, after, variant)
            if variant.allows_step(result) and (operator, rest) not in seen:
                seen.add((operator, rest))
                yield left, operator, right, result, rest


def _with(result: Value, before: Position, after: Position, variant: Variant) -> Position:
    if variant.ordered:
        return *before, result, *after
    others, (above, below) = before + after, result
    place = sum([number * below < above * its_below for number, its_below in others])
    return *others[:place], result, *others[place:]


def is_won(position: Position, target: int, variant: Variant) -> bool:
    return (target, 1) in position and (len(position) == 1 or not variant.uses_every_card)


def is_solvable(position: Position, target: int, variant: Variant) -> bool:
    """Whether the target can still be made."""
    if variant.uses_every_card and rules_out(position, target):
        return False
    if variant.least_step is not None and all(a >= 0 and b == 1 for a, b in position):
        return find_whole(position, target, variant) is not None
    return find_exact(position, target, variant) is not None


def _texts(position: Position) -> tuple[str, ...]:
    return tuple(map(value_text, position))
