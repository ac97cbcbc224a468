"""Parses plain arithmetic into a tree. `transcribe` reduces what people write to this notation.

Besides numbers, brackets and + - * /, it has FRACTION before two operands, and the marks
ILLEGAL and JUNK for what cannot be part of a solution.
"""

import re
from functools import lru_cache

from s24db.game.trees import CARD_MARK, PRECEDENCE, Tree, join, leaf

MAX_LENGTH = 1000
MAX_DEPTH = 50
FRACTION, ILLEGAL, JUNK = "F", "^", "?"
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+|\*\*+|//|\S")
_DIGITS = re.compile("([0-9]+)")
_END = "$"
_STARTS_OPERAND = "0123456789.([{" + FRACTION
_NO_PRECEDENCE = dict.fromkeys("+-*/", 1)
_ILLEGAL_MESSAGE = "only + - * / may be used, each between two numbers"


class NotationError(Exception):
    """Text that is no legal expression over whole numbers; `reason` is the verdict on it."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def unreadable(message: str) -> NotationError:
    return NotationError("unreadable", message)


def parse(text: str, left_to_right: bool = False) -> Tree:
    """The tree of an expression. With `left_to_right`, one without brackets has no precedence."""
    if len(text) > MAX_LENGTH:
        raise unreadable(f"the expression is longer than {MAX_LENGTH:,} characters")
    if "." in text:
        return _parse(text, left_to_right)
    # Answers differ mostly in their numbers, so the outline of each text is read only once.
    pieces = _DIGITS.split(text)
    numbers = pieces[1::2]
    trees: list[Tree] = []
    for mark in _reversed_outline("0".join(pieces[::2]), left_to_right):
        trees.append(
            leaf(int(numbers.pop())) if mark == CARD_MARK else join(mark, trees.pop(), trees.pop())
        )
    return trees[0]


@lru_cache(maxsize=1024)
def _reversed_outline(blanked: str, left_to_right: bool) -> str:
    return _parse(blanked, left_to_right).outline[::-1]


def _parse(text: str, left_to_right: bool) -> Tree:
    is_sequence = left_to_right and not any(mark in text for mark in (*CLOSERS, FRACTION))
    parser = _Parser(text, _NO_PRECEDENCE if is_sequence else PRECEDENCE)
    tree = parser.expression(_END, 0)
    # These wait until the end, because text that cannot be read is the earlier reason.
    if parser.illegal:
        raise NotationError("illegal_operator", parser.illegal)
    if parser.decimal:
        raise NotationError("wrong_cards", f"{parser.decimal} is not one of the cards")
    return tree


def _is_illegal(token: str) -> bool:
    return token in (ILLEGAL, "//") or token.startswith("**")


class _Parser:
    """Operator precedence parsing; only brackets and fractions recurse, and they have a limit."""

    def __init__(self, text: str, precedence: dict[str, int]) -> None:
        self.tokens = [_END, *reversed(_TOKEN.findall(text))]  # The next one is last.
        self.precedence = precedence
        self.illegal = ""
        self.decimal = ""

    def expression(self, closer: str, depth: int) -> Tree:
        tokens, precedence = self.tokens, self.precedence
        waiting: list[tuple[Tree, str]] = []
        tree = self.operand(depth)
        while True:
            operator = tokens.pop() if tokens[-1] in precedence else self.unusual_operator()
            while waiting and (not operator or precedence[waiting[-1][1]] >= precedence[operator]):
                left, earlier = waiting.pop()
                tree = join(earlier, left, tree)
            if not operator:
                break
            waiting.append((tree, operator))
            tree = self.operand(depth)
        found = tokens.pop()
        if found == closer:
            return tree
        if found in ")]}$":
            raise unreadable("the brackets do not match")
        raise unreadable("an operator is missing, or a sign is not arithmetic")

    def unusual_operator(self) -> str:
        """The operator that the next tokens imply, or "" at the end of an expression."""
        tokens = self.tokens
        if tokens[-1] in CLOSERS:
            return "*"
        if not _is_illegal(tokens[-1]):
            return ""
        self.illegal = _ILLEGAL_MESSAGE
        while _is_illegal(tokens[-1]):
            tokens.pop()
        if tokens[-1] in self.precedence:
            return tokens.pop()
        return "*" if tokens[-1][0] in _STARTS_OPERAND else ""

    def operand(self, depth: int, in_fraction: bool = False) -> Tree:
        tokens = self.tokens
        token = tokens.pop()
        if token.isdecimal():
            return leaf(int(token))
        while token in ("-", "+", ILLEGAL):
            sign = f"a sign such as {token} may only stand between two numbers"
            self.illegal = _ILLEGAL_MESSAGE if token == ILLEGAL else sign
            token = tokens.pop()
        if token[-1].isdecimal():
            whole, _, fraction = token.partition(".")
            if fraction.strip("0"):
                self.decimal = token
            return leaf(int(whole or "0"))
        if token not in CLOSERS and token != FRACTION:
            raise unreadable("a number is missing")
        # A fraction and its braces are one level.
        if token == FRACTION and not in_fraction:
            tree = join("/", self.operand(depth, True), self.operand(depth, True))
        elif token == FRACTION:
            raise unreadable("a fraction needs braces around its parts")
        elif depth == MAX_DEPTH:
            raise unreadable(f"the brackets are more than {MAX_DEPTH} deep")
        else:
            tree = self.expression(CLOSERS[token], depth + 1)
        if not in_fraction and token != FRACTION and tokens[-1][0] in _STARTS_OPERAND:
            tokens.append("*")  # `(1+2+3)4`. Not `2\frac{1}{2}`, which may be a mixed number.
        return tree
