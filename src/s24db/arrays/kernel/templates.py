"""Numbers the templates (trees with blank cards) and the words (cards that fill them).

A template and a word of its length make a *writing*: one expression as it is written.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from s24db.arrays.blocks import Pattern
from s24db.arrays.groups import Array
from s24db.game.trees import Tree, join, leaf
from s24db.game.values import ORDINARY
from s24db.solving.difficulty import factor_seats

ADD, SUBTRACT, MULTIPLY, DIVIDE = map(ORDINARY.index, "+-*/")


def apply(operator: int, a: Array, b: Array, c: Array, d: Array) -> tuple[Array, Array]:
    """`a/b operator c/d` as a numerator and a denominator, not reduced."""
    if operator == ADD:
        return a * d + c * b, b * d
    if operator == SUBTRACT:
        return a * d - c * b, b * d
    if operator == MULTIPLY:
        return a * c, b * d
    return a * d, b * c


class TemplateSteps(NamedTuple):
    """The steps of all templates of one size. Each array is [step, template]; step 0 is last."""

    operator: Array
    start: Array  # The left operand holds the cards start:middle, the right one middle:end.
    middle: Array
    end: Array
    left: Array  # The templates of the operands and of the step itself.
    right: Array
    result: Array
    only_left: Array  # The whole template, with this step replaced by one operand.
    only_right: Array
    card_seat: Array  # Those of `factor_seats`; both are the same where it has none.
    factor_seat: Array


class Templates:
    """Every template of up to `hand_size` cards, by size and then in `Tree.order`."""

    def __init__(self, hand_size: int) -> None:
        self.trees = {1: [leaf(0)]}
        for size in range(2, hand_size + 1):
            joined = (
                join(*step)
                for left in range(1, size)
                for step in product(ORDINARY, self.trees[left], self.trees[size - left])
            )
            self.trees[size] = sorted(joined, key=lambda tree: tree.order)
        outlines = [tree.outline for trees in self.trees.values() for tree in trees]
        self._number = {outline: number for number, outline in enumerate(outlines)}
        self.count = len(outlines)
        self.span = {
            size: slice(self._number[trees[0].outline], self._number[trees[-1].outline] + 1)
            for size, trees in self.trees.items()
        }
        self.steps = {
            size: TemplateSteps(*np.array([list(self._steps(tree)) for tree in trees]).T.copy())
            for size, trees in self.trees.items()
            if size > 1
        }

    def _steps(
        self, tree: Tree, start: int = 0, before: str = "", after: str = ""
    ) -> Iterator[tuple[int, ...]]:
        """Rows of `TemplateSteps` for a subtree, given the outline on either side of it."""
        if tree.operator:
            left, right = tree.operands
            middle, end = start + len(left.cards), start + len(tree.cards)
            shortened = before + left.outline + after, before + right.outline + after
            numbers = [
                self._number[outline]
                for outline in (left.outline, right.outline, tree.outline, *shortened)
            ]
            seats = [start + seat for seat in factor_seats(tree) or (0, 0)]
            yield ORDINARY.index(tree.operator), start, middle, end, *numbers, *seats
            yield from self._steps(left, start, before + tree.operator, right.outline + after)
            yield from self._steps(right, middle, before + tree.operator + left.outline, after)


class Words:
    """Every sequence of some of a pattern's cards, by length and then ascending."""

    def __init__(self, pattern: Pattern) -> None:
        sizes = range(1, len(pattern) + 1)
        self.of_size = {size: sorted(set(permutations(pattern, size))) for size in sizes}
        everything = [word for words in self.of_size.values() for word in words]
        self.number = {word: number for number, word in enumerate(everything)}
        self.count = len(everything)
        self.span = {
            size: slice(self.number[words[0]], self.number[words[-1]] + 1)
            for size, words in self.of_size.items()
        }
        # [word, start, end]: the word start:end, and the word without it.
        ends = range(len(pattern) + 1)
        cuts = list(product(everything, ends, ends))
        shape = self.count, len(ends), len(ends)
        find = self.number.get
        self.inside = np.reshape([find(word[a:b], -1) for word, a, b in cuts], shape)
        self.without = np.reshape([find(word[:a] + word[b:], -1) for word, a, b in cuts], shape)


@cache
def templates_for(hand_size: int) -> Templates:
    return Templates(hand_size)
