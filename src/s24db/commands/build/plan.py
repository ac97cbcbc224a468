"""Decides what a build has to solve."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.questions import Game
from s24db.game.targets import Targets
from s24db.game.variants import VARIANTS, is_known
from s24db.request import Request
from s24db.solving.difficulty import MODEL
from s24db.store import schema
from s24db.store.coverage import NOTHING, Coverage, check_storable, covered, games_in, section_of
from s24db.store.database_file import DatabaseFile
from s24db.store.location import default_file
from s24db.store.reader import Reader
from s24db.store.repair import intended_content
from s24db.store.users_objects import missing_views
from s24db.support.errors import DatabaseError, InputError
from s24db.support.phrases import argument

BROAD_TARGETS = Targets([(0, 100)])
MOST_CARDS_FOR_A_BROAD_BUILD = 4


class Order(NamedTuple):
    """What a build was asked to do. Unless the deck was named, the file's own takes its place."""

    path: Path
    request: Request
    is_deck_named: bool
    one: bool | None
    rebuild: bool
    repair: bool


class Plan(NamedTuple):
    """The difference between a file and what was asked for."""

    deck: Deck
    solve: Coverage
    before: Coverage
    exists: bool = False
    outdated: bool = False  # Its format is older, or it lacks a view.
    rescoring: bool = False  # Another difficulty model scored it.
    repairing: bool = False
    slots_taken: Mapping[str, int] = {}

    @property
    def games(self) -> list[Game]:
        return games_in(self.deck, self.solve)

    @property
    def slots(self) -> dict[str, int]:
        """Each variant's part of a hand's id. A file gives those with a + the free ones."""
        slots = {name: slot for name, slot in self.slots_taken.items() if slot >= 0}
        slots |= {name: each.base.number for name, each in VARIANTS.items()}
        for name in sorted({section.variant for section in self.solve} - slots.keys()):
            if not (free := set(range(schema.VARIANT_SLOTS)).difference(slots.values())):
                most = schema.VARIANT_SLOTS - len(VARIANTS)
                raise InputError(
                    f"a file holds at most {most} variants with extras or bans; "
                    f"build {name} with another {argument('db')}"
                )
            slots[name] = max(free)  # The low ones are left for later releases.
        return slots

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


def _wanted(order: Order, file: DatabaseFile) -> Coverage:
    request = order.request if order.is_deck_named else order.request._replace(deck=file.deck)
    games = request.games(order.one)
    # Small hands get many targets and variants, unless their deck has a game of its own.
    if request.hand_size <= MOST_CARDS_FOR_A_BROAD_BUILD and not request.deck.defaults.one:
        every = [variant for variant in VARIANTS.values() if variant.uses_every_card]
        games = request._replace(
            given_targets=request.given_targets or BROAD_TARGETS,
            given_variants=request.given_variants or every,
        ).games(order.one)
    for game in games:
        check_storable(game, InputError)
    file.check_holds(request.deck, games, DatabaseError)
    return {section_of(game): game.targets for game in games}


def make_plan(order: Order) -> Plan:
    path, deck = order.path, order.request.deck
    # An empty file, as `mktemp` leaves, holds nothing to lose.
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        if order.repair:
            raise DatabaseError(
                f"there is no database at {path} to repair; build without {argument('repair')}"
            )
        wanted = _wanted(order, DatabaseFile(path))
        shares_default = path == default_file() and STANDARD_DECK.holds(deck)
        return Plan(STANDARD_DECK if shares_default else deck, wanted, before={})
    if order.repair:
        deck, coverage = intended_content(path, deck if order.is_deck_named else None)
        coverage = coverage or _wanted(order, DatabaseFile(path, deck))
        return Plan(deck, coverage, before={}, exists=True, repairing=True)
    with closing(Reader(path)) as reader:
        wanted = _wanted(order, DatabaseFile(path, reader.deck, reader))
        before, rescoring = reader.coverage, reader.model() != MODEL
        slots = {name: reader.slot_of(name) for name, _, _ in before}
        with reader.borrowed() as connection:
            lacks_a_view = bool(missing_views(connection))
        outdated = lacks_a_view or reader.format_version < schema.FORMAT_VERSION
    solve = {
        section: targets for section, targets in before.items() if rescoring and not section.one
    }
    if unknown := [section.variant for section in solve if not is_known(section.variant)]:
        raise DatabaseError(f"{path} holds the unknown variant {min(unknown)!r}; upgrade s24db")
    for asked, new in wanted.items():
        if not order.rebuild:
            new -= covered(before, asked)
        # What has all its solutions is never cut down to one.
        with_all = asked._replace(one=False)
        kept_whole = new & before.get(with_all, NOTHING)
        for section, targets in (with_all, kept_whole), (asked, new - kept_whole):
            if targets:
                solve[section] = solve.get(section, NOTHING) | targets
    return Plan(reader.deck, solve, before, True, outdated, rescoring, slots_taken=slots)
