"""Every operator as one record, which trees, the writer, the parser and the judge all read."""

from collections.abc import Callable
from functools import partial
from math import factorial

from s24db.game.values import Value, calculate

BETWEEN, BEFORE, AFTER = "between", "before", "after"
TIGHTEST = 9  # How a card binds.
MOST_DIGITS = 1000
LARGEST = 10**MOST_DIGITS


class NoResultError(ArithmeticError):
    """A step that has no rational result. The message is the rule that it breaks."""


class Operator:
    def __init__(
        self,
        symbol: str,
        place: str,
        sign: str,
        binding: int,
        bare: tuple[int, ...],
        result: Callable[..., Value],
        spellings: str = "",
    ) -> None:
        self.symbol = symbol  # One character, which names it in a tree.
        self.place = place  # Where its sign stands: BETWEEN two operands, or BEFORE or AFTER one.
        self.sign = sign
        self.binding = binding
        self.bare = bare  # For each operand, how tightly it must bind to go without brackets.
        self.result = result  # Raises an ArithmeticError; OverflowError rather than pass LARGEST.
        self.spellings = spellings.split()  # How people write it; + - * and / go without saying.


def _root(number: int, degree: int) -> int:
    if number < 2 or degree == 1:
        return number
    if degree < number.bit_length():  # Or the root lies between 1 and 2.
        root = 1 << -(-number.bit_length() // degree)
        while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
            root = lower
        if root**degree == number:
            return root
    raise NoResultError("a power or a root must be rational")


def _power(base: Value, exponent: Value) -> Value:
    (above, below), (times, degree) = base, exponent
    if (above < 0 and degree > 1) or (above == 0 and times <= 0):
        raise NoResultError("a negative base needs a whole exponent, and zero a positive one")
    above, below = _root(above, degree), _root(below, degree)
    if (max(abs(above), below).bit_length() - 1) * abs(times) > LARGEST.bit_length():
        raise OverflowError
    if below == 1 and abs(above) <= 1:
        times = 2 - times % 2  # Only its parity counts, and it may have a thousand digits.
    if times < 0:
        above, below = (below, above) if above > 0 else (-below, -above)
    return above ** abs(times), below ** abs(times)


def _factorial(number: Value) -> Value:
    if number[1] > 1 or number[0] < 0:
        raise NoResultError("a factorial needs a whole number, 0 or more")
    if number[0] > MOST_DIGITS // 2:
        raise OverflowError
    return factorial(number[0]), 1


def _ordinary(sign: str, binding: int, spellings: str) -> Operator:
    return Operator(
        sign, BETWEEN, sign, binding, (binding, binding + 1), partial(calculate, sign), spellings
    )


MINUS = Operator("~", BEFORE, "-", 3, (4,), lambda number: (-number[0], number[1]))
# How the parser holds 4.8, as 48 and 10. It can state a result, but is never part of a solution.
DECIMAL = Operator(".", BETWEEN, ".", TIGHTEST, (0, 0), partial(calculate, "/"))
OPERATORS = {
    operator.symbol: operator
    for operator in (
        _ordinary("+", 1, "➕ plus 加"),
        _ordinary("-", 1, "− – — ‐ ‑ ‒ ➖ minus 减"),
        _ordinary("*", 2, r"× ✕ ✖ ⨯ · ⋅ ∙ • ・ ∗ times multipliedby 乘 乘以 \times \cdot \ast \*"),
        _ordinary("/", 2, r"÷ ∕ ⁄ ➗ dividedby 除以 \div"),
        Operator("^", BETWEEN, "^", 4, (6, 6), _power, "^"),
        Operator("!", AFTER, "!", 5, (6,), _factorial, "!"),
        Operator(
            "√", BEFORE, "sqrt", 6, (TIGHTEST + 1,), lambda n: _power(n, (1, 2)), r"sqrt √ \sqrt"
        ),
        MINUS,
        DECIMAL,
    )
}
