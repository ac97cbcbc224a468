"""Follows an answer that is written as steps. Each takes numbers in hand and puts its result back.

Following trusts the results that the text states, and never asks whether they are true. Otherwise
a list of guesses could be arranged so that only the right one is followed to its end.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from s24db.game.cards import Hand
from s24db.game.notation import MAX_LENGTH, NotationError, parse
from s24db.game.trees import Tree, join, leaf
from s24db.game.values import Value, calculate, value_text
from s24db.game.variants import Variant
from s24db.judge.equations import Equation, plain_number
from s24db.judge.transcribe import is_expression

MOST_TRIES = 5000  # Twelve equal cards can be read in more ways than are worth trying.
UNSAID = (0, 0)  # Equal to no number.
MOST_NUMBERS = 50
_NUMBER = re.compile(r"(?:(?<![0-9)\]} ]) *+-)?(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)")
_TIGHT_FRACTION = re.compile(r"(?<![0-9.])[0-9]++/[0-9]++(?![./])")
_LEADING_NUMBER = re.compile(r"(?=(\(?-?[0-9.]++))(\(?-?[0-9.]++(?:/[0-9]++)?)")


class Held(NamedTuple):
    value: Value  # As the text states it.
    tree: Tree


class Step(NamedTuple):
    tree: Tree  # Over the cards.
    sides: list[str]  # What is worked out, and all that the text says it equals.


class Reading(NamedTuple):
    """One reading of the steps so far."""

    held: tuple[Held, ...]
    steps: tuple[Step, ...] = ()


Taking = tuple[Tree, tuple[Held, ...]]
"""A tree over the cards, and the numbers that are still in hand beside it."""


class Side(NamedTuple):
    """Arithmetic over any numbers: its tree's cards are places in `numbers`."""

    tree: Tree
    numbers: tuple[Value, ...]

    def value(self, tree: Tree | None = None) -> Value:
        tree = tree or self.tree
        if not tree.operator:
            return self.numbers[tree.cards[0]]
        return calculate(tree.operator, *map(self.value, tree.operands))


@lru_cache(maxsize=256)
def _pattern(blanked: str, left_to_right: bool) -> Tree:
    return parse(blanked, left_to_right)


@lru_cache(maxsize=4096)
def read_side(text: str, left_to_right: bool = False) -> Side:
    """Raises NotationError."""
    numbers: list[Value] = []

    def blank(match: re.Match[str]) -> str:
        numbers.append(plain_number(match[0]) or (0, 1))
        return f" {len(numbers) - 1} "

    blanked = _NUMBER.sub(blank, text)
    if len(numbers) > MOST_NUMBERS or len(text) > MAX_LENGTH:
        raise NotationError("unreadable", "a step is too long")
    return Side(_pattern(blanked, left_to_right), tuple(numbers))


def with_fractions_bracketed(text: str, known: set[Value] | None = None) -> str:
    """`8 / 1/3` as it is meant. With `known`, only for those fractions."""

    def bracketed(match: re.Match[str]) -> str:
        return f"({match[0]})" if known is None or plain_number(match[0]) in known else match[0]

    return _TIGHT_FRACTION.sub(bracketed, text)


def is_step(equation: Equation) -> bool:
    return len(equation.sides) > 1 and any(map(is_expression, equation.sides))


@lru_cache(maxsize=1)  # An answer is followed from several starts.
def _dealt(hand: Hand) -> Reading:
    return Reading(tuple([Held((card, 1), leaf(card)) for card in hand]))


class Follower:
    """Plays equations on one hand. With `by_value`, equal numbers in hand are not told apart."""

    def __init__(self, hand: Hand, variant: Variant, by_value: bool = False) -> None:
        self.start = _dealt(hand)
        self._variant, self._by_value = variant, by_value
        self._tries_left = MOST_TRIES // 10 if by_value else MOST_TRIES

    def readings(self, game: Reading, equations: list[Equation]) -> Iterator[Reading]:
        """Each way to play all the equations in turn."""
        if not equations:
            yield game
            return
        for after in self.play(game, equations[0].sides):
            yield from self.readings(after, equations[1:])

    def play(self, game: Reading, sides: list[str]) -> Iterator[Reading]:
        """Each way to play one equation. It may run on, as `8-4=4x6=24` does."""
        if len(sides) == 2 and not is_expression(sides[0]):
            sides = sides[::-1]  # `4 = 8-4`
        first, *rest = sides
        stated = plain_number(rest[-1]) if rest else None
        runs_on = len(rest) > (stated is not None) and _LEADING_NUMBER.match(rest[0])
        # In `4*6=24/2=12` the result is 24, and in `8/3=8/3*9=24` it is 8/3.
        results = dict.fromkeys(runs_on.groups()) if runs_on else {}
        meant = as_meant(game, first)
        try:
            side = read_side(meant, self._variant.left_to_right)
        except NotationError:
            return
        for tree, kept in self._joined(side, side.tree, game.held) if side.tree.operator else ():
            for text in results:
                if result := plain_number(text):
                    steps = *game.steps, Step(tree, [meant, text])
                    yield from self.play(Reading((Held(result, tree), *kept), steps), rest)
            if stated or not rest:
                # A last step may leave its result unsaid.
                held = Held(stated or UNSAID, tree)
                yield Reading((held, *kept), (*game.steps, Step(tree, [meant, *rest])))

    def _joined(self, side: Side, tree: Tree, held: tuple[Held, ...]) -> Iterator[Taking]:
        for left, kept in self._operand(side, tree.operands[0], held):
            for right, rest in self._operand(side, tree.operands[1], kept):
                yield join(tree.operator, left, right), rest

    def _operand(self, side: Side, tree: Tree, held: tuple[Held, ...]) -> Iterator[Taking]:
        """One number in hand, or else a step of its own; `8/3` may be either."""
        value = _as_one_number(side, tree)
        places = [place for place, each in enumerate(held) if each.value == value]
        if len(places) > 1:  # Equal trees need only one try.
            kinds = {self._by_value or held[place].tree.order: place for place in reversed(places)}
            places = sorted(kinds.values())
        for place in places:
            self._tries_left -= 1
            if self._tries_left >= 0:
                yield held[place].tree, held[:place] + held[place + 1 :]
        if tree.operator:
            yield from self._joined(side, tree, held)

    def lacking(self, game: Reading, text: str) -> str:
        """The first number of a step that is not in hand. Raises NotationError."""
        side = read_side(as_meant(game, text), self._variant.left_to_right)
        held = [each.value for each in game.held]
        waiting = [*reversed(side.tree.operands)] or [side.tree]
        while waiting:
            tree = waiting.pop()
            if (value := _as_one_number(side, tree)) in held:
                held.remove(value)
            elif tree.operator:
                waiting += reversed(tree.operands)
            else:
                return value_text(side.value(tree))
        raise NotationError("unreadable", "it does not state a plain number as its result")


def as_meant(game: Reading, text: str) -> str:
    """A step's arithmetic, with brackets around the fractions in hand: `8 / 1/3`."""
    if "/" not in text:
        return text
    fractions = {each.value for each in game.held if each.value[1] > 1}
    return with_fractions_bracketed(text, fractions) if fractions else text


def _as_one_number(side: Side, tree: Tree) -> Value | None:
    if not tree.operator:
        return side.numbers[tree.cards[0]]
    if (
        tree.outline == "/xx"
        and side.numbers[tree.cards[1]][0]
        and (value := side.value(tree))[1] > 1
    ):
        return value
    return None
