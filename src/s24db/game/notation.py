"""Parses plain arithmetic into a tree. `judge.transcript` reduces what people write to it.

Besides numbers, brackets and the signs of the operators, it has FRACTION before two operands, and
the marks ILLEGAL and JUNK for what cannot be part of a solution. Whether a variant allows an
operator is for the judge to say.
"""

import re
from functools import lru_cache

from s24db.game.operators import AFTER, BEFORE, BETWEEN, DECIMAL, OPERATORS
from s24db.game.scales import Reason
from s24db.game.trees import BRACKETED_CARD, CARD_MARK, Numeral, Tree, applied, join, leaf
from s24db.game.values import ORDINARY

MAX_LENGTH = 1000
MAX_DEPTH = 50
FRACTION, ILLEGAL, JUNK = "F", "%", "?"
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_END = "$"
_SIGNED = [operator for operator in OPERATORS.values() if operator.sign not in ("", DECIMAL.sign)]
_BEFORE_OPERAND = {operator.sign: operator for operator in _SIGNED if operator.place == BEFORE}
_AFTER_OPERAND = {operator.sign: operator for operator in _SIGNED if operator.place != BEFORE}
_NUMERAL = r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"
_TOKEN = re.compile("|".join([_NUMERAL, *(re.escape(each.sign) for each in _SIGNED), r"\S"]))
# A minus, also before a LaTeX fraction, or the stroke after another numeral.
_BEFORE = re.compile(rf"(-\s*+(?:{FRACTION}\s*+\{{\s*+)?|(?<=[0-9])\s*+/\s*+)?(?:{_NUMERAL})")
_DIGITS = re.compile("([0-9]+)")


class NotationError(Exception):
    """Text that is no expression; `reason` is the verdict on it."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason: Reason = reason


def unreadable(message: str) -> NotationError:
    return NotationError("unreadable", message)


def parse(text: str, left_to_right: bool = False, spelled: bool = False) -> Tree:
    """The tree of an expression. With `left_to_right`, one without brackets has no precedence.

    With `spelled`, cards may be negative or fractions, so each leaf keeps its spelling.
    """
    if len(text) > MAX_LENGTH:
        raise unreadable(f"the expression is longer than {MAX_LENGTH:,} characters")
    if spelled or "." in text:
        return _Parser(text, left_to_right, spelled).whole()
    if text.isdecimal():  # As most results are.
        return leaf(int(text))
    # Answers differ mostly in their numbers, so the outline of each text is read only once.
    pieces = _DIGITS.split(text)
    numbers = pieces[1::2]
    trees: list[Tree] = []
    for mark in _reversed_outline("0".join(pieces[::2]), left_to_right):
        if mark == CARD_MARK:
            trees.append(leaf(int(numbers.pop())))
        elif OPERATORS[mark].place == BETWEEN:
            trees.append(join(mark, trees.pop(), trees.pop()))
        else:
            trees.append(applied(mark, trees.pop()))
    return trees[0]


@lru_cache(maxsize=1024)
def _reversed_outline(blanked: str, left_to_right: bool) -> str:
    return _Parser(blanked, left_to_right).whole().outline[::-1]


class _Parser:
    """Precedence climbing. All that recurses counts towards MAX_DEPTH."""

    def __init__(self, text: str, left_to_right: bool, spelled: bool = False) -> None:
        if JUNK not in text and (ILLEGAL in text or "//" in text or "!!" in text):
            raise NotationError("illegal_operator", "that uses an operator that no variant has")
        self._tokens = [_END, *reversed(_TOKEN.findall(text))]  # The next one is last.
        self._befores = [before.strip()[:1] for before in reversed(_BEFORE.findall(text))]
        grouping = re.sub(BRACKETED_CARD, "", text) if spelled else text
        self._is_sequence = left_to_right and not any(
            mark in grouping for mark in (*CLOSERS, FRACTION)
        )

    def whole(self, closer: str = _END, depth: int = 0) -> Tree:
        tree = self._expression(0, depth)
        if (found := self._tokens.pop()) == closer:
            return tree
        if found in ")]}$":
            raise unreadable("the brackets do not match")
        raise unreadable("an operator is missing, or a sign is not arithmetic")

    def _expression(self, least_binding: int, depth: int) -> Tree:
        tokens, tree = self._tokens, self._operand(depth)
        while True:
            if tokens[-1] in CLOSERS or (tokens[-1] in _BEFORE_OPERAND and tokens[-1] != "-"):
                tokens.append("*")  # `4(1+2+3)`. Not `2\frac{1}{2}`, which may be a mixed number.
            if (operator := _AFTER_OPERAND.get(tokens[-1])) is None:
                return tree
            binding = 1 if self._is_sequence and operator.symbol in ORDINARY else operator.binding
            if binding < least_binding:
                return tree
            tokens.pop()
            if operator.place == AFTER:
                tree, depth = applied(operator.symbol, tree), _deeper(depth)
            elif operator.bare[0] > operator.binding:  # It groups to the right, as 2^3^2 does.
                tree = join(operator.symbol, tree, self._expression(binding, _deeper(depth)))
            else:
                tree = join(operator.symbol, tree, self._expression(binding + 1, depth))

    def _operand(self, depth: int, in_fraction: bool = False) -> Tree:
        token = self._tokens.pop()
        if token[-1].isdecimal():
            whole, _, decimals = token.partition(".")
            decimals = decimals.rstrip("0")
            digits = Numeral(int(whole + decimals or "0"), self._befores.pop())
            return join(DECIMAL.symbol, digits, leaf(10 ** len(decimals))) if decimals else digits
        if operator := _BEFORE_OPERAND.get(token):
            return applied(operator.symbol, self._expression(operator.binding + 1, _deeper(depth)))
        if token == FRACTION and not in_fraction:  # A fraction and its braces are one level.
            return join("/", self._operand(depth, True), self._operand(depth, True))
        if token == "+":
            raise NotationError("illegal_operator", "a + may only stand between two numbers")
        if token not in CLOSERS:
            raise unreadable("a number is missing")
        tree = self.whole(CLOSERS[token], _deeper(depth))
        if not in_fraction and (self._tokens[-1][-1].isdecimal() or self._tokens[-1] == FRACTION):
            self._tokens.append("*")  # `(1+2+3)4`
        return tree


def _deeper(depth: int) -> int:
    if depth == MAX_DEPTH:
        raise unreadable(f"the expression is more than {MAX_DEPTH} levels deep")
    return depth + 1
