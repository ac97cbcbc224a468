"""Finds one solution for each target that a hand makes."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from s24db.batch.kernel.arrays import Array
from s24db.batch.sweep.packed import VALUE, written
from s24db.batch.sweep.tables import Style, best_steps, first_of_each, table
from s24db.game.cards import WholeHand
from s24db.game.targets import MAX_TARGET, Targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.solving.countdown import is_the_show
from s24db.solving.one_solution import one_solution_each
from s24db.solving.reach import one_tree, splits, worth_trying

MOST_MARKED = 1 << 16  # Higher targets share the last mark.


class OneEach(NamedTuple):
    """Solutions by hand and then by target. Each array is [solution]."""

    hand: Array  # A place in the list of hands.
    target: Array
    line: Array  # Padded, as in `kernel.text`.


def solve_hands(hands: list[WholeHand], variant: Variant, targets: Targets) -> OneEach:
    """With whole steps from 0 wherever that is possible, and with the fewest cards."""
    style = Style(variant, is_the_show(variant, len(hands[0])))
    sweep, none = (
        None if variant.extras else Sweep(style, targets),
        np.empty((4, 0), dtype=np.int64),
    )
    swept: list[Array] = []
    others: list[tuple[int, int, str]] = []
    for at, cards in enumerate(hands):
        swept.append(sweep.winners(cards) if sweep and min(cards) >= 0 else none)
        if swept[at] is none:
            trees = one_solution_each(cards, targets, variant)
        elif variant.least_step is None:  # The other targets may need fractions or negative steps.
            left = worth_trying(cards, targets, variant, set(swept[at][VALUE].tolist()))
            trees = {
                each: tree
                for each in left
                if (tree := one_tree(cards, each, variant, whole_tried=True))
            }
        else:
            continue
        others += [(at, target, f"{write(tree)}\n") for target, tree in trees.items()]
    packed = np.concatenate(swept, axis=1)
    hand = np.repeat(np.arange(len(swept)), [each.shape[1] for each in swept])
    found = OneEach(hand, packed[VALUE], written(packed, len(hands[0]), style.big_part_first))
    if not others:
        return found
    more = zip(found, zip(*others, strict=True), (int, np.int64, bytes), strict=True)
    found = OneEach(*(np.concatenate((old, np.array(new, dtype=kind))) for old, new, kind in more))
    order = np.lexsort((found.target, found.hand))
    return OneEach(*(column[order] for column in found))


class Sweep:
    def __init__(self, style: Style, targets: Targets) -> None:
        style.variant.check_ordinary("the sweep")
        self._style, wanted = style, targets - Targets([(-MAX_TARGET, -1)])
        self._count = wanted.size
        self._edges = np.array(
            [(low, high + 1) for low, high in wanted.spans], dtype=np.int64
        ).ravel()
        highest = min(wanted.bounds[1], MOST_MARKED) if wanted else 0
        self._marks = np.zeros(highest + 2, dtype=bool)
        for low, high in wanted.spans:
            self._marks[min(low, highest + 1) : min(high, highest + 1) + 1] = True

    def winners(self, hand: WholeHand) -> Array:
        """One way with whole steps for each target that has any, ascending."""
        is_open, found, closed = self._marks.copy(), [], 0
        for packed in self._stages(hand, partial(is_open.take, mode="clip")):
            found.append(packed)
            marked = packed[VALUE][packed[VALUE] < len(is_open) - 1]
            is_open[marked] = False
            if (closed := closed + len(marked)) == self._count:
                break
        packed = np.concatenate(found, axis=1)
        packed = packed.take(first_of_each(packed[VALUE]), axis=1)
        return packed.compress(
            np.searchsorted(self._edges, packed[VALUE], side="right") & 1, axis=1
        )

    def _stages(self, hand: WholeHand, is_open: Callable[[Array], Array]) -> Iterator[Array]:
        """Expressions for the targets that are still open: with spare cards, then with all."""
        variant = self._style.variant
        for _, subhands in groupby(variant.choices(hand)[:-1], len):
            packed = np.concatenate([table(each, self._style) for each in subhands], axis=1)
            place = np.flatnonzero(is_open(packed[VALUE]))
            yield packed.take(place[first_of_each(packed[VALUE][place])], axis=1)
        first, *others = splits(hand, variant)
        yield best_steps([first], self._style, is_open)  # It often makes all that is wanted.
        if others:
            yield best_steps(others, self._style, is_open)
