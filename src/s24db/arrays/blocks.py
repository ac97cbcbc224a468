"""The fixed order and ids of a deck's hands, which are part of the file format.

Multisets are numbered by size, then by pattern, then ascending. Ids follow the multisets, so a
build, which solves a multiset for all variants at once, only ever appends to a new file.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, islice, product
from typing import NamedTuple

from s24db.game.cards import MIN_CARDS, WholeHand, arrangements
from s24db.game.decks import Deck
from s24db.game.variants import Variant
from s24db.store.schema import ORDER_SLOTS, VARIANT_SLOTS

Pattern = tuple[int, ...]
"""Which cards of an ascending hand are equal: 3 3 5 8 has the pattern (0, 0, 1, 2)."""
HandRow = tuple[int, str, int, str, int]
HAND_COLUMNS = ("id", "variant", "hand_size", "cards", "deals")


def patterns(hand_size: int) -> list[Pattern]:
    """Every pattern, ascending."""
    return [tuple(accumulate(rises, initial=0)) for rises in product((0, 1), repeat=hand_size - 1)]


class Block(NamedTuple):
    """Consecutive multisets with one pattern: a build's unit of work."""

    pattern: Pattern
    distinct: list[tuple[int, ...]]  # The different cards of each multiset, ascending.
    first_multiset: int

    @classmethod
    def of(cls, hand: WholeHand) -> "Block":
        """A block of one hand, which has no place in a file."""
        distinct = sorted(set(hand))
        return cls(tuple(map(distinct.index, sorted(hand))), [tuple(distinct)], 0)

    def pieces(self, size: int) -> Iterator["Block"]:
        """The block, cut into smaller ones."""
        for start in range(0, len(self.distinct), size):
            yield Block(
                self.pattern, self.distinct[start : start + size], self.first_multiset + start
            )

    def orders(self, variant: Variant) -> list[Pattern]:
        """The orders in which the variant holds each multiset."""
        return arrangements(self.pattern) if variant.ordered else [self.pattern]

    def hand_count(self, variant: Variant) -> int:
        return len(self.distinct) * len(self.orders(variant))

    def hands(self, variant: Variant) -> list[WholeHand]:
        """Multiset by multiset, and within each, order by order."""
        orders = self.orders(variant)
        return [
            tuple([distinct[rank] for rank in order])
            for distinct in self.distinct
            for order in orders
        ]

    def rows(self, variant: Variant, slot: int, deck: Deck) -> list[HandRow]:
        """The stored rows of `hands(variant)`."""
        size, orders = len(self.pattern), self.orders(variant)
        rows: list[HandRow] = []
        for multiset, distinct in enumerate(self.distinct, self.first_multiset):
            first_id = (multiset * VARIANT_SLOTS + slot) * ORDER_SLOTS
            deals = deck.deals(tuple([distinct[at] for at in self.pattern]), variant.ordered)
            names = list(map(str, distinct))
            rows += [
                (number, variant.name, size, " ".join([names[at] for at in order]), deals)
                for number, order in enumerate(orders, first_id)
            ]
        return rows


def _distinct_cards(deck: Deck, pattern: Pattern) -> Iterator[tuple[int, ...]]:
    every = combinations(deck.cards, pattern[-1] + 1)
    if min(map(deck.most, deck.cards)) >= max(map(pattern.count, pattern)):
        return every
    return (distinct for distinct in every if deck.has(tuple([distinct[at] for at in pattern])))


def blocks(
    deck: Deck, hand_size: int, most_multisets: Callable[[Pattern], int] = lambda _: 1
) -> Iterator[Block]:
    """All multisets of a size in id order, cut into blocks."""
    number = sum(deck.hand_count(size, ordered=False) for size in range(MIN_CARDS, hand_size))
    for pattern in patterns(hand_size):
        distinct, step = _distinct_cards(deck, pattern), most_multisets(pattern)
        while some := list(islice(distinct, step)):
            yield Block(pattern, some, number)
            number += len(some)
