"""Strict judging: the whole of a tag or a box is one attempt, or it is unreadable.

The hand and the target never choose what is read. They only say which lone numbers may stand by.
"""

from collections.abc import Set
from itertools import chain

from s24db.game.cards import Card, Hand, is_natural
from s24db.game.notation import NotationError, unreadable
from s24db.game.operators import OPERATORS
from s24db.game.questions import Question
from s24db.game.trees import Tree
from s24db.game.values import Value, value_text
from s24db.judge.claims import has_a_claim
from s24db.judge.equations import Equation, equations_in, numbers_in
from s24db.judge.narrowing import Passage
from s24db.judge.reading import (
    MOST_NUMBERS,
    NO_ATTEMPT,
    Attempt,
    Grammar,
    Reading,
    is_same,
    parts,
    value_of,
)
from s24db.judge.transcribe import BREAK

_SIGNS = {operator.sign for operator in OPERATORS.values()} - {"", "!"}


def read_whole(passage: Passage, lines: list[str], question: Question) -> Attempt | None:
    """`lines` are those of the passage, transcribed. None is a claim that there is no solution."""
    hand, target, variant = question
    equations = equations_in(lines)
    if any(not each.sides[-1] for each in equations):
        raise unreadable("an = is followed by no number")
    if any(_is_lone_operator(run) for line in lines for run in line.split(BREAK)):
        raise unreadable("an operator stands apart from the arithmetic")
    arithmetic = [each for each in equations if each.is_arithmetic]
    named = [each for each in equations if not each.is_arithmetic]
    given = {number.as_integer_ratio() for number in (*hand, target)}
    if not passage.points_back and has_a_claim(passage, target):
        if arithmetic:
            raise unreadable("it says that there is no solution, and also has arithmetic")
        _check_named(named, given)
        return None
    if not arithmetic:
        arithmetic = [_lone_number(named, hand)]
    grammar = Grammar(variant.left_to_right, spelled=not is_natural(hand))
    steps = grammar.steps(arithmetic)
    readings = grammar.attempts(steps)
    first = next(readings, None)
    if first is None or any(_is_another(side, step.tree) for step in steps for side in step.said):
        raise unreadable("it holds more than one attempt, or steps that do not fit together")
    if named:
        made = {value_of(part) for step in steps for part in parts(step.tree)[: 4 * MOST_NUMBERS]}
        numbering = {(number, 1) for number in range(1, len(steps) + 1) if len(steps) > 1}
        _check_named(named, given | made | numbering | {step.result for step in steps})
    # Equal numbers may be linked in other ways, but never to other cards or another result.
    alike = (each for each in readings if _outcome(each) == _outcome(first))
    return Attempt(chain([first], alike), any(each.unlike is not None for each in equations))


def _outcome(reading: Reading) -> tuple[list[Card], Value | None]:
    return sorted(reading.tree.cards), value_of(reading.last_step.tree)


def _is_lone_operator(run: str) -> bool:
    return not _SIGNS.isdisjoint(run.split()) and not any(map(str.isdecimal, run))


def _is_another(side: Tree, tree: Tree) -> bool:
    """Whether what a tree is said to equal is a second attempt, and not the first worked on."""
    if not 2 < len(side.cards) == len(tree.cards) <= MOST_NUMBERS or is_same(side, tree):
        return False
    last_steps = [(each.operator, *map(value_of, each.operands)) for each in (side, tree)]
    return last_steps[0] != last_steps[1]


def _lone_number(named: list[Equation], hand: Hand) -> Equation:
    """The last number is the answer, if all else that is named is that again or the whole hand."""
    if not named:
        raise unreadable(NO_ATTEMPT)
    numbers = {number for each in named for number in numbers_in(each.sides[0].rstrip("!"))}
    if len(numbers) > 1 and not numbers >= {card.as_integer_ratio() for card in hand}:
        raise unreadable("it holds several numbers, and no expression")
    return named.pop()


def _check_named(named: list[Equation], allowed: Set[Value | None]) -> None:
    for equation in named:
        sides = [numbers_in(side.rstrip("!")) for side in equation.sides]
        if len(set(sides)) > 1:
            raise NotationError("wrong_step", f"{' = '.join(equation.sides)[:60]} is false")
        for number in sides[0]:
            if number not in allowed:
                raise unreadable(f"the number {value_text(number)[:40]} is no part of the attempt")
