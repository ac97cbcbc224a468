"""`solving.reach` for many targets at once: its whole arithmetic, on arrays.

Each subhand gets a table of its values, with one way to make each, and hands share the tables.
A hand itself is swept split by split until no target is open. Only winners become text, and the
winner for a target does not depend on which other targets are asked for.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from s24db.batch.kernel.arrays import Array
from s24db.game.cards import Hand
from s24db.game.targets import MAX_TARGET, Targets
from s24db.game.trees import PRECEDENCE, write
from s24db.game.variants import Variant
from s24db.solving.one_solution import one_solution_each
from s24db.solving.reach import EITHER_WAY, LARGEST_SHARED, one_tree, splits, worth_trying

_RESULT_ORDER = "+*-/"
NO_RESULT = -1
MOST_MARKED = 1 << 16  # Higher targets share the last mark.
_SPLIT_SHIFT = 32
Text = tuple[int, str, int]
"""A value, its expression, and the precedence of its last operator."""


class Joining:
    """The results of one split, as a flat array over [operator, left value, right value]."""

    def __init__(self, left: "SubhandValues", right: "SubhandValues", either_way: bool) -> None:
        self.left, self.right, self.either_way = left, right, either_way
        self._width = len(right.values)
        self._pairs = len(left.values) * self._width

    def results(self, least: int) -> Array:
        a, b = self.left.values[:, None], self.right.values
        if self.either_way:  # Only the larger on the left can give a whole number from 0.
            a, b = np.maximum(a, b), np.minimum(a, b)
        quotient, remainder = np.divmod(a, np.maximum(b, 1))
        results = np.concatenate((a + b, a * b, a - b, quotient), axis=None)
        results[3 * self._pairs :][((remainder != 0) | (b == 0)).ravel()] = NO_RESULT
        results[results < least] = NO_RESULT
        return results

    def text(self, place: int, value: int) -> Text:
        number, pair = divmod(place, self._pairs)
        operator, first, second = _RESULT_ORDER[number], *divmod(pair, self._width)
        binding, left, right = PRECEDENCE[operator], self.left.text(first), self.right.text(second)
        # Put the larger first in - and /, and spare a bracket in + and *.
        if self.either_way and (
            left[0] < right[0] if number > 1 else right[2] == binding != left[2]
        ):
            left, right = right, left
        left_text = f"({left[1]})" if left[2] < binding else left[1]
        right_text = f"({right[1]})" if right[2] <= binding else right[1]
        return value, left_text + operator + right_text, binding


class SubhandValues:
    """Every value that a subhand makes with whole steps, ascending."""

    def __init__(self, cards: Hand, variant: Variant) -> None:
        self._texts: dict[int, Text] = {}
        self._keeps_texts = len(cards) <= LARGEST_SHARED
        if len(cards) == 1:
            self.values: Array = np.array(cards, dtype=np.int64)
            self._texts[0] = cards[0], str(cards[0]), PRECEDENCE[""]
            return
        self._joinings = list(_joinings(cards, variant))
        each = [joining.results(variant.least_step or 0) for joining in self._joinings]
        results = np.concatenate(each)
        legal = np.flatnonzero(results != NO_RESULT)
        self.values, first = np.unique(results[legal], return_index=True)
        starts = np.cumsum([0, *map(len, each)])
        split = np.searchsorted(starts, legal[first], side="right") - 1
        self._ways = (split << _SPLIT_SHIFT) + legal[first] - starts[split]

    def text(self, index: int) -> Text:
        text = self._texts.get(index)
        if text is None:
            split, place = divmod(self._ways.item(index), 1 << _SPLIT_SHIFT)
            text = self._joinings[split].text(place, self.values.item(index))
            if self._keeps_texts:
                self._texts[index] = text
        return text


_small_table, _large_table = lru_cache(8192)(SubhandValues), lru_cache(4096)(SubhandValues)


def _table(cards: Hand, variant: Variant) -> SubhandValues:
    return (_small_table if len(cards) <= LARGEST_SHARED else _large_table)(cards, variant)


def _joinings(cards: Hand, variant: Variant) -> Iterator[Joining]:
    for left, right, joins in splits(cards, variant):
        yield Joining(_table(left, variant), _table(right, variant), joins == EITHER_WAY)


class Sweep:
    """Finds one solution for each target that a hand makes."""

    def __init__(self, variant: Variant, targets: Targets) -> None:
        variant.check_ordinary("the sweep")
        self._variant, self._targets = variant, targets
        self._wanted = targets - Targets([(-MAX_TARGET, -1)])
        # Marks are [value + 1], so that NO_RESULT is never open.
        highest = min(self._wanted.bounds[1], MOST_MARKED) if self._wanted else 0
        self._marks = np.zeros(highest + 3, dtype=bool)
        for low, high in self._wanted.spans:
            self._marks[min(low, highest + 1) + 1 : min(high, highest + 1) + 2] = True

    def solutions(self, hand: Hand) -> dict[int, str]:
        """With whole steps from 0 wherever that is possible, and with the fewest cards."""
        found = self._with_whole_steps(hand)
        if self._variant.least_step is None:
            for target in worth_trying(hand, self._targets, self._variant, found):
                if tree := one_tree(hand, target, self._variant, whole_tried=True):
                    found[target] = write(tree)
        return found

    def _with_whole_steps(self, hand: Hand) -> dict[int, str]:
        found: dict[int, str] = {}
        is_open, count = self._marks.copy(), self._wanted.size

        def winners(values: Array) -> list[tuple[int, int]]:
            """Each open target among the values, with its first place. It is then closed."""
            places = np.flatnonzero(is_open.take(values + 1, mode="clip"))
            if not len(places):
                return []
            made = values[places]
            first = dict(zip(made[::-1].tolist(), places[::-1].tolist(), strict=True))
            if self._marks[-1]:
                first = {
                    value: place
                    for value, place in first.items()
                    if value not in found and value in self._wanted
                }
                made = made[made + 2 < len(is_open)]
            is_open[made + 1] = False
            return list(first.items())

        for cards in self._variant.choices(hand)[:-1]:
            table = _table(cards, self._variant)
            for value, place in winners(table.values):
                found[value] = table.text(place)[1]
            if len(found) == count:
                return found
        for joining in _joinings(hand, self._variant):
            for value, place in winners(joining.results(self._variant.least_step or 0)):
                found[value] = joining.text(place, value)[1]
            if len(found) == count:
                break
        return found


def solver_for(variant: Variant, targets: Targets) -> Callable[[Hand], dict[int, str]]:
    """The function that gives a hand's one solution for each target."""
    if not variant.extras:
        return Sweep(variant, targets).solutions
    return lambda hand: {
        target: write(tree) for target, tree in one_solution_each(hand, targets, variant).items()
    }
