"""The file that answers for a deck: what it has built, and the command that adds the rest."""

from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

from s24db.errors import NotBuiltError, S24Error
from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.questions import Game
from s24db.game.targets import Targets
from s24db.game.variants import VARIANTS, is_known
from s24db.phrases import shell_command
from s24db.store.coverage import (
    NOTHING,
    Coverage,
    Section,
    can_store_all,
    check_storable,
    covered,
    games_in,
    section_of,
)
from s24db.store.diagnosis import command_on
from s24db.store.location import deck_file_name, locate
from s24db.store.reader import Reader

MOST_LISTED_TARGETS = 100_000
NO_COVERAGE: Coverage = {}


class DatabaseFile(NamedTuple):
    path: Path
    deck: Deck = STANDARD_DECK
    reader: Reader | None = None  # None until it has been built, or if only its deck is needed.
    coverage: Coverage = NO_COVERAGE

    def built(self, game: Game) -> Targets:
        """Every target that the file has for these hands."""
        if self.coverage and self.deck.holds(game.deck, game.hand_size):
            return covered(self.coverage, section_of(game))
        return NOTHING

    def games_of(self, deck: Deck) -> list[Game]:
        """All that is built for the deck, in the variants that this release knows."""
        coverage = self.coverage
        games = games_in(
            deck, {each: coverage[each] for each in coverage if is_known(each.variant)}
        )
        return sorted(
            filter(self.built, games),
            key=lambda each: (
                each.variant.name not in VARIANTS,
                each.variant.base.number,
                each.hand_size,
            ),
        )

    def built_instead(self, game: Game, given: Set[str]) -> Game | None:
        """If the file has nothing of a game: one of its own that agrees in the `given` fields."""
        if self.built(game.with_one) & game.targets:
            return None
        for built in self.games_of(game.deck):
            is_alike = all(
                getattr(built, each) == getattr(game, each) for each in given - {"targets"}
            )
            if is_alike and not ("targets" in given and game.targets - built.targets):
                return built._replace(targets=(game.targets & built.targets) or built.targets)
        return None

    def lacking(self, game: Game) -> Targets:
        return game.targets - self.built(game)

    def check_holds(self, deck: Deck, games: list[Game], error: type[S24Error]) -> None:
        """Refuse games whose hands belong in another file. `deck` is theirs, uncut."""
        if self.reader and not self.deck.holds(games[0].deck, games[0].hand_size):
            build = _build_command(self.path.with_name(deck_file_name(deck)), deck, games)
            raise error(
                f"{self.path} holds the deck {self.deck.name}, and {deck.name} needs a file of "
                f"its own; run: {build}"
            )

    def reader_of(self, deck: Deck, games: list[Game]) -> Reader:
        """Raises NotBuiltError unless the games, which differ only in variant, are all built."""
        for game in games:
            check_storable(game, NotBuiltError)
        self.check_holds(deck, games, NotBuiltError)
        unbuilt, missing = list(filter(self.lacking, games)), NOTHING
        if self.reader and not unbuilt:
            return self.reader
        for game in unbuilt:
            lacking = self.lacking(game)
            missing |= game.targets if lacking.size > MOST_LISTED_TARGETS else lacking
        if self.reader and not self.deck.holds(deck, games[0].hand_size):
            deck = self.deck  # It holds the other only up to the highest card that was asked for.
        build = _build_command(
            self.path, deck, [each._replace(targets=missing) for each in unbuilt]
        )
        cause = "there is no database yet"
        if self.reader:
            cause = f"this is not built yet (`{command_on(self.path, 'info')}` shows what is)"
        if not any(self.lacking(game.with_one) for game in unbuilt):
            cause = "this is built with only one solution a puzzle; add --one, or build all"
        raise NotBuiltError(f"{cause}; run: {build}")


NO_FILE = DatabaseFile(Path())


def _build_command(path: Path, deck: Deck, games: list[Game]) -> str:
    first, usual = games[0], deck.defaults
    words = ["build", "--targets", str(first.targets)]
    for game in games:
        words += ["--variant", game.variant.name]
    if first.hand_size != usual.hand_size:
        words += ["--hand-size", str(first.hand_size)]
    if can_store_all(first.variant, first.hand_size) and first.one != usual.one:
        words += ["--one" if first.one else "--all"]
    if deck is not STANDARD_DECK:
        words += ["--deck", deck.name]
    if path != locate(None, deck):
        words += ["--db", str(path)]
    return shell_command(*words)


def listed_targets(reader: Reader, section: Section, targets: Targets) -> list[int]:
    """Each of the targets or, where they are as many as `all`, each that some hand makes."""
    if targets.size <= MOST_LISTED_TARGETS:
        return list(targets)
    reached = reader.query(
        "SELECT target FROM stored_digest WHERE variant = ? AND hand_size = ? ORDER BY target",
        (section.variant, section.hand_size),
    )
    return [target for (target,) in reached if target in targets]
