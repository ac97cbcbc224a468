"""Turns the arguments of any command or call into questions and games.

This is the only place that takes a default. Whatever is None comes from the deck, and the deck is
the named one, else the database file's, else the standard one.
"""

from typing import TYPE_CHECKING, cast

from s24db.errors import InputError
from s24db.game.cards import MAX_CARDS, Hand, HandLike, card_of, large_cards, read_hand
from s24db.game.decks import Deck, read_deck
from s24db.game.questions import Depth, Game, Question
from s24db.game.scales import DEDUPE_LEVELS, Dedupe, check_choice
from s24db.game.targets import ALL_TARGETS, Targets, TargetsLike, read_target, read_targets
from s24db.game.variants import VARIANTS, Names, Variant, read_variants, variant_named
from s24db.notes import note
from s24db.store.coverage import NOTHING, Section, can_store_all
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
        large: int | None = None,
        one: bool | None = None,
    ) -> None:
        self.lists_targets = targets is not None  # Even if it is a list of one.
        if target is not None:
            if targets is not None:
                raise InputError("give either a target or targets, not both")
            targets = read_target(target)
        if large is not None:
            check_count("the number of large cards", large, least=0)
        self.file = file
        self.named_deck = None if deck is None else read_deck(deck)
        self._targets = None if targets is None else read_targets(targets)
        self._variants = None if variants is None else read_variants(variants)
        if variant is not None:
            self._variants = [variant_named(variant)]
        self._hand_size, self._max_card, self._one = hand_size, max_card, one
        self.large = large
        self._compared: set[object] = set()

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

    def on(self, file: DatabaseFile) -> "Request":
        """The same request, of another file."""
        other = Request(file)
        vars(other).update(vars(self), file=file)
        return other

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
        question = Question(hand, self._target_of_row(target, self._deals(hand)), rules)
        coverage = self.file.coverage
        if coverage and question.target not in coverage.get(
            Section(rules.name, len(hand)), NOTHING
        ):
            self.note_defaults(rules, len(hand), question.target, variant, target)
        return question

    def position(
        self, numbers: "PositionLike", target: int | None = None, variant: str | None = None
    ) -> tuple["Position", int, Variant]:
        from s24db.game.positions import arranged, read_position  # Lookups need no fractions.

        rules = self._variant_of_row(variant)
        position = arranged(read_position(numbers, self.deck.defaults.faces), rules)
        # Once a game is under way, any numbers may have come from a deal.
        is_usual = len(position) < self.hand_size or self._deals(tuple(map(card_of, position)))
        taken = self._target_of_row(target, is_usual)
        self.note_defaults(rules, self.hand_size, taken, variant, target)
        return position, taken, rules

    def options_against(self, hand: Hand) -> list[str]:
        """The given options that rule a hand out."""
        fails = {
            "--deck": self.named_deck and not self.named_deck.has(hand),
            "--hand-size": self._hand_size not in (None, len(hand)),
            "--max-card": self._max_card is not None
            and max(max(hand), -min(hand)) > self._max_card,
            "--large": self.large not in (None, large_cards(hand)),
        }
        return [option for option, does in fails.items() if does]

    def _deals(self, hand: Hand) -> bool:
        """A sign or a fraction does not make a card look like a target."""
        deck = self.deck
        if len(hand) != (self._hand_size or deck.defaults.hand_size):
            return False
        return deck.has(hand) or deck.has(
            tuple([abs(int(card)) or int(card != 0) for card in hand])
        )

    def _variant_of_row(self, name: str | None) -> Variant:
        variant = self.variants[0] if name is None else variant_named(name)
        if self._variants and variant not in self._variants:
            note("--variant has no effect on rows that have a variant of their own.")
        return variant

    def _target_of_row(self, own: int | None, is_usual_hand: bool) -> int:
        if own is not None:
            target = read_target(own)
            if self._targets and target not in self._targets:
                option = "--targets" if self.lists_targets else "--target"
                note(f"{option} has no effect on rows that have a target of their own.")
            return target
        target, highest = self.targets.bounds
        if target < highest:
            whose = "the targets are" if self._targets else f"the deck {self.deck.name} has targets"
            raise InputError(f"{whose} {self.targets}; choose just one with --target")
        if not self._targets and not is_usual_hand:
            note(
                f"The target is {target} by default, though the hand is not {self.hand_size} cards "
                f"of the deck {self.deck.name}; if another was meant, give it with --target."
            )
        return target

    # All the puzzles of a deck: a game for each variant.

    def games(self, rated: bool = False) -> list[Game]:
        """With `rated`, skills or grades are needed, which take all the solutions."""
        if rated and self._one:
            raise InputError("grades and skills take all solutions, so they cannot go with --one")
        return self._games(self.targets, self.variants, False if rated else self._one)

    def game_to_play(self, rated: bool) -> Game:
        (game,) = self.games(rated)
        self._note_other_game(game, self._given)
        return game

    def _games(self, targets: Targets, variants: list[Variant], one: bool | None) -> list[Game]:
        deck, size = self.deck.up_to(self._max_card), self.hand_size
        deck.check_hand_size(size)
        for variant in variants:
            variant.check_hand_size(size)
            if variant.extras and one is not None and not one:
                raise InputError(
                    f"{variant.name} has one solution a puzzle, so no grades, skills or counts"
                )
        return [
            Game(deck, each, size, targets, self._has_one(each, size) if one is None else bool(one))
            for each in variants
        ]

    def _has_one(self, variant: Variant, hand_size: int) -> bool:
        return self.deck.defaults.one or not can_store_all(variant, hand_size)

    def games_to_build(self) -> list[Game]:
        """Small hands get many targets and variants, unless their deck has a game of its own."""
        games = self.games()
        if self.hand_size > MOST_CARDS_FOR_A_BROAD_BUILD or self.deck.defaults.one:
            return games
        every = [variant for variant in VARIANTS.values() if variant.uses_every_card]
        return self._games(self._targets or BROAD_TARGETS, self._variants or every, self._one)

    def games_to_count(self, by: str | None = None, rated: bool = False) -> list[Game]:
        """A view by target or by variant has all of those that are built."""
        any_target = by == "target" and not self._targets
        games, file = self.games(), self.file
        if by == "variant" and not self._variants:  # Any that is built will do for the default.
            built = file.built_instead(games[0], frozenset({"targets", "hand_size"}))
            games = [built] if built else games
        games = self._usual_or_built(games, "counts", any_target)
        if any_target:
            games = [
                each._replace(targets=file.built(each.with_one) or each.targets) for each in games
            ]
        if by == "variant" and not self._variants:
            first = games[0]
            every = [
                first._replace(variant=each, one=self._has_one(each, first.hand_size))
                for each in dict.fromkeys(
                    [*VARIANTS.values(), *(each.variant for each in file.games_of(first.deck))]
                )
            ]
            complete = [each for each in every if not file.lacking(each.with_one)]
            games = complete or [each for each in every if not each.one] or games
        if rated:
            return [each.with_all for each in games]
        return [each if file.lacking(each.with_one) else each.with_one for each in games]

    def games_to_export(self, rated: bool, needs_solutions: bool) -> list[Game]:
        games = self._usual_or_built(self.games(rated), "exports")
        if rated or self._one is not None:
            return [each._replace(one=not rated and bool(self._one)) for each in games]
        return [
            each.with_one if not needs_solutions and self.file.lacking(each) else each
            for each in games
        ]

    # Where the defaults are not what the file holds.

    @property
    def _given(self) -> frozenset[str]:
        """The fields of a game that were not left to a default."""
        given = {"variant": self._variants, "targets": self._targets, "hand_size": self._hand_size}
        return frozenset(name for name, value in given.items() if value is not None)

    def _usual_or_built(self, games: list[Game], verb: str, any_target: bool = False) -> list[Game]:
        """If the file has nothing for the defaults, what it has takes their place."""
        usual = games[0]._replace(targets=ALL_TARGETS) if any_target else games[0]
        if len(games) > 1 or not (built := self.file.built_instead(usual, self._given)):
            return games
        note(f"The default is not built, so this {verb} what is: {built}.")
        return [built]

    def note_defaults(
        self,
        variant: Variant,
        hand_size: int,
        target: int | None,
        own_variant: object,
        own_target: object = None,
    ) -> None:
        """For one hand, whose row may have its own variant or target. None is for all targets."""
        if self.file.coverage:
            own = {"variant": own_variant, "targets": own_target, "hand_size": hand_size}
            given = self._given | {name for name, value in own.items() if value is not None}
            if given != own.keys() and (variant, hand_size, given) not in self._compared:
                self._compared.add((variant, hand_size, given))
                targets = self.targets if target is None else read_targets(target)
                self._note_other_game(Game(self.deck, variant, hand_size, targets), given)

    def _note_other_game(self, game: Game, given: frozenset[str]) -> None:
        if built := self.file.built_instead(game, given):
            note(f"The defaults give {game}, but the file holds {built}.")


def read_depth(one: bool, dedupe: str, limit: int | None) -> Depth:
    check_choice("level of sameness", dedupe, DEDUPE_LEVELS)
    check_count("the limit", limit, least=0)
    return Depth(bool(one), cast(Dedupe, dedupe), limit)


def check_count(what: str, count: int | None, least: int = 1) -> None:
    if count is not None and (type(count) is not int or count < least):
        raise InputError(f"{what} must be a whole number from {least}, not {count!r}")
