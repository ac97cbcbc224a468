"""One solution for each puzzle of some hands: by the sweep, and then by the slower searches."""

from typing import NamedTuple

import numpy as np

from s24db.arrays.groups import Array
from s24db.arrays.sweep.packed import ROWS, VALUE, Style, written
from s24db.arrays.sweep.search import Sweep
from s24db.game.cards import WholeHand
from s24db.game.targets import Targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.solving.countdown import is_the_show
from s24db.solving.one_solution import one_solution_each
from s24db.solving.reach import one_tree, worth_trying

MOST_BYTES_KEPT = 64 << 20  # All the tables of Countdown just fit.

_sweeps: dict[object, Sweep] = {}
"""A worker's later tasks need many of the tables that its earlier ones made."""


class OneEach(NamedTuple):
    """Solutions by hand and then by target. Each array is [solution]."""

    hand: Array  # A place in the list of hands.
    target: Array
    line: Array  # Padded, as in `kernel.text`.


def solve_hands(
    hands: list[WholeHand], variant: Variant, targets: Targets, cards: tuple[int, ...]
) -> OneEach:
    """With whole steps from 0 wherever that is possible, and with the fewest cards.

    The hands have one size, and `cards` are those of their deck.
    """
    array = np.array(hands)
    is_swept = (array.min(axis=1) >= 0) & (not variant.extras)
    style = Style(variant, is_the_show(variant, array.shape[1]))
    hand, expressions = np.empty(0, dtype=np.intp), np.empty((ROWS, 0), dtype=np.int64)
    if is_swept.any():
        place, expressions = _sweep(style, array.shape[1], targets, cards).winners(array[is_swept])
        hand = np.flatnonzero(is_swept)[place]
    found = OneEach(
        hand, expressions[VALUE], written(expressions, array.shape[1], style.big_part_first)
    )

    # The targets that are left may need fractions or negative steps.
    starts = np.searchsorted(hand, np.arange(len(hands) + 1))
    is_done = is_swept & (variant.has_whole_steps | (np.diff(starts) == targets.size))
    others = []
    for at in np.flatnonzero(~is_done).tolist():
        if is_swept[at]:
            known = set(found.target[starts[at] : starts[at + 1]].tolist())
            tried = worth_trying(hands[at], targets, variant, known)
            trees = {each: one_tree(hands[at], each, variant, whole_tried=True) for each in tried}
        else:
            trees = {**one_solution_each(hands[at], targets, variant)}
        others += [(at, target, f"{write(tree)}\n") for target, tree in trees.items() if tree]
    if not others:
        return found
    more = zip(found, zip(*others, strict=True), (int, np.int64, bytes), strict=True)
    found = OneEach(*(np.concatenate((old, np.array(new, dtype=kind))) for old, new, kind in more))
    order = np.lexsort((found.target, found.hand))
    return OneEach(*(column[order] for column in found))


def _sweep(style: Style, hand_size: int, targets: Targets, cards: tuple[int, ...]) -> Sweep:
    if sum(each.bytes_held for each in _sweeps.values()) > MOST_BYTES_KEPT:
        _sweeps.clear()
    key = style, hand_size, targets.spans, cards
    if key not in _sweeps:
        _sweeps[key] = Sweep(style, hand_size, targets, cards)
    return _sweeps[key]
