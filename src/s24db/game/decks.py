"""Decks: which hands they can deal, and in how many ways."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, groupby, product
from math import comb, perm, prod
from typing import NamedTuple

from s24db.game.cards import (
    FACES,
    MAX_CARDS,
    MIN_CARDS,
    PLAIN_CHARACTERS,
    Hand,
    Spelling,
    WholeHand,
    is_whole,
)
from s24db.game.targets import Targets, span_text
from s24db.game.variants import STANDARD, VARIANTS, Variant
from s24db.support.errors import InputError, shown

SUITS = 4
USUAL_TARGET = 24
HAND_SIZES = range(MIN_CARDS, MAX_CARDS + 1)
MAX_DECK_CARD = 1000  # The kernel's terms for five such cards still fit 64 bits.
MAX_COPIES = 1000
MAX_DECK_TEXT = 5000
_RUN = r"(-?[0-9]{1,9})(?:(?:-|\.\.)(-?[0-9]{1,9}))?(?:[x×*]([0-9]{1,9}))?"


class Defaults(NamedTuple):
    """What is played with a deck, unless the player says otherwise."""

    hand_size: int = 4
    variant: Variant = STANDARD
    targets: Targets = Targets([(USUAL_TARGET, USUAL_TARGET)])
    one: bool = False  # Whether a puzzle gets one solution in place of all.
    faces: Mapping[str, int] = FACES
    suits: bool = False  # Whether they are playing cards.


USUAL = Defaults()


class Deck:
    """Card values, each with a number of copies, and the game that is usually played with them."""

    def __init__(
        self,
        copies: Mapping[int, int],
        name: str = "",
        defaults: Defaults = USUAL,
        *,
        any_hand: bool = False,
    ) -> None:
        self.copies = dict(sorted(copies.items()))
        self.cards = tuple(self.copies)
        self.name = name or self.spec
        self.defaults = defaults
        self.spelling = Spelling(defaults.faces, red_is_negative=min(copies, default=0) < 0)
        self.any_hand = any_hand  # Five of a kind count among its hands, with no deals.

    @property
    def spec(self) -> str:
        """The cards as they are typed: `1-9,10x16`."""
        runs = []
        places = enumerate(self.copies.items())
        for (_, copies), run in groupby(places, lambda at: (at[1][0] - at[0], at[1][1])):
            low, *rest = (card for _, (card, _) in run)
            span = span_text((low, rest[-1] if rest else low))
            runs.append(span if copies == SUITS else f"{span}x{copies}")
        return ",".join(runs)

    @property
    def card_count(self) -> int:
        return sum(self.copies.values())

    @property
    def highest(self) -> int:
        """By size, as a red king is as high as a black one."""
        return max(-self.cards[0], self.cards[-1])

    def most(self, card: int) -> int:
        """How often a hand may hold this card."""
        copies = self.copies.get(card, 0)
        return MAX_CARDS if copies and self.any_hand else copies

    def has(self, hand: Hand) -> bool:
        """Whether this is one of the deck's hands."""
        if self.any_hand:
            return all(map(self.copies.__contains__, hand))
        return is_whole(hand) and all(hand.count(card) <= self.copies.get(card, 0) for card in hand)

    def holds(self, other: "Deck", hand_size: int = MAX_CARDS) -> bool:
        """Whether each of the other deck's hands is one of this deck's."""
        return all(min(other.most(card), hand_size) <= self.most(card) for card in other.cards)

    def up_to(self, max_card: int | None) -> "Deck":
        """The deck without its higher cards."""
        if max_card is None:
            return self
        low, high = min(map(abs, self.cards)), self.highest
        if type(max_card) is not int or not low <= max_card <= high:
            raise InputError(f"the highest card must be {low} to {high}, not {shown(max_card)}")
        kept = {card: copies for card, copies in self.copies.items() if abs(card) <= max_card}
        return Deck(kept, self.name, self.defaults, any_hand=self.any_hand)

    @property
    def as_dealt(self) -> "Deck":
        """The deck without the hands that it counts but cannot deal, such as five of a kind."""
        return Deck(self.copies, self.name, self.defaults) if self.any_hand else self

    def check_hand_size(self, size: int) -> None:
        """Refuse a size of hand that the deck cannot deal."""
        if type(size) is not int or size not in HAND_SIZES:
            sizes = f"{HAND_SIZES[0]} to {HAND_SIZES[-1]}"
            raise InputError(f"the hand size must be {sizes}, not {shown(size)}")
        if sum(map(self.most, self.cards)) < size:
            raise InputError(
                f"the deck {self.spec} cannot deal {size} cards, as it has only {self.card_count}"
            )

    def hands(self, size: int, ordered: bool) -> Iterator[WholeHand]:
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

    def deals(self, hand: WholeHand, ordered: bool) -> int:
        """In how many ways the deck deals one of its hands."""
        ways = perm if ordered else comb
        return prod(ways(self.copies[card], hand.count(card)) for card in set(hand))


