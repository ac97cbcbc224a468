"""The fixed order and ids of hands, which are part of the file format."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, product
from typing import NamedTuple

from s24db.game.cards import DECK_HIGH_CARD, Hand, arrangements, deal_count, hand_text
from s24db.game.variants import Variant

IDS_PER_VARIANT = 1_000_000

Pattern = tuple[int, ...]
"""Which cards of an ascending hand are equal: 3 3 5 8 has the pattern (0, 0, 1, 2)."""
HandRow = tuple[int, str, int, str, int, int]
"""A row of `stored_hand`."""


def patterns(hand_size: int) -> list[Pattern]:
    """Every pattern, ascending."""
    return [tuple(accumulate(rises, initial=0)) for rises in product((0, 1), repeat=hand_size - 1)]


def hand_count(variant: Variant, hand_size: int) -> int:
    """How many hands of this size the variant has."""
    return sum(len(block.ids(variant)) for block in all_blocks(hand_size))


def id_range(variant: Variant, hand_size: int) -> range:
    """The ids set aside for a variant's hands of one size."""
    most_hands: int = DECK_HIGH_CARD**hand_size
    first = variant.number * IDS_PER_VARIANT + most_hands
    return range(first, first + most_hands)


class Block(NamedTuple):
    """Consecutive multisets with one pattern: the unit of work for building and verifying."""

    pattern: Pattern
    faces: list[tuple[int, ...]]  # The different cards of each multiset, ascending.
    multisets_before: int
    arrangements_before: int

    def orders(self, variant: Variant) -> list[Pattern]:
        """The orders in which the variant holds each multiset."""
        return arrangements(self.pattern) if variant.ordered else [self.pattern]

    def ids(self, variant: Variant) -> range:
        """The ids of `hands(variant)`."""
        before = self.arrangements_before if variant.ordered else self.multisets_before
        count = len(self.faces) * len(self.orders(variant))
        return id_range(variant, len(self.pattern))[before : before + count]

    def hands(self, variant: Variant) -> list[Hand]:
        """Multiset by multiset, and within each, order by order."""
        orders = self.orders(variant)
        return [tuple([faces[rank] for rank in order]) for faces in self.faces for order in orders]

    def rows(self, variant: Variant) -> list[HandRow]:
        """The stored rows of `hands(variant)`."""
        deals = deal_count(self.pattern, variant.ordered)
        bits = [sum(1 << (card - 1) for card in faces) for faces in self.faces]
        orders = len(self.orders(variant))
        ids, size = self.ids(variant), len(self.pattern)
        return [
            (ids[number], variant.name, size, hand_text(hand), bits[number // orders], deals)
            for number, hand in enumerate(self.hands(variant))
        ]


def blocks(hand_size: int, most_multisets: Callable[[Pattern], int]) -> Iterator[Block]:
    """All multisets of a size in id order, cut into blocks."""
    multisets_before = arrangements_before = 0
    for pattern in patterns(hand_size):
        faces = list(combinations(range(1, DECK_HIGH_CARD + 1), pattern[-1] + 1))
        orders, step = len(arrangements(pattern)), most_multisets(pattern)
        for start in range(0, len(faces), step):
            block = Block(
                pattern, faces[start : start + step], multisets_before, arrangements_before
            )
            yield block
            multisets_before += len(block.faces)
            arrangements_before += len(block.faces) * orders


def all_blocks(hand_size: int) -> Iterator[Block]:
    """One block for each pattern."""
    return blocks(hand_size, lambda _: IDS_PER_VARIANT)
