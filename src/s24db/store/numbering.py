"""The fixed order and ids of hands, which are part of the file format.

Multisets are numbered by size, then by pattern, then ascending. Ids follow the multisets, so a
build, which solves a multiset for all variants at once, only ever appends to a new file.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, product
from math import comb
from typing import NamedTuple

from s24db.game.cards import DECK_HIGH_CARD, Hand, arrangements, deal_count, hand_text
from s24db.game.variants import Variant

VARIANT_SLOTS, ORDER_SLOTS = 16, 128

Pattern = tuple[int, ...]
"""Which cards of an ascending hand are equal: 3 3 5 8 has the pattern (0, 0, 1, 2)."""
HandRow = tuple[int, str, int, str, int, int]
"""A row of `stored_hand`."""


def patterns(hand_size: int) -> list[Pattern]:
    """Every pattern, ascending."""
    return [tuple(accumulate(rises, initial=0)) for rises in product((0, 1), repeat=hand_size - 1)]


def _multiset_count(hand_size: int) -> int:
    return comb(DECK_HIGH_CARD + hand_size - 1, hand_size)


def hand_count(variant: Variant, hand_size: int) -> int:
    """How many hands of this size the variant has."""
    sequences: int = DECK_HIGH_CARD**hand_size
    return sequences if variant.ordered else _multiset_count(hand_size)


class Block(NamedTuple):
    """Consecutive multisets with one pattern: a build's unit of work."""

    pattern: Pattern
    faces: list[tuple[int, ...]]  # The different cards of each multiset, ascending.
    first_multiset: int

    def orders(self, variant: Variant) -> list[Pattern]:
        """The orders in which the variant holds each multiset."""
        return arrangements(self.pattern) if variant.ordered else [self.pattern]

    def hand_count(self, variant: Variant) -> int:
        return len(self.faces) * len(self.orders(variant))

    def hands(self, variant: Variant) -> list[Hand]:
        """Multiset by multiset, and within each, order by order."""
        orders = self.orders(variant)
        return [tuple([faces[rank] for rank in order]) for faces in self.faces for order in orders]

    def rows(self, variant: Variant) -> list[HandRow]:
        """The stored rows of `hands(variant)`."""
        size, deals = len(self.pattern), deal_count(self.pattern, variant.ordered)
        orders = self.orders(variant)
        rows: list[HandRow] = []
        for multiset, faces in enumerate(self.faces, self.first_multiset):
            first_id = (multiset * VARIANT_SLOTS + variant.number) * ORDER_SLOTS
            bits = sum(1 << (card - 1) for card in faces)
            rows += [
                (number, variant.name, size, hand_text([faces[at] for at in order]), bits, deals)
                for number, order in enumerate(orders, first_id)
            ]
        return rows


def blocks(
    hand_size: int, most_multisets: Callable[[Pattern], int] = lambda _: 1
) -> Iterator[Block]:
    """All multisets of a size in id order, cut into blocks."""
    number = sum(map(_multiset_count, range(2, hand_size)))
    for pattern in patterns(hand_size):
        faces = list(combinations(range(1, DECK_HIGH_CARD + 1), pattern[-1] + 1))
        step = most_multisets(pattern)
        for start in range(0, len(faces), step):
            yield Block(pattern, faces[start : start + step], number + start)
        number += len(faces)
