"""Every operator as one record.

Trees, the writer, the parser, the judge, the steps and `solving.extras` know an operator only by
its record. So a new extra is a record here, and its sentence in each language.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import factorial, log2

from s24db.game.values import Value, calculate

BETWEEN, BEFORE, AFTER, AMONG_CARDS = "between", "before", "after", "among cards"
TIGHTEST = 9  # How a card binds.
# The bound on a numerator and a denominator, which makes the search with extras finite.
BOUND_EXPONENT = 18
BOUND: int = 10**BOUND_EXPONENT
MOST_DIGITS = 1000
TOO_LARGE = 10**MOST_DIGITS, 1  # Stands for any result that is not worth working out.


@dataclass(eq=False)
class Operator:
    symbol: str  # One character, which names it in a tree.
    place: str  # Where its sign stands: BETWEEN two operands, or BEFORE or AFTER one.
    sign: str
    binding: int
    bare: tuple[int, ...]  # For each operand, how tightly it must bind to go without brackets.
    result: Callable[..., Value | None]  # None where the step is illegal.
    school: str = ""  # Its sign on a worksheet.
    spellings: str = ""  # How people write it, with spaces between; + - * and / go without saying.
    extra: str = ""  # The name of the extra that allows it.
    ban: str = ""  # The name of the ban that forbids it.
    sentence: str = ""  # What a player is told of that extra or ban.
    rule: str = ""  # What an illegal step is told.
    # With one operand: all numbers that may give a result.
    sources: Callable[[Value], Iterable[Value]] = lambda _: ()


@lru_cache(maxsize=1 << 14)
def _root(number: int, degree: int) -> int | None:
    if number < 2:
        return number
    if degree >= number.bit_length():  # The root lies between 1 and 2.
        return None
    # Newton's method in whole numbers, from a guess that is a little too high.
    shift = max(number.bit_length() // degree - 40, 0)
    root = (int(2 ** (log2(number) / degree - shift) * 1.000001) + 1) << shift
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    return root if root**degree == number else None


def _power(base: Value, exponent: Value) -> Value | None:
    (above, below), (times, degree) = base, exponent
    if degree > 1:
        if (
            above < 0
            or (top := _root(above, degree)) is None
            or not (bottom := _root(below, degree))
        ):
            return None
        above, below = top, bottom
    if times <= 0:
        if above == 0:
            return None
        above, below, times = (below, above, -times) if above > 0 else (-below, -above, -times)
    if not (bits := (abs(above) | below).bit_length() - 1):  # It is 0, 1 or -1.
        return above ** (2 - times % 2), 1
    return TOO_LARGE if bits * times > 4 * MOST_DIGITS else (above**times, below**times)


def _factorial(number: Value) -> Value | None:
    if number[1] > 1 or number[0] < 0:
        return None
    return TOO_LARGE if number[0] > MOST_DIGITS // 2 else (factorial(number[0]), 1)


def _negated(number: Value) -> Value:
    return -number[0], number[1]


def _joined(*cards: object) -> Value | None:
    digits = "".join(map(str, cards))
    return (int(digits), 1) if cards[0] and len(digits) == len(cards) else None


def _ordinary(sign: str, name: str, binding: int, school: str, spellings: str) -> Operator:
    def result(left: Value, right: Value) -> Value | None:
        return calculate(sign, left, right) if right[0] or sign != "/" else None

    bare, spellings = (binding, binding + 1), f"{school} {spellings}".removeprefix("+")
    ban, sentence = f"no-{name}", f"You may not use {name} ({school})."
    return Operator(
        sign, BETWEEN, sign, binding, bare, result, school, spellings, ban=ban, sentence=sentence
    )


_FACTORIALS = {(factorial(n), 1): [(n, 1)] for n in range(2, 21)} | {(1, 1): [(0, 1)]}
# How the parser holds 4.8, as 48 and 10. It can state a result, but is never part of a solution.
DECIMAL = Operator(".", BETWEEN, ".", TIGHTEST, (0, 0), partial(calculate, "/"), school=".")
# fmt: off
_RECORDS = (
    _ordinary("+", "addition", 1, "+", "➕ plus 加"),
    _ordinary("-", "subtraction", 1, "−", "– — ‐ ‑ ‒ ➖ minus 减"),
    _ordinary(
        "*", "multiplication", 2, "×",
        r"✕ ✖ ⨯ · ⋅ ∙ • ・ ∗ times multipliedby 乘 乘以 \times \cdot \ast",
    ),
    _ordinary("/", "division", 2, "÷", r"∕ ⁄ ➗ dividedby 除以 \div"),
    Operator(
        "^", BETWEEN, "^", 4, (6, 6), _power, school="^", spellings="^", extra="power",
        sentence="You may raise one number to the power of another, as in 5² = 25.",
        rule="a power must be rational, a negative base needs a whole exponent, "
        "and zero needs a positive one",
    ),
    Operator(
        "!", AFTER, "!", 5, (6,), _factorial, school="!", spellings="!", extra="factorial",
        sentence="You may take factorials, as in 4! = 4 × 3 × 2 × 1.",
        rule="a factorial needs a whole number, 0 or more",
        sources=lambda result: _FACTORIALS.get(result, ()),
    ),
    Operator(
        "√", BEFORE, "sqrt", 6, (TIGHTEST + 1,), lambda number: _power(number, (1, 2)),
        spellings=r"sqrt √ \sqrt", school="√", extra="root",
        sentence="You may take square roots that come out exactly, as in √9 = 3.",
        rule="a square root must be rational",
        sources=lambda result: [(result[0] ** 2, result[1] ** 2)] * (result[0] >= 0),
    ),
    Operator(
        "&", AMONG_CARDS, "", TIGHTEST, (), _joined, extra="join",
        sentence="You may join cards of one digit into a number, as 4 and 4 make 44.",
    ),
    Operator(
        "~", BEFORE, "-", 3, (4,), _negated, school="−", extra="minus",
        sentence="You may put a minus sign before any number, as in −1 + 2.",
        sources=lambda result: [_negated(result)],
    ),
    DECIMAL,
)
# fmt: on
OPERATORS = {operator.symbol: operator for operator in _RECORDS}
BANS = {operator.ban: operator for operator in _RECORDS if operator.ban}
THE_FOUR = frozenset(BANS.values())
EXTRAS = {operator.extra: operator for operator in _RECORDS if operator.extra}
JOIN = EXTRAS["join"]
