"""Exact rational values as integer pairs, which are several times faster than `Fraction`."""

from math import gcd

Value = tuple[int, int]
"""A numerator and a positive denominator, in lowest terms."""

ORDINARY = "+-*/"  # The operators that need no extra, and all that the faster searches know.
COMMUTATIVE = "+*"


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


def is_by_one(operator: str, left: Value, right: Value) -> bool:
    """Whether a step multiplies or divides by 1, which is no help as a hint."""
    return (operator in ("*", "/") and right == (1, 1)) or (operator == "*" and left == (1, 1))


def value_text(value: Value) -> str:
    """`24`, `-3` or `8/3`."""
    numerator, denominator = value
    return str(numerator) if denominator == 1 else f"{numerator}/{denominator}"
