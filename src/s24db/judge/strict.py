"""Strict judging: the whole of a tag or a box is one attempt, or it is unreadable.

The hand and the target never choose what is read. They only say which lone numbers may stand by,
and each of those is excused by its place.
"""

import re
from collections import Counter
from itertools import chain

from s24db.game.cards import Card, is_natural
from s24db.game.notation import ILLEGAL, JUNK, NotationError, unreadable
from s24db.game.operators import OPERATORS
from s24db.game.questions import Question
from s24db.game.trees import Tree
from s24db.game.values import Value, value_text
from s24db.judge.equations import Equation, equations_in, literal, numbers_in, plain_number, runs_in
from s24db.judge.grammar import (
    MOST_NUMBERS,
    NO_ATTEMPT,
    Attempt,
    Grammar,
    Reading,
    Step,
    is_same,
    parts,
    value_of,
)
from s24db.judge.passage import Passage
from s24db.judge.transcript import UNKNOWN
from s24db.solving.reach import position_of
from s24db.support.errors import shown

_SIGNS = {operator.sign for operator in OPERATORS.values()} - {"", "!"}
_UNKNOWN = re.compile(UNKNOWN)
_PERCENT = re.compile(r"[0-9)] *+[%％]|[%％] *+[0-9(]")
_SPOILT_RESULT = re.compile(rf"[=~] *+[-0-9./]++[ !]*+[{ILLEGAL}{JUNK}]")


def read_whole(passage: Passage, lines: list[str], question: Question) -> Attempt:
    """`lines` are those of the passage, transcribed strictly."""
    hand, _, variant = question
    _check_signs(passage, lines)
    equations = equations_in(lines)
    if any(not each.sides[-1] for each in equations):
        raise unreadable("an = is followed by no number")
    arithmetic = [each for each in equations if each.is_arithmetic]
    if not arithmetic:
        arithmetic = [_lone_number(equations)]
    grammar = Grammar(variant.left_to_right, spelled=not is_natural(hand))
    steps = grammar.steps(arithmetic)
    readings = grammar.attempts(steps)
    first = next(readings, None)
    if first is None or any(map(_goes_elsewhere, steps)):
        raise unreadable("it holds more than one attempt, or steps that do not fit together")
    if len(arithmetic) < len(equations):
        _check_named(equations, arithmetic, steps, question)
    # Equal numbers may be linked in other ways, but never to other cards or another result.
    alike = (each for each in readings if _outcome(each) == _outcome(first))
    return Attempt(chain([first], alike), any(each.unlike is not None for each in equations))


def _outcome(reading: Reading) -> tuple[list[Card], Value | None]:
    return sorted(reading.tree.cards), value_of(reading.last_step.tree)


def _check_signs(passage: Passage, lines: list[str]) -> None:
    for written, line in zip(passage.lines, lines, strict=True):
        if sign := _UNKNOWN.search(line) or _PERCENT.search(written):
            raise unreadable(f"the sign in {shown(sign[0])} is not understood")
        if _SPOILT_RESULT.search(line):
            raise unreadable("what follows a result is not understood")
        for run in runs_in(line):
            has_sign = ILLEGAL in run or JUNK in run or not _SIGNS.isdisjoint(run.split())
            if has_sign and not any(map(str.isdecimal, run)):
                raise unreadable("an operator stands apart from the arithmetic")


def _goes_elsewhere(step: Step) -> bool:
    """Whether an equation holds a second attempt, or ends by working on as `= 24*1` does."""
    if any(_is_another(side, step.tree) for side in step.said):
        return True
    if step.result is None or literal(last := step.said[-1]):
        return False
    return step.result == value_of(step.tree) and step.result in map(literal, parts(last))


def _is_another(side: Tree, tree: Tree) -> bool:
    """Whether what a tree is said to equal is a second attempt, and not the first worked on."""
    if not 2 < len(side.cards) == len(tree.cards) <= MOST_NUMBERS or is_same(side, tree):
        return False
    last_steps = [(each.operator, *map(value_of, each.operands)) for each in (side, tree)]
    return last_steps[0] != last_steps[1]


def _numbers(side: str) -> list[Value]:
    return sorted(numbers_in(side.rstrip("!")))


def _lone_number(named: list[Equation]) -> Equation:
    """With no arithmetic, the last number that stands alone is the answer."""
    for equation in reversed(named):
        if len(_numbers(equation.sides[0])) == 1:
            return equation
    raise unreadable(NO_ATTEMPT)


def _check_named(
    equations: list[Equation], attempt: list[Equation], steps: list[Step], question: Question
) -> None:
    """Beside the attempt may stand the whole hand, the target, and what is left after a step."""
    hand, goal = position_of(question.hand), (question.target, 1)
    made = {value_of(part) for step in steps for part in parts(step.tree)[: 4 * MOST_NUMBERS]}
    made |= {step.result for step in steps}
    places = [at for at, each in enumerate(equations) if any(each is own for own in attempt)]

    def is_the_target(at: int, numbers: list[Value]) -> bool:
        """One that is also a card might be an operand, unless arithmetic is yet to come."""
        is_before = bool(places) and at < places[0] and attempt[0].is_arithmetic
        return numbers == [goal] and (goal not in hand or is_before)

    def are_left(at: int, numbers: list[Value]) -> bool:
        result = plain_number(equations[at - 1].sides[-1]) if at - 1 in places else None
        if result is None or not made.union(hand).issuperset(numbers):
            return False
        if at < places[-1] or goal not in made:  # They may be listed without the result.
            return result in numbers or Counter(numbers) < Counter(hand)
        return result in numbers and len(numbers) > 1 and not question.variant.uses_every_card

    for at, equation in enumerate(equations):
        if at not in places:
            numbers, *others = map(_numbers, equation.sides)
            if any(other != numbers for other in others):
                raise NotationError("wrong_step", f"{' = '.join(equation.sides)[:60]} is false")
            is_the_hand = numbers in (sorted(hand), sorted([*hand, goal]))
            if not (is_the_hand or is_the_target(at, numbers) or are_left(at, numbers)):
                listed = " ".join(map(value_text, numbers))[:40]
                raise unreadable(f"the number {listed} is no part of the attempt")
