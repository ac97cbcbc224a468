"""What a statistics view says, for both the terminal and the plot."""

from typing import NamedTuple

from s24db.commands.stats.breakdowns import BREAKDOWNS, Breakdown, Measure
from s24db.game.cards import FACE_NAMES
from s24db.game.decks import Deck, read_deck
from s24db.game.puzzle import is_validated
from s24db.output.layout import Record
from s24db.output.percentages import Share


class View(NamedTuple):
    """Records that differ in the key `by`, and perhaps in their target."""

    by: str
    records: list[Record]

    @property
    def breakdown(self) -> Breakdown:
        return BREAKDOWNS[self.by]

    @property
    def measure(self) -> Measure:
        assert self.breakdown.measure
        return self.breakdown.measure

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
        cards = f"1 to {deck.highest}" if deck.any_hand else f"the deck {deck.name}"
        if not deck.any_hand and deck.cards != read_deck(deck.name).cards:
            cards += f" up to {deck.highest}"
        one_target = self.by != "target" and not self.spans_targets and first["target"] is not None
        parts = [
            one_target and f"target {first['target']}",
            self.by != "variant" and f"{first['variant']} rules",
            f"cards from {cards}"
            if self.by == "hand-size"
            else f"{first['hand_size']} cards from {cards}",
        ]
        return ", ".join(part for part in parts if part)

    @property
    def title(self) -> str:
        return self.breakdown.title + (self.estimate_note if self.by == "grade" else "")

    @property
    def estimate_note(self) -> str:
        """What follows a heading over grades or difficulties, outside the classic game."""
        first = self.records[0]
        game = self.deck.cards, first["hand_size"], first["target"], first["variant"]
        has_one_target = first["target"] is not None and not self.spans_targets
        return "" if has_one_target and is_validated(*game) else " (an estimate)"

    def label(self, record: Record) -> str:
        key = record[self.breakdown.key]
        return (
            FACE_NAMES.get(key, str(key)) if self.by == "card" and self.deck.any_hand else str(key)
        )

    def hands(self, record: Record) -> Share:
        return Share(*map(record.__getitem__, self.measure.hands))

    def deals(self, record: Record) -> Share:
        return Share(*map(record.__getitem__, self.measure.deals))
