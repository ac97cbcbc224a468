"""A quick proof, for most positions of three or four numbers, that a target cannot be made.

It works back as `reach` does, but on sizes without signs, and it never reduces a fraction. Values
are compared by their *marks*: the whole part of 65,536 times the value. Equal values have equal
marks, so where no marks meet there is no solution. Where some do, the exact search decides.
"""

from functools import cache
from itertools import combinations

from s24db.game.values import Value

_SHIFT = 16


def _joined(a: int, b: int, c: int, d: int) -> tuple[Value, ...]:
    ad, bc, bd = a * d, b * c, b * d
    return (ad + bc, bd), (abs(ad - bc), bd), (a * c, bd), (ad, bc), (bc, ad)


def _marks(a: int, b: int, c: int, d: int) -> tuple[int, ...]:
    """Those of `_joined`. Raises ZeroDivisionError if a number is 0."""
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


def rules_out(position: tuple[Value, ...], target: int) -> bool:
    """True only if no tree of all the numbers makes the target."""
    if len(position) not in (3, 4):
        return False
    sizes, goal = [(abs(above), below) for above, below in position], abs(target)
    try:
        return (
            _misses_with_three(sizes, goal) if len(sizes) == 3 else _misses_with_four(sizes, goal)
        )
    except ZeroDivisionError:  # Zero times anything is zero, which working back cannot undo.
        return False


def _misses_with_three(sizes: list[Value], goal: int) -> bool:
    for first, second, last in _pairs_and_rest(3):
        if not set(_marks(*sizes[first], *sizes[second])).isdisjoint(_marks(goal, 1, *sizes[last])):
            return False
    return True


def _misses_with_four(sizes: list[Value], goal: int) -> bool:
    before_last = [_joined(goal, 1, *size) for size in sizes]
    for first, second, third, fourth in _pairs_and_rest(4):
        misses = set(_marks(*sizes[first], *sizes[second])).isdisjoint
        # What this pair would have to make, if the other two join it one by one.
        for (c, d), needed in (
            (sizes[third], before_last[fourth]),
            (sizes[fourth], before_last[third]),
        ):
            for a, b in needed:
                if not misses(_marks(a, b, c, d)):
                    return False
        if first == 0:  # Or if they join each other first.
            for a, b in _joined(*sizes[third], *sizes[fourth]):
                if not misses(_marks(goal, 1, a, b) if a else [goal << _SHIFT]):
                    return False
    return True
