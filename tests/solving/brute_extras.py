"""The extras once more, from their definitions alone: every value, with its fewest uses."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import factorial

from tests import brute_force

BOUND = 10**18


def whole_root(number, degree):
    near = round(number ** (1 / degree))
    return next(
        (each for each in range(max(near - 2, 0), near + 3) if each**degree == number), None
    )


def power(base, exponent):
    if (base < 0 and exponent.denominator > 1) or (base == 0 and exponent <= 0):
        return None
    if base in (0, 1, -1):
        return base ** (2 - exponent.numerator % 2)
    if exponent.denominator > 64 or abs(exponent) > 64:
        return None
    above, below = (
        whole_root(abs(each), exponent.denominator) if exponent.denominator > 1 else each
        for each in base.as_integer_ratio()
    )
    return None if None in (above, below) else Fraction(above, below) ** exponent.numerator


UNARY = {
    "factorial": lambda n: Fraction(factorial(int(n))) if n in range(21) else None,
    "root": lambda n: power(n, Fraction(1, 2)),
    "minus": lambda n: -n,
}


def fewest(hand, base, extras):
    """For each value, the fewest cards that make it, and then the fewest uses."""
    ordered = base.startswith("ordered")

    def offer(table, value, uses):
        is_legal = (
            value is not None
            and max(abs(value.numerator), value.denominator) <= BOUND
            and brute_force.is_legal_result(value, base)
        )
        if is_legal and uses < table.get(value, 999):
            table[value] = uses
            return True
        return False

    @cache
    def values(cards):
        table = {Fraction(cards[0]): 0} if len(cards) == 1 else {}
        orders = {cards} if ordered else set(permutations(cards))
        for order in orders:
            if "join" in extras and len(order) > 1 and order[0] and set(order) <= {*range(10)}:
                offer(table, Fraction("".join(map(str, order))), 1)
        keep = tuple if ordered else lambda some: tuple(sorted(some))
        cuts = {
            (keep(each[:cut]), keep(each[cut:])) for each in orders for cut in range(1, len(cards))
        }
        for left, right in cuts:
            for (a, on_left), (b, on_right) in product(values(left).items(), values(right).items()):
                results = a + b, a - b, a * b, a / b if b else None
                for name, result in zip(brute_force.SKILLS, results, strict=False):
                    if f"no-{name}" not in base:
                        offer(table, result, on_left + on_right)
                if "power" in extras:
                    offer(table, power(a, b), on_left + on_right + 1)
        waiting = list(table)
        for value in waiting:
            for name in UNARY.keys() & extras:
                if offer(table, result := UNARY[name](value), table[value] + 1):
                    waiting.append(result)
        return table

    best = {}
    for size in range(1, len(hand) + 1) if "countdown" in base else [len(hand)]:
        for cards in combinations(hand if ordered else sorted(hand), size):
            for value, uses in values(cards).items():
                best[value] = min(best.get(value, (9, 0)), (size, uses))
    return best
