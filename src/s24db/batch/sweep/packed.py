"""Expressions as columns of integers, so that they are joined and written many at a time."""

from functools import cache

import numpy as np

from s24db.batch.kernel.arrays import Array
from s24db.batch.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.batch.kernel.text import side_by_side
from s24db.game.decks import MAX_DECK_CARD
from s24db.game.trees import CARD_MARK, PRECEDENCE, Tree, join, leaf, write
from s24db.game.values import ORDINARY

VALUE, OUTLINE, CARDS, FIRST_TERM = range(4)
"""The rows of an array of packed expressions. FIRST_TERM is the value with which a sum begins."""
# An outline is postfix notation in octal digits. The cards have ten bits each, the first lowest.
SYMBOLS = ORDINARY + CARD_MARK  # The operators have the kernel's codes.
CARD = SYMBOLS.index(CARD_MARK)
_DIGIT_BITS, _CARD_BITS = 3, 10
_BINDING = np.array([PRECEDENCE.get(symbol, PRECEDENCE[""]) for symbol in SYMBOLS])
_CARD_NAMES = np.array([*map(str, range(MAX_DECK_CARD + 1)), ""], dtype=bytes)


def packed_card(card: int) -> Array:
    return np.array([[card], [CARD], [card], [card]])


def goes_second(operator: Array, left: Array, right: Array, big_part_first: bool) -> Array:
    """Where either order is allowed: whether the left operand is better written on the right."""
    binding, of_left, of_right = (
        _BINDING[each & 7] for each in (operator, left[OUTLINE], right[OUTLINE])
    )
    commutes = (operator == ADD) | (operator == MULTIPLY)
    spares_a_bracket = (of_right == binding) & (of_left != binding)
    second: Array = np.where(commutes, spares_a_bracket, left[VALUE] < right[VALUE])
    second ^= (operator == DIVIDE) & ((left[VALUE] == 0) | (right[VALUE] == 0))
    if big_part_first:
        second = np.where(operator == ADD, left[FIRST_TERM] < right[FIRST_TERM], second)
    return second


def joined(
    value: Array, operator: Array, left: Array, right: Array, left_size: Array, size: int
) -> Array:
    """`left operator right`, of `size` cards in all."""
    right_bits = _DIGIT_BITS * (2 * (size - left_size) - 1)
    outline = (left[OUTLINE] << right_bits | right[OUTLINE]) << _DIGIT_BITS | operator
    cards = left[CARDS] | right[CARDS] << _CARD_BITS * left_size
    is_sum = (operator == ADD) | (operator == SUBTRACT)
    return np.array([value, outline, cards, np.where(is_sum, left[FIRST_TERM], value)])


def written(packed: Array, hand_size: int, big_part_first: bool) -> Array:
    """[expression]: its expression and a newline, padded as `kernel.text` pads them."""
    outlines, of_column = np.unique(packed[OUTLINE], return_inverse=True)
    templates = [_template(each, big_part_first) for each in outlines.tolist()]
    # [outline, gap]: the signs before, between and after its cards.
    gaps = np.array(
        [each + [b""] * (hand_size + 1 - len(each)) for each in templates], dtype=bytes
    ).reshape(-1, hand_size + 1)
    size = np.array([len(each) - 1 for each in templates], dtype=np.intp)[of_column]
    columns = [gaps[:, 0].take(of_column)]
    for seat in range(hand_size):
        card = packed[CARDS] >> _CARD_BITS * seat & (1 << _CARD_BITS) - 1
        columns += [
            _CARD_NAMES.take(np.where(seat < size, card, -1)),
            gaps[:, seat + 1].take(of_column),
        ]
    return side_by_side(columns)


@cache
def _template(outline: int, adds_flatly: bool) -> list[bytes]:
    trees: list[Tree] = []
    for symbol in (SYMBOLS[int(digit)] for digit in f"{outline:o}"):
        if symbol == CARD_MARK:
            trees.append(leaf(0))
        else:
            right, left = trees.pop(), trees.pop()
            trees.append(
                _added(left, right) if symbol == "+" and adds_flatly else join(symbol, left, right)
            )
    return f"{write(trees[0])}\n".encode().split(b"0")


def _added(left: Tree, right: Tree) -> Tree:
    """`800+50-4`, and not `800+(50-4)`."""
    if right.operator not in ("+", "-"):
        return join("+", left, right)
    return join(right.operator, _added(left, right.operands[0]), right.operands[1])
