"""Which of a hand's cards an expression's numbers stand for, where cards may be joined."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from s24db.game.cards import Hand


def as_played(numerals: Sequence[int], hand: Hand, ordered: bool) -> Hand | None:
    """The hand with some cards joined, so that it has these numbers; None if it cannot.

    As few as possible are joined, unless that would leave cards over. With `ordered`, the numbers
    must be those of the hand from its start.
    """
    if len(numerals) > len(hand):
        return None
    ways = _left_over(tuple(numerals), hand, ordered)
    left = min(ways, key=lambda cards: (bool(cards), -len(cards)), default=None)
    return None if left is None else (*numerals, *left)


def _left_over(numerals: Hand, cards: Hand, ordered: bool) -> Iterator[Hand]:
    if not numerals:
        yield cards
        return
    digits = tuple(map(int, str(numerals[0])[: len(cards) + 1]))
    for taken in dict.fromkeys([numerals[:1], digits]):
        rest = list(cards)
        with suppress(ValueError):
            for card in taken:
                rest.pop(rest.index(card, 0, 1 if ordered else len(rest)))
            yield from _left_over(numerals[1:], tuple(rest), ordered)
