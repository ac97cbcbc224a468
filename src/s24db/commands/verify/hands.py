"""Works out which hands a file must hold, without the numbering that a build uses."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, pairwise, permutations
from math import factorial

from s24db.game.cards import WholeHand
from s24db.game.decks import Deck
from s24db.game.variants import VARIANTS, Variant
from s24db.store.reader import Reader


def _multisets(deck: Deck, size: int) -> list[WholeHand]:
    """In the order of their ids: by which neighbours differ, then ascending."""
    hands = [
        hand
        for hand in combinations_with_replacement(sorted(deck.copies), size)
        if deck.any_hand or all(hand.count(card) <= deck.copies[card] for card in hand)
    ]
    return sorted(hands, key=lambda hand: [a != b for a, b in pairwise(hand)])


def _deals(deck: Deck, hand: WholeHand, ordered: bool) -> int:
    """Draw the cards one by one; without an order, draws of equal cards are interchangeable."""
    deals, left = 1, {card: deck.copies[card] for card in hand}
    for card in hand:
        deals *= left[card]
        left[card] -= 1
    for count in () if ordered else Counter(hand).values():
        deals //= factorial(count)
    return deals


def _expected_rows(
    deck: Deck, variant: Variant, slot: int, size: int
) -> Iterator[tuple[int, str, int]]:
    smaller = sum(len(_multisets(deck, fewer)) for fewer in range(2, size))
    for multiset, hand in enumerate(_multisets(deck, size), smaller):
        deals = _deals(deck, hand, variant.ordered)
        orders = sorted(set(permutations(hand))) if variant.ordered else [hand]
        for order, cards in enumerate(orders):
            yield (multiset * 16 + slot) * 128 + order, " ".join(map(str, cards)), deals


def hand_problems(reader: Reader, variant: Variant, size: int) -> Iterator[str]:
    """Hands that are missing, changed or added."""
    query = "SELECT id, cards, deals FROM stored_hand WHERE variant = ? AND hand_size = ?"
    stored = {row[0]: row for row in reader.query(query, (variant.name, size))}
    slot = reader.slot_of(variant.name) if variant.name not in VARIANTS else variant.base.number
    for row in _expected_rows(reader.deck, variant, slot, size):
        if stored.pop(row[0], None) != row:
            yield f"{variant.name}, cards {row[1]}: the hand is missing or changed"
    for row in stored.values():
        yield f"{variant.name}, cards {row[1]}: the hand does not belong in the file"
