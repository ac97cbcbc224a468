"""What can be asked, with every default taken. `Request` makes these from a user's arguments."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from s24db.game.cards import Hand, WholeHand, large_cards
from s24db.game.decks import Deck
from s24db.game.scales import Dedupe
from s24db.game.targets import Targets
from s24db.game.variants import Variant


class Question(NamedTuple):
    """One puzzle to answer. The hand is ascending, unless the variant fixes the order."""

    hand: Hand
    target: int
    variant: Variant


class Survey(NamedTuple):
    """Which of these targets a hand makes, and how."""

    hand: Hand
    targets: Targets
    variant: Variant


class Depth(NamedTuple):
    """How much of an answer is wanted."""

    one: bool = False  # One solution, and so no count, skill or difficulty.
    dedupe: Dedupe = "distinct"
    limit: int | None = None


EVERY_SOLUTION = Depth()


class Game(NamedTuple):
    """All the puzzles of one deck, variant and hand size, for some targets."""

    deck: Deck
    variant: Variant
    hand_size: int
    targets: Targets
    one: bool = False  # Whether one solution a puzzle is enough.

    def __str__(self) -> str:
        return f"{self.hand_size} cards in {self.variant.name}, for {self.targets.in_short}"

    @property
    def with_one(self) -> "Game":
        return self._replace(one=True)

    @property
    def with_all(self) -> "Game":
        return self._replace(one=False)

    @property
    def hand_count(self) -> int:
        return self.deck.hand_count(self.hand_size, self.variant.ordered)

    def hands_with(self, large: int) -> int:
        """How many of the hands have so many large cards."""
        deck, ordered, count = self.deck, self.variant.ordered, 1
        if large > self.hand_size:
            return 0
        for is_large, size in enumerate((self.hand_size - large, large)):
            copies = {
                card: deck.most(card) for card in deck.cards if large_cards([card]) == is_large
            }
            count *= Deck(copies, deck.name).hand_count(size, ordered)
        return count * (comb(self.hand_size, large) if ordered else 1)

    def hands(self) -> Iterator[WholeHand]:
        return self.deck.hands(self.hand_size, self.variant.ordered)
