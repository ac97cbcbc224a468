"""Every value that a subhand makes with whole steps, and one way to make each."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from s24db.batch.kernel.arrays import Array, Groups, run_starts
from s24db.batch.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.batch.sweep import packed
from s24db.batch.sweep.packed import VALUE
from s24db.game.cards import WholeHand
from s24db.game.variants import Variant
from s24db.solving.reach import EITHER_WAY, LARGEST_SHARED, splits

_PREFERRED = np.array([ADD, MULTIPLY, SUBTRACT, DIVIDE])  # The order in which they win a value.


class Style(NamedTuple):
    variant: Variant
    big_part_first: bool


def first_of_each(values: Array) -> Array:
    """The place at which each value first occurs, by ascending value."""
    order = np.argsort(values)  # Several times quicker than the stable sort of `np.unique`.
    return np.minimum.reduceat(order, run_starts(values[order]))


def best_steps(
    some_splits: Sequence[tuple[WholeHand, WholeHand, int]],
    style: Style,
    is_wanted: Callable[[Array], Array],
) -> Array:
    """One way for each wanted result of these splits: the first by split, operator and operands."""
    left_cards, right_cards, (joins, *_) = zip(*some_splits, strict=True)
    left_tables, right_tables = (
        [table(each, style) for each in side] for side in (left_cards, right_cards)
    )
    lefts, rights = np.concatenate(left_tables, axis=1), np.concatenate(right_tables, axis=1)
    split_of_left = np.repeat(
        np.arange(len(some_splits), dtype=np.uint8), [each.shape[1] for each in left_tables]
    )
    widths = np.array([each.shape[1] for each in right_tables])
    first, second = Groups(np.cumsum(widths) - widths, widths).expand(split_of_left)

    results = _results(lefts[VALUE].take(first), rights[VALUE].take(second), joins == EITHER_WAY)
    if style.variant.bans:
        by_operator = dict(zip(_PREFERRED.tolist(), results.reshape(4, -1), strict=True))
        if joins == EITHER_WAY:  # 0/5 has the smaller on the left. Else 0*5 serves for it.
            is_of_zero = (by_operator[MULTIPLY] == 0) & (by_operator[ADD] > 0)
            by_operator[DIVIDE][is_of_zero] = 0
        for banned in style.variant.bans:
            by_operator[packed.SYMBOLS.index(banned.symbol)][:] = -1
    place = np.flatnonzero(is_wanted(results))
    place = place[results[place] >= (style.variant.least_step or 0)]
    place = place[np.argsort(split_of_left[first.take(place, mode="wrap")], kind="stable")]
    place = place[first_of_each(results[place])]

    preference, pair = np.divmod(place, len(first) or 1)
    operator = _PREFERRED[preference]
    left, right = lefts.take(first[pair], axis=1), rights.take(second[pair], axis=1)
    size = len(left_cards[0]) + len(right_cards[0])
    left_size = np.array(list(map(len, left_cards)))[split_of_left[first[pair]]]
    if joins == EITHER_WAY:
        swap = packed.goes_second(operator, left, right, style.big_part_first)
        left, right = np.where(swap, right, left), np.where(swap, left, right)
        left_size = np.where(swap, size - left_size, left_size)
    return packed.joined(results[place], operator, left, right, left_size, size)


def _results(a: Array, b: Array, either_way: bool) -> Array:
    """Flat over [operator, pair], in the order of _PREFERRED. Illegal ones are negative."""
    if either_way:  # Only the larger on the left can give a whole number from 0.
        a, b = np.maximum(a, b), np.minimum(a, b)
    # Floats divide quicker, and hold any product of five cards exactly.
    quotient = (a / np.maximum(b, 1)).astype(np.int64)
    is_whole = (quotient * b == a) & (b != 0)
    return np.concatenate((a + b, a * b, a - b, (quotient + 1) * is_whole - 1))


def _tabulate(cards: WholeHand, style: Style) -> Array:
    if len(cards) == 1:
        return packed.packed_card(cards[0])
    return best_steps(list(splits(cards, style.variant)), style, lambda results: results >= 0)


_small_table, _large_table = lru_cache(8192)(_tabulate), lru_cache(1024)(_tabulate)


def table(cards: WholeHand, style: Style) -> Array:
    return (_small_table if len(cards) <= LARGEST_SHARED else _large_table)(cards, style)
