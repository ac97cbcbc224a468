"""Hands whose equal cards are in the same places, which the kernel solves together."""

from collections.abc import Iterator
from typing import NamedTuple

from s24db.game.cards import Hand, WholeHand, arrangements
from s24db.game.variants import Variant

LARGEST_CATALOG_KEPT = 4  # Cards. The kernel's catalogs for five take too much memory to keep all.
Pattern = tuple[int, ...]
"""Which cards of an ascending hand are equal: 3 3 5 8 has the pattern (0, 0, 1, 2)."""


def pattern_of(hand: Hand) -> Pattern:
    return tuple(map(sorted(set(hand)).index, sorted(hand)))


class Block(NamedTuple):
    """Multisets with one pattern. In a build they are consecutive, and are its unit of work."""

    pattern: Pattern
    distinct: list[tuple[int, ...]]  # The different cards of each multiset, ascending.
    first_multiset: int

    @classmethod
    def of(cls, hand: WholeHand) -> "Block":
        """A block of one hand, which has no place in a file."""
        return cls(pattern_of(hand), [tuple(sorted(set(hand)))], 0)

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
