"""The grammar of an attempt: how equations make one expression. It never sees the hand.

    equation  sides that are equal, or that run on as in `8-4=4*6=24`
    step      one side that is worked out, with all that it is said to equal
    chain     steps in any order, each result but one being a number in another step
    attempt   a chain, which may be one step, with any repeats of it and any of its own working

A chain follows the results that the text states, whether they are true or not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from s24db.game.forms import form_of
from s24db.game.notation import parse, unreadable
from s24db.game.operators import DECIMAL
from s24db.game.trees import Tree, applied, evaluate, join
from s24db.game.values import COMMUTATIVE, Value
from s24db.judge.equations import Equation, is_worked, literal, plain_number

MOST_SIDES, MOST_PARTS, MOST_NUMBERS = 100, 200, 64  # In an attempt, a chain, and an expression.
NO_ATTEMPT = "the final answer has no expression, and does not say that there is none"
MOST_TRIES = 4000  # Equal numbers can be linked in more ways than are worth trying.
# A fraction without spaces, with any minus that can only be its own sign.
_TIGHT_FRACTION = re.compile(r"((?:^|(?<=[(*/+]))-)?(?<![0-9.])([0-9]++/[0-9]++)(?![0-9./])")


class Step(NamedTuple):
    tree: Tree  # As written, so over cards and results.
    said: tuple[Tree, ...]
    result: Value | None  # The last that is said, if any is.


class Reading(NamedTuple):
    tree: Tree  # Over the cards alone.
    chain: list[tuple[Step, Tree]]  # In the text's order, each with its own tree over the cards.
    working: Sequence[Step] = ()

    @property
    def trees(self) -> tuple[Tree, ...]:
        return self.tree, *(tree for _, tree in self.chain)

    @property
    def last_step(self) -> Step:
        return next(step for step, tree in self.chain if tree is self.tree)


class Attempt(NamedTuple):
    readings: Iterable[Reading]  # Going through them may raise NotationError.
    is_denied: bool  # The text itself says that it fails.
    not_understood: str | None = None  # Arithmetic beside it, which may be what it lacks.
    among_words: Set[Value] = frozenset()  # Numbers that stand in prose, and in no arithmetic.


def value_of(tree: Tree) -> Value | None:
    try:
        return evaluate(tree)
    except ArithmeticError:
        return None


def parts(tree: Tree) -> list[Tree]:
    """Its steps and its numbers."""
    found = [tree]
    for part in found:
        found += part.operands
    return found


class Grammar:
    """Reads the equations of one answer, within one budget.

    Only in prose may a run-on stop before its first result, as `1+2=3*8` does.
    """

    def __init__(self, left_to_right: bool, spelled: bool, is_prose: bool = False) -> None:
        self._is_prose = is_prose
        self.parse = partial(parse, left_to_right=left_to_right, spelled=spelled)
        self._tries_left = MOST_TRIES
        self._steps_of: dict[object, list[Step]] = {}

    def steps(self, equations: Sequence[Equation], runs_on: bool | None = None) -> list[Step]:
        """`runs_on` settles each `=` between two expressions. With None, their values do."""
        if sum(len(each.sides) for each in equations) > MOST_SIDES:
            raise unreadable(f"the answer has more than {MOST_SIDES} sides of equations")
        results = (plain_number(side) for each in equations for side in each.sides[1:] if side)
        fractions = frozenset(value for value in results if value and value[1] > 1)
        steps: list[Step] = []
        for equation in equations:
            key = equation.sides, fractions, runs_on
            if key not in self._steps_of:
                self._steps_of[key] = self._split(*key)
            steps += self._steps_of[key]
        return steps

    def attempts(self, steps: list[Step]) -> Iterator[Reading]:
        """Each way to read all the steps as one attempt. The likeliest comes first."""
        most = max(len(step.tree.cards) for step in steps)
        longest = [step for step in steps if len(step.tree.cards) == most and len(steps) > 1]
        worked = (
            Reading(main.tree, [(main, main.tree)], steps)
            for main in longest[:1] + longest[1:][-1:]
            if self.is_working(steps, main.tree)
        )
        # `1*1=1, 1*1=1` is likelier to be two steps than one said twice.
        yield from (
            chain(self.chains(steps), worked) if most <= 2 else chain(worked, self.chains(steps))
        )
        once = list({step.tree.order: step for step in steps}.values())
        if 1 < len(once) < len(steps):
            yield from (each._replace(working=steps) for each in self.chains(once))

    def is_working(self, steps: list[Step], tree: Tree) -> bool:
        """Whether the steps only repeat the tree, work out parts of it, or make it once more."""
        if len(tree.cards) > MOST_NUMBERS:
            return False
        shorter = [step for step in steps if not is_same(step.tree, tree)]
        if all(any(_is_shortened(step.tree, part) for part in parts(tree)) for step in shorter):
            return True
        return any(is_same(each.tree, tree) for each in self.chains(shorter))

    def chains(self, steps: list[Step]) -> Iterator[Reading]:
        if len(steps) == 1:
            yield Reading(steps[0].tree, [(steps[0], steps[0].tree)])
            return
        inner = [part for step in steps for part in parts(step.tree)[1:]]
        if len(inner) > MOST_PARTS:
            raise unreadable("the steps are too many or too long")
        unused = [step.result for step in steps]
        for number in filter(None, map(literal, inner)):
            if number in unused:
                unused.remove(number)
        for last in reversed(range(len(steps))) if len(unused) <= 1 else ():
            if not unused or steps[last].result in unused:
                for tree, made in self._linked(steps, last, {}):
                    if len(made) == len(steps):
                        yield Reading(tree, [(step, made[at]) for at, step in enumerate(steps)])

    def loose_ends(self, steps: list[Step]) -> Reading:
        """Steps that make no chain, linked as far as they go, to find the wrong one."""
        made: dict[int, Tree] = {}
        for at in reversed(range(len(steps))):
            if at not in made:
                _, made = next(self._linked(steps, at, made), (None, made | {at: steps[at].tree}))
        return Reading(made[len(steps) - 1], [(step, made[at]) for at, step in enumerate(steps)])

    def _linked(
        self, steps: list[Step], at: int, made: dict[int, Tree]
    ) -> Iterator[tuple[Tree, dict[int, Tree]]]:
        """A step with other steps in the place of its numbers. `made` has all that are in use."""
        nearest_first = [*reversed(range(at)), *range(at + 1, len(steps))]

        def filled(part: Tree, made: dict[int, Tree]) -> Iterator[tuple[Tree, dict[int, Tree]]]:
            self._tries_left -= 1
            if self._tries_left < 0:
                return
            if part is not steps[at].tree and (value := literal(part)):
                fits = [
                    each
                    for each in nearest_first
                    if steps[each].result == value and each not in made
                ]
                for _, (other, *_) in groupby(fits, lambda each: steps[each].tree.order):
                    yield from self._linked(steps, other, made)  # Equal steps need one try.
            if not part.operator or part.operator == DECIMAL.symbol:
                yield part, made
                return
            for left, used in filled(part.operands[0], made):
                if len(part.operands) == 1:
                    yield applied(part.operator, left), used
                    continue
                for right, all_used in filled(part.operands[1], used):
                    yield join(part.operator, left, right), all_used

        for tree, used in filled(steps[at].tree, made | {at: steps[at].tree}):
            yield tree, used | {at: tree}

    def _side(self, text: str, fractions: Set[Value]) -> Tree:
        """A fraction that is known is one number, so `8 / 1/3` is 24."""

        def bracketed(match: re.Match[str]) -> str:
            return f"({match[0]})" if plain_number(match[2]) in fractions else match[0]

        return self.parse(_TIGHT_FRACTION.sub(bracketed, text) if fractions else text)

    def _split(
        self, sides: tuple[str, ...], fractions: frozenset[Value], runs_on: bool | None
    ) -> list[Step]:
        first, *rest = _arithmetic_first([side for side in sides if side])
        tree = self._side(first, fractions)
        if any(side.count("/") > 1 for side in rest) and len(tree.cards) <= MOST_NUMBERS:
            fractions |= {
                value for part in parts(tree) if (value := value_of(part)) and value[1] > 1
            }
        steps: list[Step] = []
        said: list[Tree] = []
        for place, text in enumerate(rest, 1):
            side = self._side(text, fractions)
            may_end_open = (steps or self._is_prose) and not literal(side)
            may_run_on = runs_on is not False and (place < len(rest) or may_end_open)
            if may_run_on and (
                result := _carried_on(said[-1] if said else tree, side, bool(runs_on))
            ):
                steps.append(Step(tree, (*said, result), literal(result)))
                tree, said = side, []
            else:
                said.append(side)
        return [*steps, Step(tree, tuple(said), value_of(said[-1]) if said else None)]


def _arithmetic_first(sides: list[str]) -> list[str]:
    """`24 = 4*6` is `4*6 = 24`, and `24 = 6*4 = (1+2+3)*4` is read from its end."""
    if (
        len(sides) == 1
        or not plain_number(sides[0])
        or (is_worked(sides[0]) and plain_number(sides[1]))
    ):
        return sides
    return sides[::-1] if len(sides[-1]) > len(sides[1]) else [*sides[1:], sides[0]]


def _carried_on(before: Tree, side: Tree, is_forced: bool) -> Tree | None:
    """The number with which a side begins, if that is the result of the side before it."""
    starts, start = [], side
    while len(start.operands) == 2 and start.operator != DECIMAL.symbol:
        start = start.operands[0]
        starts += [start] if literal(start) else []
    result = value_of(before)
    same = next((each for each in starts if literal(each) == result), None)
    if is_forced:
        return same or next(reversed(starts), None)
    # In `4*6*1*1 = 24*1` the second side is the first, partly worked out.
    return None if value_of(side) == result and len(side.cards) < len(before.cards) else same


def is_same(one: Tree, other: Tree) -> bool:
    """Whether they are one expression, but for the order and grouping of its terms."""
    try:
        return sorted(one.cards) == sorted(other.cards) and form_of(one) == form_of(other)
    except ArithmeticError:
        return one.order == other.order


def _is_shortened(short: Tree, tree: Tree) -> bool:
    """Whether it is the tree with some parts below its last step worked out."""
    if short.operator != tree.operator or not tree.operator:
        return False

    def fits(one: Tree, other: Tree) -> bool:
        return _is_shortened(one, other) or (literal(one) or ()) == value_of(other)

    orders = (1, -1) if tree.operator in COMMUTATIVE else (1,)
    return any(all(map(fits, short.operands, tree.operands[::order])) for order in orders)
