"""A quick proof, for most positions of three or four numbers, that a target cannot be made.

It works back as `reach` does, but on sizes without signs, and it never reduces a fraction. Values
are compared by their *marks*: the whole part of 65,536 times the value. Equal values have equal
marks, so where no marks meet there is no solution. Where some do, the exact search decides.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, starmap

from s24db.game.values import Value

Pair = tuple[int, int, int, int]
"""Two fractions, a/b and c/d."""

_SHIFT = 16
_SIZES = (3, 4)


def _joined(a: int, b: int, c: int, d: int) -> tuple[Value, ...]:
    ad, bc, bd = a * d, b * c, b * d
    return (ad + bc, bd), (abs(ad - bc), bd), (a * c, bd), (ad, bc), (bc, ad)


def _marks(a: int, b: int, c: int, d: int) -> tuple[int, ...]:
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


def _meetings(sizes: Sequence[Value], goal: int) -> Iterator[tuple[Pair, list[Pair]]]:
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
            needed += [(goal, 1, a or b, b) for a, b in others]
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
