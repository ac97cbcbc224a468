"""Finds one solution for each target that a hand makes with whole steps."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, groupby

import numpy as np

from s24db.arrays.groups import Array, each_place
from s24db.arrays.sweep import packed
from s24db.arrays.sweep.layers import LargestTables, Splits, Tables
from s24db.arrays.sweep.packed import VALUE, Style
from s24db.arrays.sweep.steps import IsWanted, first_of_each, in_lots
from s24db.game.targets import MAX_TARGET, Targets
from s24db.solving.reach import Seating, seatings

MOST_MARKED = 1 << 16  # Higher targets share the last mark.
MOST_MARKS = 1 << 22  # For the hands that are swept together.

Stage = Callable[[Array, IsWanted], tuple[Array, Array]]
"""From hands, and what is open for them: packed expressions, and the hand of each."""


class Sweep:
    """The search for hands of one size, whose cards are among `cards`. It keeps its tables."""

    def __init__(
        self, style: Style, hand_size: int, targets: Targets, cards: tuple[int, ...]
    ) -> None:
        style.variant.check_ordinary("the sweep")
        self._style, self._hand_size = style, hand_size
        wanted = targets - Targets([(-MAX_TARGET, -1)])
        self._edges = np.array(
            [(low, high + 1) for low, high in wanted.spans], dtype=np.int64
        ).ravel()
        highest = wanted.bounds[1] if wanted else 0
        last_mark = min(highest, MOST_MARKED) + 1
        self._marks = np.zeros(last_mark + 1, dtype=bool)
        for low, high in wanted.spans:
            self._marks[min(low, last_mark) : min(high, last_mark) + 1] = True
        # One more card cannot bring a higher value down to a target, unless that card is 0.
        useful = (highest + 1) * max(cards) if 0 not in cards else MAX_TARGET
        self._small = self._largest = Tables(style)
        if hand_size > 2:
            self._largest = LargestTables(self._small, hand_size - 1, min(useful, MAX_TARGET))

    @property
    def bytes_held(self) -> int:
        return self._small.bytes_held + self._largest.bytes_held

    def winners(self, hands: Array) -> tuple[Array, Array]:
        """By hand and then by target: the hand's place, and a packed expression."""
        found = [(np.empty(0, dtype=np.intp), np.empty((packed.ROWS, 0), dtype=np.int64))]
        at_once = MOST_MARKS // len(self._marks)
        for start in range(0, len(hands), at_once):
            swept = self._sweep(hands[start : start + at_once])
            found += [(start + hand, expressions) for hand, expressions in swept]
        hand, expressions = (np.concatenate(each, axis=-1) for each in zip(*found, strict=True))
        place = first_of_each(hand, expressions[VALUE])
        is_target = np.searchsorted(self._edges, expressions[VALUE, place], side="right") & 1
        place = place.compress(is_target)
        return hand[place], expressions.take(place, axis=1)

    def _sweep(self, hands: Array) -> Iterator[tuple[Array, Array]]:
        """What each stage wins. A hand with no open target goes no further."""
        width = len(self._marks)
        is_open, unfinished = np.tile(self._marks, (len(hands), 1)), np.arange(len(hands))

        def is_wanted(hand: Array, values: Array) -> Array:
            cells = np.minimum(values, width - 1, dtype=np.intp)
            cells += hand * width
            return is_open.take(cells, mode="clip")

        for stage in self._stages():
            hand, expressions = stage(hands[unfinished], is_wanted)
            yield unfinished[hand], expressions
            is_marked = expressions[VALUE] < width - 1
            is_open[hand[is_marked], expressions[VALUE, is_marked]] = False
            goes_on = is_open.any(axis=1)
            is_open, unfinished = is_open[goes_on], unfinished[goes_on]
            if not len(unfinished):
                return

    def _stages(self) -> Iterator[Stage]:
        """With spare cards, from the fewest up, and then with all the cards."""
        variant = self._style.variant
        if not variant.uses_every_card:
            yield from (partial(self._with_spare_cards, size) for size in range(1, self._hand_size))
        first, *others = seatings(self._hand_size, variant)
        yield partial(self._with_all_cards, [first])  # It often makes all that is wanted.
        for _, alike in groupby(others, lambda seating: len(seating[0])):
            yield partial(self._with_all_cards, list(alike))

    def _tables(self, size: int) -> Tables:
        return self._largest if size == self._hand_size - 1 else self._small

    def _with_spare_cards(
        self, size: int, hands: Array, is_wanted: IsWanted
    ) -> tuple[Array, Array]:
        tables, found = self._tables(size), []
        parts = tables.parts(hands, tuple(combinations(range(self._hand_size), size)))
        counts = parts.size.sum(axis=1)
        for some in in_lots(counts):
            place = each_place(parts.start[some].ravel(), parts.size[some].ravel())
            hand = np.repeat(np.arange(some.start, some.stop), counts[some])
            wanted = np.flatnonzero(is_wanted(hand, parts.values.take(place)))
            hand, place = hand[wanted], place[wanted]
            best = first_of_each(hand, parts.values.take(place))
            found.append((hand[best], place[best]))
        hand, place = map(np.concatenate, zip(*found, strict=True))
        return hand, tables.expressions(place)

    def _with_all_cards(
        self, alike: list[Seating], hands: Array, is_wanted: IsWanted
    ) -> tuple[Array, Array]:
        left_seats, right_seats, _ = alike[0]
        splits = Splits(self._tables(len(left_seats)), self._tables(len(right_seats)), alike)
        hand, *steps = splits.best_steps(hands, is_wanted)
        return hand, splits.expressions(*steps)
