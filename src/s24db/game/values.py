"""Exact rational values as integer pairs, which are several times faster than `Fraction`."""

from math import gcd

Value = tuple[int, int]
"""A numerator and a positive denominator, in lowest terms."""

ORDINARY = "+-*/"  # The operators that need no extra, and all that the faster searches know.
COMMUTATIVE = "+*"
# The six ways to join a and b: the operator, and whether b stands on the left.
JOINS = (("+", False), ("*", False), ("-", False), ("/", False), ("-", True), ("/", True))


def calculate(operator: str, left: Value, right: Value) -> Value:
    """The result of an ordinary step. Raises ZeroDivisionError."""
    (a, b), (c, d) = left, right
    if operator == "+":
        numerator, denominator = a * d + c * b, b * d
    elif operator == "-":
        numerator, denominator = a * d - c * b, b * d
    elif operator == "*":
        numerator, denominator = a * c, b * d
    elif operator != "/":
        raise ValueError(f"{operator!r} is not one of {ORDINARY}")
    elif c == 0:
        raise ZeroDivisionError
    else:
        numerator, denominator = (a * d, b * c) if c > 0 else (-a * d, -b * c)
    if denominator == 1:
        return numerator, 1
    common = gcd(numerator, denominator)
    return numerator // common, denominator // common


def join_exactly(left: Value, right: Value) -> tuple[Value | None, ...]:
    """The results of JOINS; None for a division by zero."""
    (a, b), (c, d) = left, right
    ad, bc, bd = a * d, b * c, b * d
    if bd == 1:
        total, times, difference = (a + c, 1), (a * c, 1), (a - c, 1)
    else:
        common = gcd(ad + bc, bd)
        total = (ad + bc) // common, bd // common
        common = gcd(a * c, bd)
        times = a * c // common, bd // common
        common = gcd(ad - bc, bd)
        difference = (ad - bc) // common, bd // common
    common = gcd(ad, bc) or 1
    above, below = ad // common, bc // common
    return (
        total,
        times,
        difference,
        (above, below) if below > 0 else (-above, -below) if below else None,
        (-difference[0], difference[1]),
        (below, above) if above > 0 else (-below, -above) if above else None,
    )


def is_by_one(operator: str, left: Value, right: Value) -> bool:
    """Whether a step multiplies or divides by 1, which is no help as a hint."""
    return (operator in ("*", "/") and right == (1, 1)) or (operator == "*" and left == (1, 1))


def value_text(value: Value) -> str:
    """`24`, `-3` or `8/3`."""
    numerator, denominator = value
    return str(numerator) if denominator == 1 else f"{numerator}/{denominator}"