def _read_copies(spec: str) -> dict[int, int]:
    copies: dict[int, int] = {}
    for run in spec.split(","):
        # A space may stand beside a sign, but `1 5` is not 15.
        match = re.fullmatch(_RUN, re.sub(r" *([^0-9 ]) *", r"\1", run.strip()))
        if re.search(r"[0-9]/[0-9]|(?<!\.)\.[0-9]", run):
            raise InputError(f"a deck's cards are whole numbers, so it cannot have {run[:60]}")
        if not match or re.match("0[0-9]", match[1]):
            raise InputError(
                f"cannot read the deck {spec[:60]!r}; write cards such as 1-24 or 1-9x4,10x16, "
                f"or one of {', '.join(DECKS)}"
            )
        low, high, count = int(match[1]), int(match[2] or match[1]), int(match[3] or SUITS)
        if low > high:
            raise InputError(
                f"the cards {run.strip()} run backwards; write {span_text((high, low))}"
            )
        if abs(far := max(low, high, key=abs)) > MAX_DECK_CARD:
            limits = f"-{MAX_DECK_CARD:,} to {MAX_DECK_CARD:,}"
            raise InputError(f"a deck's cards go from {limits}, not {far:,}")
        if not 1 <= count <= MAX_COPIES:
            raise InputError(f"a deck has 1 to {MAX_COPIES:,} copies of a card, not {count:,}")
        for card in range(low, high + 1):
            if card in copies:
                raise InputError(f"the deck names {card} twice; give its copies as in {card}x2")
            copies[card] = count
    return copies


def _each(copies: int, *cards: int) -> dict[int, int]:
    return dict.fromkeys(cards, copies)


STANDARD_DECK = Deck(_each(4, *range(1, 14)), "standard", Defaults(suits=True), any_hand=True)
_RED_NEGATIVE = Deck(_each(2, *range(-13, 0), *range(1, 14)), "red-negative", Defaults(suits=True))
DECKS = {
    deck.name: deck
    for deck in (
        STANDARD_DECK,
        Deck(
            _each(4, *range(1, 10)) | _each(16, 10),
            "faces-ten",
            Defaults(faces={name: min(card, 10) for name, card in FACES.items()}, suits=True),
        ),
        _RED_NEGATIVE,
        Deck(
            _each(3, *range(1, 7))
            | _each(4, *range(7, 11))
            | _each(2, *range(11, 18))
            | _each(1, *range(18, 26)),
            "krypto",
            Defaults(5, VARIANTS["whole"], Targets([(1, 25)]), one=True),
        ),
        Deck(
            _each(2, *range(1, 11)) | _each(1, 25, 50, 75, 100),
            "countdown",
            Defaults(6, VARIANTS["countdown"], Targets([(100, 999)]), one=True),
        ),
    )
}


def read_deck(spec: str | None) -> Deck:
    """The deck with this name or these cards; for None, the standard one."""
    if spec is None:
        return STANDARD_DECK
    if not isinstance(spec, str) or len(spec) > MAX_DECK_TEXT:
        raise InputError(f"a deck is a text of up to {MAX_DECK_TEXT:,} characters, such as '1-24'")
    return _deck_of(spec)


@lru_cache(maxsize=64)
def _deck_of(spec: str) -> Deck:
    plain = spec.translate(PLAIN_CHARACTERS).replace("–", "-").replace("−", "-").strip().lower()
    if plain in DECKS:
        return DECKS[plain]
    copies = _read_copies(plain)
    return next(
        (each for each in (STANDARD_DECK, _RED_NEGATIVE) if each.copies == copies), Deck(copies)
    )
