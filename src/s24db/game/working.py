"""The steps of a listed solution, worked out from its text.

Millions of solutions have only a few hundred shapes, and the same small steps come up again and
again. So each shape is parsed once, and each step is written once.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from s24db.game.cards import Hand
from s24db.game.notation import parse
from s24db.game.numerals import solution_tree
from s24db.game.operators import OPERATORS
from s24db.game.trees import CARD_MARK, Tree, working_line
from s24db.game.values import Value

_CARD = re.compile("([0-9]+)")
_SIGNED_CARD = re.compile(r"(\(-[0-9]+\)|[0-9]+)")
_OPERAND_COUNT = {symbol: len(operator.bare) for symbol, operator in OPERATORS.items()}


class Step(NamedTuple):
    operator: str
    operands: tuple[Value, ...]
    result: Value
    line: str  # Such as `8 / 3 = 8/3`.

    @property
    def is_whole(self) -> bool:
        """Whether it gives neither a fraction nor a negative number."""
        return self.result[0] >= 0 and self.result[1] == 1


def working_of(expression: str, hand: Hand | None) -> list[Step]:
    """The steps in the order in which a person takes them. A natural hand need not be given."""
    order, cards = _order_and_cards(expression, hand)
    unused = iter(cards)
    numbers: list[Value] = []
    working = []
    for mark in order:
        if mark == CARD_MARK:
            numbers.append(next(unused).as_integer_ratio())
            continue
        last = numbers.pop()
        step = _step(mark, numbers.pop(), last) if _OPERAND_COUNT[mark] == 2 else _step(mark, last)
        numbers.append(step.result)
        working.append(step)
    return working


def _order_and_cards(expression: str, hand: Hand | None) -> tuple[str, Hand]:
    if hand is None:
        pieces = _CARD.split(expression)
        cards = tuple(map(int, pieces[1::2]))
    else:
        pieces = _SIGNED_CARD.split(expression)
        cards = tuple(int(each.strip("()")) for each in pieces[1::2])
    # The digits are not the cards in `.5`, nor where `(1/2)` is a card or `(-3)` is a step.
    if "." in expression or (hand is not None and sorted(cards) != sorted(hand)):
        tree = solution_tree(expression, hand)
        return _order_of(tree), tree.cards
    return _order_of_shape("0".join(pieces[::2])), cards


@lru_cache(maxsize=1 << 14)
def _order_of_shape(blanked: str) -> str:
    return _order_of(parse(blanked))


def _order_of(tree: Tree) -> str:
    """Each operator after its operands: `xx+x*` for `(1+2)*3`."""
    return "".join(map(_order_of, tree.operands)) + (tree.operator or CARD_MARK)


@lru_cache(maxsize=1 << 15)
def _step(operator: str, *operands: Value) -> Step:
    result = OPERATORS[operator].result(*operands)
    if result is None:
        raise ArithmeticError("a listed solution has an illegal step")
    return Step(operator, operands, result, working_line(operator, operands, result))
