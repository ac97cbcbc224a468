"""The fixed order and ids of a deck's hands, which are part of the file format.

Multisets are numbered by size, then by pattern, then ascending. Ids follow the multisets, so a
build, which solves a multiset for all variants at once, only ever appends to a new file.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, islice, product

from s24db.arrays.blocks import Block, Pattern
from s24db.game.cards import MIN_CARDS
from s24db.game.decks import Deck
from s24db.game.variants import Variant
from s24db.store.schema import ORDER_SLOTS, VARIANT_SLOTS

HandRow = tuple[int, str, int, str, int]
HAND_COLUMNS = ("id", "variant", "hand_size", "cards", "deals")


def patterns(hand_size: int) -> list[Pattern]:
    """Every pattern, ascending."""
    return [tuple(accumulate(rises, initial=0)) for rises in product((0, 1), repeat=hand_size - 1)]


def hand_rows(block: Block, variant: Variant, slot: int, deck: Deck) -> list[HandRow]:
    """The stored rows of `block.hands(variant)`."""
    size, orders = len(block.pattern), block.orders(variant)
    rows: list[HandRow] = []
    for multiset, distinct in enumerate(block.distinct, block.first_multiset):
        first_id = (multiset * VARIANT_SLOTS + slot) * ORDER_SLOTS
        deals = deck.deals(tuple([distinct[at] for at in block.pattern]), variant.ordered)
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
