"""Expression trees, their fixed order, and how they are written."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from s24db.game.cards import Card, Hand
from s24db.game.operators import BEFORE, BETWEEN, OPERATORS, TIGHTEST, TOO_LARGE
from s24db.game.values import COMMUTATIVE, ORDINARY, Value, is_by_one, value_text

PRECEDENCE = {symbol: operator.binding for symbol, operator in OPERATORS.items()} | {"": TIGHTEST}
CARD_MARK = "x"  # Sorts after the operators, so the longer operand of a step comes first.
BRACKETED_CARD = r"\( *[-−]? *[0-9.]+(?:/[0-9]+)? *\)"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(slots=True, eq=False)
class Tree:
    """An expression. Trees compare by identity; equal expressions have an equal `order`."""

    operator: str  # Its symbol, and empty for a card.
    operands: tuple["Tree", ...]
    wrapped: tuple[bool, ...]  # Whether each operand is written in brackets.
    brackets: int  # The pairs that its text needs.
    outline: str  # Prefix notation with the cards blanked: `*+xxx`.
    cards: Hand  # In reading order.

    @property
    def order(self) -> tuple[int, str, Hand]:
        """The fixed tie-break: fewest brackets, then the outline, then the cards."""
        return self.brackets, self.outline, self.cards


class Numeral(Tree):
    """A leaf that keeps its spelling. `before` is a `-` or a `/` that may be part of its card."""

    __slots__ = ("before",)

    def __init__(self, card: Card, before: str) -> None:
        super().__init__("", (), (), 0, CARD_MARK, (card,))
        self.before = before


@lru_cache(maxsize=256)
def leaf(card: Card) -> Tree:
    """The tree of one card."""
    return Tree("", (), (), 0, CARD_MARK, (card,))


def join(operator: str, left: Tree, right: Tree) -> Tree:
    """The tree `left operator right`."""
    bare = OPERATORS[operator].bare
    wrapped = PRECEDENCE[left.operator] < bare[0], PRECEDENCE[right.operator] < bare[1]
    brackets = left.brackets + right.brackets + wrapped[0] + wrapped[1]
    outline = operator + left.outline + right.outline
    return Tree(operator, (left, right), wrapped, brackets, outline, left.cards + right.cards)


def applied(operator: str, *operands: Tree) -> Tree:
    """The tree of an operator with one operand or two."""
    if len(operands) == 2:
        return join(operator, *operands)
    (only,) = operands
    wrapped = PRECEDENCE[only.operator] < OPERATORS[operator].bare[0]
    return Tree(
        operator, operands, (wrapped,), only.brackets + wrapped, operator + only.outline, only.cards
    )


def join_tidily(operator: str, left: Tree, right: Tree) -> Tree:
    """Like `join`, but swaps the operands of + and * where that comes earlier in the order."""
    tree = join(operator, left, right)
    if operator not in COMMUTATIVE:
        return tree
    swapped = join(operator, right, left)
    return swapped if swapped.order < tree.order else tree


def card_text(card: Card) -> str:
    """In brackets if it is negative or a fraction, so that any calculator reads it right."""
    text = str(card)
    return text if text.isdecimal() else f"({text})"


def write(tree: Tree) -> str:
    """The tree in ordinary notation, with only the brackets it needs."""
    # A loop down the left side, where an answer such as 1+1+1+... can be hundreds deep.
    above = []
    while tree.operator:
        above.append(tree)
        tree = tree.operands[0]
    text = card_text(tree.cards[0])
    for step in reversed(above):
        operator = OPERATORS[step.operator]
        if step.wrapped[0] and (step.operands[0].operator or text[0] != "("):
            text = f"({text})"
        if operator.place == BETWEEN:
            right = step.operands[1]
            other = write(right) if right.operator else card_text(right.cards[0])
            text += operator.sign + (f"({other})" if step.wrapped[1] or other[0] == "-" else other)
        else:
            text = operator.sign + text if operator.place == BEFORE else text + operator.sign
    return text


def without_grouping(text: str) -> str:
    """An expression as a sequence. The brackets of a card stay."""
    return re.sub(f"({BRACKETED_CARD})|[()]", lambda match: match[1] or "", text)


def evaluate(tree: Tree) -> Value:
    """The exact value. Raises an ArithmeticError."""
    above = []  # A loop down the left side, as in `write`.
    while tree.operator:
        above.append(tree)
        tree = tree.operands[0]
    value = tree.cards[0].as_integer_ratio()
    for step in reversed(above):
        operator, right = OPERATORS[step.operator], step.operands[-1]
        if len(step.operands) == 1:
            result = operator.result(value)
        else:
            result = operator.result(
                value, evaluate(right) if right.operator else right.cards[0].as_integer_ratio()
            )
        if result is None:
            raise ArithmeticError(operator.rule) if operator.rule else ZeroDivisionError
        if abs(result[0]) >= TOO_LARGE[0] or result[1] >= TOO_LARGE[0]:
            raise OverflowError
        value = result
    return value


def steps(tree: Tree) -> Iterator[Tree]:
    """The subtrees that are steps, in the order in which a person works them out."""
    for operand in tree.operands:
        yield from steps(operand)
    if tree.operator:
        yield tree


def first_step(tree: Tree) -> Tree | None:
    """The earliest step on cards alone that does not multiply or divide by 1, if there is one."""
    ready = [step for step in steps(tree) if not any(each.operator for each in step.operands)]
    return min(ready, key=_is_by_one, default=None)


def _is_by_one(step: Tree) -> bool:
    return is_by_one(step.operator, evaluate(step.operands[0]), evaluate(step.operands[-1]))


def regroupings(tree: Tree) -> int:
    """How many brackets only regroup a sum or a product, as in `6+6+(6+6)` and `8-(2-1)`."""
    if not tree.operator:
        return 0
    left, right = tree.operands
    regroups = PRECEDENCE[right.operator] == PRECEDENCE[tree.operator]
    return regroups + regroupings(left) + regroupings(right)


def has_whole_steps(tree: Tree) -> bool:
    """Whether no step gives a fraction or a negative number."""
    return all(above >= 0 and below == 1 for above, below in map(evaluate, steps(tree)))


def plain_power(base: str, exponent: str) -> str:
    """`5²`, but `2^(1/2)`, as plain text can raise only digits."""
    return base + exponent.translate(_RAISED) if exponent.isdecimal() else f"{base}^{exponent}"


PowerWriter = Callable[[str, str], str]
"""Writes a power, given the texts of its base and its exponent."""


def step_text(step: Tree, power: PowerWriter = plain_power) -> str:
    """The last step of a tree as a line of working: `8 / (1/3) = 24`, `5² = 25`."""
    return working_line(step.operator, [*map(evaluate, step.operands)], evaluate(step), power)


def working_line(
    symbol: str, operands: Sequence[Value], result: Value, power: PowerWriter = plain_power
) -> str:
    texts = [str(a) if b == 1 and a >= 0 else f"({value_text((a, b))})" for a, b in operands]
    if OPERATORS[symbol].sign == "-" and len(texts) == 1:  # Or the line would say -5 = -5.
        texts = [f"({value_text(operands[0])})"]
    if symbol in ORDINARY:
        return f"{f' {symbol} '.join(texts)} = {value_text(result)}"
    return f"{_in_school_signs(symbol, texts, power)} = {value_text(result)}"


def with_school_signs(line: str) -> str:
    """`8 ÷ 3 = 8/3`. In a line of working, only operators have spaces around them."""
    return line.replace(" * ", " × ").replace(" / ", " ÷ ")


def school_text(tree: Tree, power: PowerWriter = plain_power) -> str:
    """The tree as a school writes it: `(5² − √9) × 4!`."""
    if not tree.operator:
        return card_text(tree.cards[0]).replace("-", "−")
    texts: list[str] = []
    for operand, is_wrapped in zip(tree.operands, tree.wrapped, strict=True):
        text = school_text(operand, power)
        needs_brackets = (is_wrapped and operand.operator) or (texts and text.startswith("−"))
        texts.append(f"({text})" if needs_brackets else text)
    return _in_school_signs(tree.operator, texts, power)


def _in_school_signs(symbol: str, texts: list[str], power: PowerWriter) -> str:
    operator = OPERATORS[symbol]
    if operator.place == BEFORE:
        return operator.school + texts[0]
    if operator.place != BETWEEN:
        return texts[0] + operator.school
    return power(*texts) if symbol == "^" else f" {operator.school} ".join(texts)
