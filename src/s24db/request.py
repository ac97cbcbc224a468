"""Turns the arguments of any command or call into questions and games.

This is the only place that takes a default. Whatever is None comes from the deck, and the deck is
the named one, else the database file's, else the standard one.
"""

from typing import TYPE_CHECKING

from s24db.errors import InputError
from s24db.game.cards import MAX_CARDS, Hand, HandLike, read_hand
from s24db.game.decks import Deck, read_deck
from s24db.game.questions import Depth, Game, Question
from s24db.game.scales import DEDUPE_LEVELS, check_choice
from s24db.game.targets import Targets, TargetsLike, read_target, read_targets
from s24db.game.variants import VARIANTS, Names, Variant, read_variants, variant_named
from s24db.store.coverage import can_store_all
from s24db.store.database_file import DatabaseFile

if TYPE_CHECKING:
    from s24db.game.positions import Position, PositionLike

BROAD_TARGETS = Targets([(0, 100)])
MOST_CARDS_FOR_A_BROAD_BUILD = 4


class Request:
    """The arguments that say which puzzles are meant, read and checked once."""

    def __init__(
        self,
        file: DatabaseFile,
        deck: str | None = None,
        target: int | None = None,
        variant: str | None = None,
        *,
        targets: TargetsLike | None = None,
        variants: Names | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
        one: bool | None = None,
    ) -> None:
        self.lists_targets = targets is not None  # Even if it is a list of one.
        if target is not None:
            if targets is not None:
                raise InputError("give either a target or targets, not both")
            targets = read_target(target)
        self.file = file
        self.named_deck = None if deck is None else read_deck(deck)
        self._targets = None if targets is None else read_targets(targets)
        self._variants = None if variants is None else read_variants(variants)
        if variant is not None:
            self._variants = [variant_named(variant)]
        self._hand_size, self._max_card, self._one = hand_size, max_card, one

    @property
    def deck(self) -> Deck:
        return self.named_deck or self.file.deck

    @property
    def targets(self) -> Targets:
        return self._targets or self.deck.defaults.targets

    @property
    def variants(self) -> list[Variant]:
        return self._variants or [self.deck.defaults.variant]

    @property
    def hand_size(self) -> int:
        return self.deck.defaults.hand_size if self._hand_size is None else self._hand_size

    # One puzzle at a time. The arguments are those of a file's row, and win over the options.

    def hand(
        self, cards: HandLike, variant: str | None = None, most: int = MAX_CARDS
    ) -> tuple[Hand, Variant]:
        """The cards need not be the deck's."""
        rules = self._variant_of_row(variant)
        return rules.key(read_hand(cards, self.deck.defaults.faces, most)), rules

    def question(
        self,
        cards: HandLike,
        target: int | None = None,
        variant: str | None = None,
        most: int = MAX_CARDS,
    ) -> Question:
        hand, rules = self.hand(cards, variant, most)
        return Question(hand, self._target_of_row(target), rules)

    def position(
        self, numbers: "PositionLike", target: int | None = None, variant: str | None = None
    ) -> tuple["Position", int, Variant]:
        from s24db.game.positions import arranged, read_position  # Lookups need no fractions.

        rules = self._variant_of_row(variant)
        position = arranged(read_position(numbers, self.deck.defaults.faces), rules)
        return position, self._target_of_row(target), rules

    def _variant_of_row(self, name: str | None) -> Variant:
        return self.variants[0] if name is None else variant_named(name)

    def _target_of_row(self, target: int | None) -> int:
        if target is not None:
            return read_target(target)
        low, high = self.targets.bounds
        if low < high:
            source = (
                "the targets are" if self._targets else f"the deck {self.deck.name} has targets"
            )
            raise InputError(f"{source} {self.targets}; choose just one with --target")
        return low

    # All the puzzles of a deck: a game for each variant.

    def games(self, rated: bool = False) -> list[Game]:
        """With `rated`, skills or grades are needed, which take all the solutions."""
        if rated and self._one:
            raise InputError("grades and skills take all solutions, so they cannot go with --one")
        return self._games(self.targets, self.variants, False if rated else self._one)

    def _games(self, targets: Targets, variants: list[Variant], one: bool | None) -> list[Game]:
        deck, size = self.deck.up_to(self._max_card), self.hand_size
        deck.check_hand_size(size)

        def has_one(variant: Variant) -> bool:
            usual = deck.defaults.one or not can_store_all(variant, size)
            return usual if one is None else bool(one)

        return [Game(deck, variant, size, targets, has_one(variant)) for variant in variants]

    def games_to_build(self) -> list[Game]:
        """Small hands get many targets and variants, unless their deck has a game of its own."""
        games = self.games()
        if self.hand_size > MOST_CARDS_FOR_A_BROAD_BUILD or self.deck.defaults.one:
            return games
        every = [variant for variant in VARIANTS.values() if variant.uses_every_card]
        return self._games(self._targets or BROAD_TARGETS, self._variants or every, self._one)

    def games_to_count(self, by: str | None) -> list[Game]:
        """A view by target or by variant has all of those that are built."""
        games, file = self.games(), self.file
        if by == "target" and not self._targets:
            games = [
                each._replace(targets=file.built(each.with_one) or each.targets) for each in games
            ]
        if by == "variant" and not self._variants:
            every = self._games(self.targets, list(VARIANTS.values()), None)
            built = [each for each in every if not file.lacking(each.with_one)]
            games = built or [each for each in every if not each.one] or games
        if by in ("skill", "solutions"):
            return [each.with_all for each in games]
        return [each if file.lacking(each.with_one) else each.with_one for each in games]


def read_depth(one: bool, dedupe: str, limit: int | None) -> Depth:
    check_choice("level of sameness", dedupe, DEDUPE_LEVELS)
    check_count("the limit", limit, least=0)
    return Depth(bool(one), dedupe, limit)


def check_count(what: str, count: int | None, least: int = 1) -> None:
    if count is not None and (type(count) is not int or count < least):
        raise InputError(f"{what} must be a whole number from {least}, not {count!r}")
