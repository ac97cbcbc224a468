"""A position is the numbers that a player holds in the middle of a game: any rationals."""

from collections.abc import Iterable

from s24db.game.cards import (
    MAX_CARDS,
    HandLike,
    Spelling,
    card_of,
    items_of,
    read_number,
    split_numbers,
)
from s24db.game.values import Value
from s24db.game.variants import Variant
from s24db.support.errors import InputError, shown

Position = tuple[Value, ...]

MAX_DIGITS = 40  # More than six cards of a million can reach.
MAX_POSITION_TEXT = 600


def read_position(numbers: HandLike, spelling: Spelling) -> Position:
    """The position that a text such as `8/3 -5 2.5`, or a list, stands for."""
    if isinstance(numbers, str) and len(numbers) > MAX_POSITION_TEXT:
        raise InputError(f"a position is at most {MAX_POSITION_TEXT} characters long")
    items = split_numbers(numbers) if isinstance(numbers, str) else items_of(numbers)
    if items is None:
        raise InputError(f"{shown(numbers)} is not a position; give a text such as '8/3 3 8'")
    position = tuple(_read_number(item, spelling) for item in items)
    if not 1 <= len(position) <= MAX_CARDS:
        raise InputError(f"a position has 1 to {MAX_CARDS} numbers, not {'more' if items else 0}")
    return position


def _read_number(item: object, spelling: Spelling) -> Value:
    if (value := read_number(item, spelling)) is None:
        raise InputError(f"{shown(item)} is not a number; write such as 8, -5, 8/3 or 2.5")
    if max(map(abs, value)) >= 10**MAX_DIGITS:
        raise InputError(f"a number has at most {MAX_DIGITS} digits above and below the stroke")
    return value


def arranged(numbers: Iterable[Value], variant: Variant) -> Position:
    """Ascending, unless the variant fixes the order."""
    return tuple(numbers if variant.ordered else sorted(numbers, key=card_of))
