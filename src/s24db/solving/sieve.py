"""A quick proof, for most positions of three or four numbers, that a target cannot be made.

It works back as `reach` does, but on sizes without signs, and it never reduces a fraction. Values
are compared by their *marks*: the whole part of 65,536 times the value. Equal values have equal
marks, so where no marks meet there is no solution. Where some do, the exact search decides.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, starmap
from typing import Any

from s24db.game.cards import WholeHand
from s24db.game.values import Value

Whole = Any
"""An int, or an array of them."""
Pair = tuple[Whole, Whole, Whole, Whole]
"""Two fractions, a/b and c/d."""

_SHIFT = 16
_SIZES = (3, 4)
_MOST_FOR_ARRAYS = 10**3, 10**8  # The card and the target up to which marks fit 64 bits.


def _joined(a: Whole, b: Whole, c: Whole, d: Whole) -> tuple[tuple[Whole, Whole], ...]:
    ad, bc, bd = a * d, b * c, b * d
    return (ad + bc, bd), (abs(ad - bc), bd), (a * c, bd), (ad, bc), (bc, ad)


def _marks(a: Whole, b: Whole, c: Whole, d: Whole) -> tuple[Whole, ...]:
    """Those of `_joined`. It divides by zero if a number is 0."""
    ad, bc, bd = a * d, b * c, b * d
    above, below = ad << _SHIFT, bc << _SHIFT
    return (
        (above + below) // bd,
        abs(above - below) // bd,
        (a * c << _SHIFT) // bd,
        above // bc,
        below // ad,
    )


@cache
def _pairs_and_rest(count: int) -> list[tuple[int, ...]]:
    seats = range(count)
    return [(*pair, *(at for at in seats if at not in pair)) for pair in combinations(seats, 2)]


def _meetings(
    sizes: Sequence[tuple[Whole, Whole]], goal: Whole
) -> Iterator[tuple[Pair, list[Pair]]]:
    """Each pair that may be joined first, with pairs that give what it would have to make."""
    if len(sizes) == 3:
        for first, second, last in _pairs_and_rest(3):
            yield (*sizes[first], *sizes[second]), [(goal, 1, *sizes[last])]
        return
    before_last = [_joined(goal, 1, *size) for size in sizes]
    for first, second, third, fourth in _pairs_and_rest(4):
        # The other two join its result one by one...
        needed = [each + sizes[third] for each in before_last[fourth]]
        needed += [each + sizes[fourth] for each in before_last[third]]
        if first == 0:  # ...or each other first. If that gives 0, it does no more than a 1.
            others = _joined(*sizes[third], *sizes[fourth])
            needed += [(goal, 1, a + (a == 0) * b, b) for a, b in others]
        yield (*sizes[first], *sizes[second]), needed


def rules_out(position: tuple[Value, ...], target: int) -> bool:
    """True only if no tree of all the numbers makes the target."""
    if len(position) not in _SIZES:
        return False
    try:
        for pair, needed in _meetings([(abs(a), b) for a, b in position], abs(target)):
            if not set(_marks(*pair)).isdisjoint(chain.from_iterable(starmap(_marks, needed))):
                return False
    except ZeroDivisionError:  # Zero times anything is zero, which working back cannot undo.
        return False
    return True


def rules_out_each(puzzles: list[tuple[WholeHand, int]]) -> list[bool]:
    """`rules_out` for many hands of one size, each with its target, on arrays."""
    import numpy as np

    cards = np.abs([hand for hand, _ in puzzles]).T
    goal = np.abs([target for _, target in puzzles])
    if len(cards) not in _SIZES:
        return [False] * len(puzzles)
    most_card, most_goal = _MOST_FOR_ARRAYS
    in_doubt = ((cards == 0) | (cards == goal) | (cards > most_card)).any(axis=0)
    in_doubt |= (goal == 0) | (goal > most_goal)
    with np.errstate(all="ignore"):  # Only where it is in doubt already.
        for pair, needed in _meetings([(each, 1) for each in cards], goal):
            wanted = np.array([*chain.from_iterable(starmap(_marks, needed))])
            for mark in _marks(*pair):
                in_doubt |= (wanted == mark).any(axis=0)
    return [not each for each in in_doubt.tolist()]
