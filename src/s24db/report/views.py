"""What a statistics view says, for both the terminal and the plot."""

from typing import NamedTuple

from s24db.files.records import Record
from s24db.game.decks import Deck, read_deck

FACE_NAMES = {1: "A", 11: "J", 12: "Q", 13: "K"}
_TITLES = {
    "target": "Solvable hands by target",
    "variant": "Solvable hands by variant",
    "card": "Solvable hands among those that hold each card",
    "hand": "Each hand",
    "large": "Solvable puzzles by number of cards above 10",
    "skill": "Hands by the skill they need",
    "solutions": "Hands by number of distinct solutions",
}


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0

    def percent_text(self) -> str:
        text = f"{self.percent:.2f}%" if self.whole else "-"
        return ">99.99%" if text == "100.00%" and self.part < self.whole else text

    def __str__(self) -> str:
        return f"{self.part:,} of {self.whole:,}"


class View(NamedTuple):
    """Records that differ in the key `by`, and perhaps in their target."""

    by: str
    records: list[Record]

    @property
    def title(self) -> str:
        return _TITLES[self.by]

    @property
    def counts_solvable(self) -> bool:
        """Whether a record is the solvable share of a group, or a group's share of everything."""
        return self.by not in ("skill", "solutions")

    @property
    def spans_targets(self) -> bool:
        return self.by != "target" and len({record["target"] for record in self.records}) > 1

    @property
    def deck(self) -> Deck:
        return read_deck(self.records[0]["deck"]).up_to(self.records[0]["max_card"])

    @property
    def setting(self) -> str:
        """What all the records have in common."""
        first = self.records[0]
        deck = self.deck
        cards = f"1 to {deck.cards[-1]}" if deck.any_hand else f"the deck {deck.name}"
        if not deck.any_hand and deck.cards != read_deck(deck.name).cards:
            cards += f" up to {deck.cards[-1]}"
        one_target = self.by != "target" and not self.spans_targets and first["target"] is not None
        parts = [
            one_target and f"target {first['target']}",
            self.by != "variant" and f"{first['variant']} rules",
            f"{first['hand_size']} cards from {cards}",
        ]
        return ", ".join(part for part in parts if part)

    def label(self, record: Record) -> str:
        key = record[self.by]
        return (
            FACE_NAMES.get(key, str(key)) if self.by == "card" and self.deck.any_hand else str(key)
        )

    def hands(self, record: Record) -> Share:
        if self.counts_solvable:
            return Share(record["solvable"], record["puzzles" if self.by == "large" else "hands"])
        return Share(record["hands"], record["total_hands"])

    def deals(self, record: Record) -> Share:
        if self.counts_solvable:
            return Share(record["solvable_deals"], record["deals"])
        return Share(record["deals"], record["total_deals"])
