"""The file that answers for a deck: what it has built, and the command that adds the rest."""

from pathlib import Path
from typing import NamedTuple

from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.questions import Game
from s24db.game.targets import Targets
from s24db.game.variants import VARIANTS, is_known
from s24db.store.coverage import (
    MOST_LISTED_TARGETS,
    NOTHING,
    Coverage,
    Section,
    check_storable,
    covered,
    games_in,
    section_of,
)
from s24db.store.diagnosis import command_on
from s24db.store.location import deck_file_name, locate
from s24db.store.reader import Reader
from s24db.support.errors import NotBuiltError, S24Error
from s24db.support.phrases import argument, shell_command

NO_COVERAGE: Coverage = {}


class DatabaseFile(NamedTuple):
    path: Path
    deck: Deck = STANDARD_DECK
    reader: Reader | None = None  # None until the file has been built.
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
        if not self.reader:
            raise NotBuiltError(f"there is no database yet; run: {build}")
        if not any(self.lacking(game.with_one) for game in unbuilt):
            raise NotBuiltError(
                f"this is built with only one solution a puzzle; to add all, run: {build}"
            )
        raise NotBuiltError(
            f"{unbuilt[0]._replace(targets=missing)}, are not built yet; {self._holdings()}; "
            f"to add what is missing, run: {build}"
        )

    def _holdings(self) -> str:
        """What the file holds, and how to ask for the first of it."""
        games = self.games_of(self.deck)
        if not games:
            return f"`{command_on(self.path, 'info')}` shows what is"
        variants: dict[tuple[int, Targets], list[str]] = {}
        for game in games:
            variants.setdefault((game.hand_size, game.targets), []).append(game.variant.name)
        held = [
            f"{size} cards in {', '.join(names)}, for {targets.in_short}"
            for (size, targets), names in variants.items()
        ]
        _, variant, size, targets, _ = games[0]
        first_targets = str(Targets(targets.spans[:1]))
        choices = [argument("variant", variant.name), argument("targets", first_targets)]
        if size != self.deck.defaults.hand_size:
            choices.append(argument("hand_size", size))
        return f"the file holds {', and '.join(held)}; ask for that as in {' '.join(choices)}"


NO_FILE = DatabaseFile(Path())


def _build_command(path: Path, deck: Deck, games: list[Game]) -> str:
    first, usual = games[0], deck.defaults
    words = ["build", "--targets", str(first.targets)]
    for game in games:
        words += ["--variant", game.variant.name]
    if first.hand_size != usual.hand_size:
        words += ["--hand-size", str(first.hand_size)]
    if usual.one and not first.one:
        words += ["--all"]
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
