"""Tries every step between the values of two subhands, for many hands at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from s24db.arrays.groups import Array, each_place, run_starts
from s24db.arrays.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.game.values import ORDINARY
from s24db.game.variants import Variant

AT_ONCE = 40_000  # With about so many pairs of values, the arrays fit the processor's cache.
_PREFERRED = ADD, MULTIPLY, SUBTRACT, DIVIDE  # The order in which they win a value.

IsWanted = Callable[[Array, Array], Array]
"""From hands' places in their list, and a value for each: which of the values are sought."""


class Parts(NamedTuple):
    """Where the tables of some subhands stand among `values`."""

    values: Array
    start: Array  # [hand, part]
    size: Array  # [hand, part]


class Steps(NamedTuple):
    """Last steps, by hand and then by value. Each array is [step]."""

    hand: Array
    value: Array
    operator: Array
    left: Array  # A place among the values of the left parts.
    right: Array


def in_lots(work: Array) -> Iterator[slice]:
    """Runs of hands that each have about AT_ONCE of work, which is given for each hand."""
    starts = run_starts((np.cumsum(work) - work) // AT_ONCE).tolist()
    return map(slice, starts, [*starts[1:], len(work)])


def first_of_each(hand: Array, value: Array, rank: Array | None = None) -> Array:
    """For each hand and value, ascending: the first place among those of the lowest rank."""
    if not len(hand):
        return hand
    fields = {"hand": hand - hand.min(), "value": value}
    if rank is not None:
        fields["rank"] = rank
    fields["place"] = np.arange(len(hand))
    bits = {name: int(field.max()).bit_length() for name, field in fields.items()}
    if sum(bits.values()) > 63:  # Only the order of the values matters.
        return first_of_each(hand, np.unique(value, return_inverse=True)[1], rank)
    keys = np.zeros(len(hand), dtype=np.int64)
    for name, field in fields.items():
        keys <<= bits[name]
        keys |= field
    keys.sort()  # This is several times quicker than an `argsort`.
    firsts = run_starts(keys >> bits["place"] + bits.get("rank", 0))
    return keys[firsts] & (1 << bits["place"]) - 1


def best_steps(
    lefts: Parts, rights: Parts, variant: Variant, either_way: bool, is_wanted: IsWanted
) -> Steps:
    """One step for each wanted result of each hand: the first by split, operator and operands."""
    operators = np.array([each for each in _PREFERRED if ORDINARY[each] in variant.signs])
    least = variant.least_step or 0
    pairs, found = lefts.size * rights.size, []
    for hands in in_lots(pairs.sum(axis=1)):
        sizes = lefts.size[hands].ravel()
        partners = np.repeat(rights.size[hands], sizes)
        left = np.repeat(each_place(lefts.start[hands].ravel(), sizes), partners)
        right = each_place(np.repeat(rights.start[hands], sizes), partners)
        hand = np.repeat(np.arange(hands.start, hands.stop), pairs[hands].sum(axis=1))
        results = _results(
            lefts.values.take(left), rights.values.take(right), operators, either_way
        )

        place = np.flatnonzero(is_wanted(hand, results) & (results >= least))
        value, preference = results.take(place), place // (len(hand) or 1)
        pair = place - preference * len(hand)
        split = np.repeat(np.arange(len(sizes), dtype=np.int32), pairs[hands].ravel())
        best = first_of_each(hand.take(pair), value, split.take(pair))
        pair, operator = pair.take(best), operators.take(preference.take(best))
        found.append((hand.take(pair), value.take(best), operator, left[pair], right[pair]))
    return Steps(*map(np.concatenate, zip(*found, strict=True)))


def _results(a: Array, b: Array, operators: Array, either_way: bool) -> Array:
    """[operator, pair]. A result that is not a whole number from 0 is given as a negative one."""
    a, b = a.astype(np.int64, copy=False), b.astype(np.int64, copy=False)
    if either_way:
        # A difference or a quotient is a whole number from 0 only with the larger operand on the
        # left, so only that order is tried. The one exception is 0 divided by a number, below.
        a, b = np.maximum(a, b), np.minimum(a, b)
    results = np.empty((len(operators), len(a)), dtype=np.int64)
    for operator, row in zip(operators, results, strict=True):
        if operator != DIVIDE:
            {ADD: np.add, SUBTRACT: np.subtract, MULTIPLY: np.multiply}[operator](a, b, out=row)
            continue
        # Floats divide quicker than integers. An operand is at most a product of five cards, and
        # that is too small for a quotient to be rounded to a whole number.
        with np.errstate(all="ignore"):
            quotient = a / b
            whole = np.flatnonzero((np.floor(quotient) == quotient) & (b != 0))
        row[:] = -1
        row[whole] = quotient[whole]
        # 0/5 gives 0. That is needed only where multiplying is banned, as 0*5 is preferred.
        if either_way and MULTIPLY not in operators:
            row[(b == 0) & (a > 0)] = 0
    return results
