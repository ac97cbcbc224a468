"""Which puzzles a command or a call means: what was given, or else the deck's default."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from s24db.game.cards import (
    MAX_CARDS,
    Hand,
    HandLike,
    hand_text,
    hand_words,
    is_typed,
    read_hand,
    read_number,
    split_numbers,
)
from s24db.game.decks import Deck
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Depth, Game, Question
from s24db.game.scales import DEDUPE_LEVELS, Dedupe, check_choice
from s24db.game.targets import Targets, TargetsLike, read_target, read_targets
from s24db.game.variants import Variant, VariantLike, VariantsLike, read_variants
from s24db.store.coverage import can_store_all
from s24db.support.errors import InputError, TargetInDoubtError, shown
from s24db.support.phrases import argument

if TYPE_CHECKING:
    from s24db.game.positions import Position

Given = TypeVar("Given")


class Request(NamedTuple):
    """A deck, and the choices that were made for it. One that is None was left to the deck."""

    deck: Deck
    given_targets: Targets | None = None
    given_variants: list[Variant] | None = None
    given_hand_size: int | None = None
    max_card: int | None = None

    @property
    def targets(self) -> Targets:
        given = self.given_targets
        return self.deck.defaults.targets if given is None else given

    @property
    def target(self) -> int:
        """For a job that has just one."""
        lowest, highest = self.targets.bounds
        if lowest < highest:
            of_deck = f"the deck {self.deck.name} has targets"
            lead = "the targets are" if self.given_targets else of_deck
            raise InputError(f"{lead} {self.targets}; choose just one with {argument('target')}")
        return lowest

    @property
    def variants(self) -> list[Variant]:
        return self.given_variants or [self.deck.defaults.variant]

    @property
    def variant(self) -> Variant:
        """For a job that has just one."""
        if self.given_variants is None:
            return self.deck.defaults.variant
        if len(self.given_variants) > 1:
            raise InputError(f"this takes one {argument('variant')}, and not several")
        return self.given_variants[0]

    @property
    def hand_size(self) -> int:
        given = self.given_hand_size
        return self.deck.defaults.hand_size if given is None else given

    def for_row(self, target: int | None, variant: VariantLike | None) -> "Request":
        """A row of a file may have its own target and variant, and they come before the options."""
        own = read_request(self.deck, target, variant)
        return self._replace(
            given_targets=own.given_targets or self.given_targets,
            given_variants=own.given_variants or self.given_variants,
        )

    def by_row(self) -> Callable[[Any, Any], "Request"]:
        """`for_row` for the rows of a file, which repeat a few targets and variants many times."""
        remembered = lru_cache(maxsize=1 << 14, typed=True)(self.for_row)

        def for_row(target: Any, variant: Any) -> Request:
            try:
                return remembered(target, variant)
            except TypeError:  # A list or a dict cannot be remembered.
                return self.for_row(target, variant)

        return for_row

    def hand(self, cards: HandLike, most: int = MAX_CARDS) -> Hand:
        """The cards as the variant holds them. They need not be cards of the deck."""
        spelling = self.deck.spelling
        if is_typed(cards):
            cards = hand_words(cards)
            self._check_no_target_among(cards, most, lambda some: read_hand(some, spelling, most))
        return self.variant.key(read_hand(cards, spelling, most))

    def question(self, cards: HandLike, most: int = MAX_CARDS) -> Question:
        return Question(self.hand(cards, most), self.target, self.variant)

    def question_to_mark(self, cards: HandLike, most: int, way_out: str) -> Question:
        """Nobody looks at each of many verdicts, so only the deck's own hands get its target."""
        question = self.question(cards, most)
        hand, target, _ = question
        if not self.given_targets and (len(hand) != self.hand_size or not self.deck.has(hand)):
            raise InputError(
                f"{hand_text(hand)} is no hand of the deck {self.deck.name}, so its target may not "
                f"be {target}; give {way_out}"
            )
        return question

    def position(self, numbers: HandLike) -> "Position":
        from s24db.game.positions import arranged, read_position  # Lookups need no fractions.

        read = partial(read_position, spelling=self.deck.spelling)
        if is_typed(numbers):
            self._check_no_target_among(split_numbers(numbers), MAX_CARDS, read)
        return arranged(read(numbers), self.variant)

    def _check_no_target_among(
        self, words: list[str], most: int, read: Callable[[list[str]], object]
    ) -> None:
        """People type the target after the cards, where it would pass for one more card."""
        if self.given_targets or not self.hand_size < len(words) <= most + 1:
            return
        *before, last = words
        read(before)  # A word that is no card is the greater fault, so it is named first.
        readings = [(" ".join(before), last)] if re.fullmatch("-?[0-9]+", last) else []
        if len(words) <= most and read_number(last, self.deck.spelling):
            readings.append((" ".join(words), str(self.targets.nth(0))))
        if readings:
            raise TargetInDoubtError(
                f"{shown(' '.join(words))} has more than the {self.hand_size} numbers that the "
                "deck deals, so the last may be the target",
                readings,
            )

    def games(self, one: bool | None = None) -> list[Game]:
        """A game for each variant. `one` says whether a puzzle gets one solution, or all."""
        deck, size = self.deck.up_to(self.max_card), self.hand_size
        deck.check_hand_size(size)
        games = []
        for variant in self.variants:
            variant.check_hand_size(size)
            if variant.extras and one is not None and not one:
                raise InputError(
                    f"{variant.name} has one solution a puzzle, so no grades, skills or counts"
                )
            usually_one = deck.defaults.one or not can_store_all(variant, size)
            has_one = usually_one if one is None else bool(one)
            games.append(Game(deck, variant, size, self.targets, has_one))
        return games


def read_request(
    deck: Deck,
    target: int | None = None,
    variant: VariantsLike | None = None,
    targets: TargetsLike | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
) -> Request:
    if target is not None:
        check_apart(target=target, targets=targets)
        targets = read_target(target)
    return Request(
        deck,
        None if targets is None else read_targets(targets),
        None if variant is None else read_variants(variant),
        hand_size,
        max_card,
    )


def read_depth(one: bool, dedupe: str, limit: int | None) -> Depth:
    check_choice("level of sameness", dedupe, DEDUPE_LEVELS)
    check_count("the limit", limit, least=0)
    return Depth(bool(one), cast(Dedupe, dedupe), limit)


def check_apart(**arguments: object) -> None:
    """Refuse the first of these arguments together with any of the others, which contradict it."""
    given = [name for name, value in arguments.items() if value is not None and value is not False]
    if len(given) > 1 and given[0] == next(iter(arguments)):
        raise InputError(f"give either {argument(given[0])} or {argument(given[1])}, not both")


def one_or_several(given: object) -> list[Any]:
    """The values of an argument that may be repeated."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [str(given)]


def check_count(what: str, count: int | None, least: int = 1) -> None:
    if count is not None and (type(count) is not int or count < least):
        raise InputError(f"{what} must be a whole number from {least}, not {shown(count)}")


def either(**spellings: Given | None) -> Given | None:
    """The value of an argument that may be given by its option's name or by the call's own."""
    check_apart(**spellings)
    return next((value for value in spellings.values() if value is not None), None)


def rules_of(
    cards: HandLike | None, target: int | None, variant: VariantLike | None
) -> tuple[int | None, VariantLike | None]:
    """A puzzle has its own target and variant, unless others are given."""
    if not isinstance(cards, Puzzle):
        return target, variant
    return cards.target if target is None else target, variant or cards.variant
