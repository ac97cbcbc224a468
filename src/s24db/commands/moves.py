"""`moves`: every move from a position, and whether the target can still be made after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from s24db.game.cards import HandLike
from s24db.game.positions import Position
from s24db.game.puzzle import SEPARATOR, title
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL
from s24db.game.trees import with_school_signs, working_line
from s24db.game.values import JOINS, Value, is_by_one, join_exactly, value_text
from s24db.game.variants import ANY_BRACKETS, WITH_ANY_BRACKETS, Variant, VariantLike
from s24db.output.layout import Layout, table_of
from s24db.request import read_request
from s24db.solving.difficulty import CLASSIC, PLAIN_LAYOUT, step_cost
from s24db.solving.moves import Move, is_solvable
from s24db.solving.reach import find_whole
from s24db.store.open_databases import DatabaseLike, deck_of
from s24db.support.errors import InputError
from s24db.support.phrases import counted, some_of

MOST_GOOD_MOVES, MOST_LOSING_MOVES = 12, 4
MOVE_COLUMNS = ("numbers", "target", "variant", "solvable", "good_moves", "losing_moves")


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


def moves(
    numbers: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    deck: str | None = None,
    db: DatabaseLike = None,
) -> Moves:
    """Every legal move from 1 to 6 rational numbers. `db` only supplies its deck."""
    request = read_request(deck_of(db, deck), target, variant)
    return moves_from(request.position(numbers), request.target, request.variant)


def moves_from(position: Position, target: int, variant: Variant) -> Moves:
    check_has_positions(variant)
    ranked = []
    for left, operator, right, result, rest in legal_moves(position, variant):
        solvable = is_solvable(rest, target, variant)
        move = Move(working_line(operator, (left, right), result), _texts(rest), solvable)
        effort: tuple[object, ...] = ()
        if solvable:
            skill = OPERATOR_SKILL[operator] if result[1] == 1 else FRACTIONS
            cost = step_cost(CLASSIC, operator, left, right, PLAIN_LAYOUT, len(rest) == 1, target)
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
        for (operator, swapped), result in zip(JOINS, join_exactly(a, b), strict=True):
            if not result or operator not in variant.signs or (swapped and variant.ordered):
                continue
            rest = _with(result, before, after, variant)
            if variant.allows_step(result) and (operator, rest) not in seen:
                seen.add((operator, rest))
                yield (b, operator, a, result, rest) if swapped else (a, operator, b, result, rest)


def _with(result: Value, before: Position, after: Position, variant: Variant) -> Position:
    if variant.ordered:
        return *before, result, *after
    others, (above, below) = before + after, result
    place = sum([number * below < above * its_below for number, its_below in others])
    return *others[:place], result, *others[place:]


def is_won(position: Position, target: int, variant: Variant) -> bool:
    return (target, 1) in position and (len(position) == 1 or not variant.uses_every_card)


def _texts(position: Position) -> tuple[str, ...]:
    return tuple(map(value_text, position))


def _lines(position: Moves) -> Iterator[str]:
    """The good moves, and a taste of the others."""
    good = [move for move in position.moves if move.solvable]
    losing = [with_school_signs(move.step) for move in position.moves if not move.solvable]
    title = str(position)
    if not good:
        yield f"{title}: {'made' if position.solvable else 'cannot be made'}"
        return
    yield f"{title}: {counted(len(good), 'good move')} of {len(position.moves)}"
    width = max(len(move.step) for move in good[:MOST_GOOD_MOVES])
    for move in good[:MOST_GOOD_MOVES]:
        yield f"{with_school_signs(move.step):<{width}}  leaves {' '.join(move.numbers)}"
    if len(good) > MOST_GOOD_MOVES:
        yield f"... and {len(good) - MOST_GOOD_MOVES} more"
    if losing:
        yield f"Losing: {some_of(losing, MOST_LOSING_MOVES)}"


def _flat_record(position: Moves) -> dict[str, Any]:
    good, losing = (
        SEPARATOR.join(move.step for move in position.moves if move.solvable == solvable)
        for solvable in (True, False)
    )
    cells = " ".join(position.numbers), position.target, position.variant, position.solvable
    return dict(zip(MOVE_COLUMNS, (*cells, good, losing), strict=True))


LAYOUT = Layout(
    lines=lambda lot: [line for each in lot for line in _lines(each)],
    records=lambda lot: map(Moves.to_dict, lot),
    table=lambda lot: table_of(map(_flat_record, lot), MOVE_COLUMNS),
)
