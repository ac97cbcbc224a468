"""Decks: which hands they can deal, and in how many ways."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, groupby, product
from math import comb, perm, prod

from s24db.errors import InputError
from s24db.game.cards import MAX_CARDS, MIN_CARDS, Hand

SUITS = 4
HAND_SIZES = range(MIN_CARDS, MAX_CARDS)


class Deck:
    """Card values, each with a number of copies."""

    def __init__(
        self, copies: Mapping[int, int], name: str = "", *, any_hand: bool = False
    ) -> None:
        self.copies = dict(sorted(copies.items()))
        self.cards = tuple(self.copies)
        self.name = name or self.spec
        self.any_hand = any_hand  # Five of a kind count among its hands, with no deals.

    @property
    def spec(self) -> str:
        """The cards as they are typed: `1-9,10x16`."""
        runs = []
        places = enumerate(self.copies.items())
        for (_, copies), run in groupby(places, lambda at: (at[1][0] - at[0], at[1][1])):
            low, *rest = (card for _, (card, _) in run)
            span = f"{low}-{rest[-1]}" if rest else str(low)
            runs.append(span if copies == SUITS else f"{span}x{copies}")
        return ",".join(runs)

    @property
    def card_count(self) -> int:
        return sum(self.copies.values())

    def most(self, card: int) -> int:
        """How often a hand may hold this card."""
        copies = self.copies.get(card, 0)
        return MAX_CARDS if copies and self.any_hand else copies

    def has(self, hand: Hand) -> bool:
        """Whether this is one of the deck's hands."""
        if self.any_hand:
            return all(map(self.copies.__contains__, hand))
        return all(hand.count(card) <= self.copies.get(card, 0) for card in hand)

    def up_to(self, max_card: int | None) -> "Deck":
        """The deck without its higher cards."""
        if max_card is None:
            return self
        low, high = self.cards[0], self.cards[-1]
        if type(max_card) is not int or not low <= max_card <= high:
            raise InputError(f"the highest card must be {low} to {high}, not {max_card!r}")
        kept = {card: copies for card, copies in self.copies.items() if card <= max_card}
        return Deck(kept, self.name, any_hand=self.any_hand)

    def check_hand_size(self, size: int) -> None:
        """Refuse a size of hand that the deck cannot deal."""
        if type(size) is not int or size not in HAND_SIZES:
            sizes = f"{HAND_SIZES[0]} to {HAND_SIZES[-1]}"
            raise InputError(f"the hand size must be {sizes}, not {size!r}")
        if sum(map(self.most, self.cards)) < size:
            raise InputError(
                f"the deck {self.spec} cannot deal {size} cards, as it has only {self.card_count}"
            )

    def hands(self, size: int, ordered: bool) -> Iterator[Hand]:
        """Every different hand, ascending."""
        if ordered:
            return filter(self.has, product(self.cards, repeat=size))
        return filter(self.has, combinations_with_replacement(self.cards, size))

    def hand_count(self, size: int, ordered: bool) -> int:
        """How many different hands there are."""
        counts = [1] + [0] * size  # By size, from the cards seen so far.
        for most in map(self.most, self.cards):
            counts = [
                sum(
                    counts[held - added] * (comb(held, added) if ordered else 1)
                    for added in range(min(most, held) + 1)
                )
                for held in range(size + 1)
            ]
        return counts[size]

    def deals(self, hand: Hand, ordered: bool) -> int:
        """In how many ways the deck deals one of its hands."""
        ways = perm if ordered else comb
        return prod(ways(self.copies[card], hand.count(card)) for card in set(hand))


STANDARD_DECK = Deck(dict.fromkeys(range(1, 14), SUITS), "standard", any_hand=True)
