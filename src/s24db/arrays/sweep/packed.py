"""Expressions as columns of integers, so that they are joined and written many at a time."""

from functools import cache
from typing import NamedTuple

import numpy as np

from s24db.arrays.groups import Array
from s24db.arrays.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.game.cards import MAX_CARDS
from s24db.game.decks import MAX_DECK_CARD
from s24db.game.trees import CARD_MARK, PRECEDENCE, Tree, join, leaf, write
from s24db.game.values import ORDINARY
from s24db.game.variants import Variant

ROWS = 5
VALUE, OUTLINE, CARDS, SIZE, FIRST_TERM = range(ROWS)
"""The rows of an array of packed expressions. FIRST_TERM is the value with which a sum begins."""
# An outline is postfix notation in octal digits. The cards have ten bits each, the first lowest,
# and are held plus one, so that 0 stands for no card.
SYMBOLS = ORDINARY + CARD_MARK  # The operators have the kernel's codes.
CARD = SYMBOLS.index(CARD_MARK)
_DIGIT_BITS, CARD_BITS = 3, 10
_BINDING = np.array([PRECEDENCE.get(symbol, PRECEDENCE[""]) for symbol in SYMBOLS])
_CARD_NAMES = np.array(["", *map(str, range(MAX_DECK_CARD + 1))], dtype=bytes)


class Style(NamedTuple):
    variant: Variant
    big_part_first: bool


def packed_cards(cards: Array) -> Array:
    return np.array([cards, np.full_like(cards, CARD), cards + 1, np.ones_like(cards), cards])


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


def joined(value: Array, operator: Array, left: Array, right: Array) -> Array:
    """`left operator right`, which has this value."""
    right_bits = _DIGIT_BITS * (2 * right[SIZE] - 1)
    outline = (left[OUTLINE] << right_bits | right[OUTLINE]) << _DIGIT_BITS | operator
    cards = left[CARDS] | right[CARDS] << CARD_BITS * left[SIZE]
    is_sum = (operator == ADD) | (operator == SUBTRACT)
    first_term = np.where(is_sum, left[FIRST_TERM], value)
    return np.array([value, outline, cards, left[SIZE] + right[SIZE], first_term])


def written(packed: Array, hand_size: int, big_part_first: bool) -> Array:
    """[expression]: its expression and a newline, padded as `kernel.text` pads them."""
    outlines = np.unique(packed[OUTLINE])
    templates = [_template(each, big_part_first) for each in outlines.tolist()]
    # [gap][outline]: the signs before, between and after its cards.
    gaps = [
        np.array([each[gap] for each in templates], dtype=bytes) for gap in range(hand_size + 1)
    ]
    no_card = np.zeros(len(outlines), dtype=_CARD_NAMES.dtype)
    cells = np.rec.fromarrays([cell for gap in gaps for cell in (no_card, gap)][1:])
    lines: Array = np.asarray(cells).take(np.searchsorted(outlines, packed[OUTLINE]))
    for seat in range(hand_size):
        card = packed[CARDS] >> CARD_BITS * seat & (1 << CARD_BITS) - 1
        lines[f"f{2 * seat + 1}"] = _CARD_NAMES.take(card)
    return lines.view(f"S{lines.itemsize}")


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
    return f"{write(trees[0])}\n".encode().split(b"0") + [b""] * MAX_CARDS


def _added(left: Tree, right: Tree) -> Tree:
    """`800+50-4`, and not `800+(50-4)`."""
    if right.operator not in ("+", "-"):
        return join("+", left, right)
    return join(right.operator, _added(left, right.operands[0]), right.operands[1])
