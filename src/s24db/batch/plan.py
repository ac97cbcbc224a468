"""Decides what a build has to solve."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from s24db.errors import DatabaseError, InputError
from s24db.game.decks import STANDARD_DECK, USUAL, Deck
from s24db.game.targets import TargetsLike
from s24db.game.variants import VARIANTS, Names
from s24db.solving.difficulty import MODEL
from s24db.store import schema
from s24db.store.coverage import NOTHING, Coverage, covered
from s24db.store.location import default_file
from s24db.store.reader import Reader
from s24db.store.repair import intended_content
from s24db.store.scope import Scope, check_storable, other_deck, read_scopes

BROAD_TARGETS = "0-100"
MOST_CARDS_FOR_BROAD_DEFAULT = 4


class Request(NamedTuple):
    """The arguments of `build`. None stands for the default."""

    deck: Deck | None
    targets: TargetsLike | None
    variants: Names | None
    hand_size: int | None
    one: bool | None
    rebuild: bool
    repair: bool

    def scopes(self, deck: Deck) -> list[Scope]:
        """Small hands get many targets and variants, unless their deck has a game of its own."""
        targets, variants, usual = self.targets, self.variants, deck.defaults
        (first, *_) = read_scopes(deck, None, None, self.hand_size)
        if first.hand_size <= MOST_CARDS_FOR_BROAD_DEFAULT and usual.targets == USUAL.targets:
            targets = BROAD_TARGETS if targets is None else targets
            if variants is None:
                variants = [name for name, each in VARIANTS.items() if each.uses_every_card]
        scopes = read_scopes(deck, targets, variants, self.hand_size, one=self.one)
        for scope in scopes:
            check_storable(scope, InputError)
        return scopes


class Plan(NamedTuple):
    """The difference between a file and what was asked for."""

    deck: Deck
    solve: Coverage
    before: Coverage
    exists: bool = False
    outdated: bool = False  # Its format is older.
    rescoring: bool = False  # Another difficulty model scored it.
    repairing: bool = False

    @property
    def after(self) -> Coverage:
        after = self.before | {
            section: self.before.get(section, NOTHING) | new for section, new in self.solve.items()
        }
        return {
            section: targets - after.get(section._replace(one=False), NOTHING)
            if section.one
            else targets
            for section, targets in after.items()
        }

    @property
    def changes_file(self) -> bool:
        return bool(self.solve) or self.outdated


def make_plan(path: Path, request: Request) -> Plan:
    # An empty file, as `mktemp` leaves, holds nothing to lose.
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        deck = request.deck or STANDARD_DECK
        wanted = {scope.section: scope.targets for scope in request.scopes(deck)}
        shares_default = path == default_file() and STANDARD_DECK.holds(deck)
        return Plan(STANDARD_DECK if shares_default else deck, wanted, before={})
    if request.repair:
        deck, coverage = intended_content(path, request.deck)
        coverage = coverage or {scope.section: scope.targets for scope in request.scopes(deck)}
        return Plan(deck, coverage, before={}, exists=True, repairing=True)
    with closing(Reader(path)) as reader:
        deck = request.deck or reader.deck
        scopes = request.scopes(deck)
        if not reader.deck.holds(deck, scopes[0].hand_size):
            raise DatabaseError(other_deck(reader, deck, scopes))
        before, rescoring = reader.coverage, reader.model() != MODEL
        outdated = reader.format_version < schema.FORMAT_VERSION
    solve = {
        section: targets for section, targets in before.items() if rescoring and not section.one
    }
    if unknown := {section.variant for section in solve} - VARIANTS.keys():
        raise DatabaseError(f"{path} holds the unknown variant {min(unknown)!r}; upgrade s24db")
    for scope in scopes:
        new = scope.targets if request.rebuild else scope.targets - covered(before, scope.section)
        # What has all its solutions is never cut down to one.
        with_all = scope.section._replace(one=False)
        kept_whole = new & before.get(with_all, NOTHING)
        for section, targets in (with_all, kept_whole), (scope.section, new - kept_whole):
            if targets:
                solve[section] = solve.get(section, NOTHING) | targets
    return Plan(reader.deck, solve, before, True, outdated, rescoring)
