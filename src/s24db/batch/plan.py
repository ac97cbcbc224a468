"""Decides what a build has to solve."""

from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from s24db.errors import DatabaseError, InputError
from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.questions import Game
from s24db.game.variants import VARIANTS, is_known
from s24db.notes import note
from s24db.request import Request
from s24db.solving.difficulty import MODEL
from s24db.store import schema
from s24db.store.coverage import NOTHING, Coverage, check_storable, covered, games_in, section_of
from s24db.store.database_file import DatabaseFile
from s24db.store.location import default_file
from s24db.store.reader import Reader
from s24db.store.repair import intended_content


class Plan(NamedTuple):
    """The difference between a file and what was asked for."""

    deck: Deck
    solve: Coverage
    before: Coverage
    exists: bool = False
    outdated: bool = False  # Its format is older.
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
                    f"build {name} with another --db"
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


def _games(request: Request, file: DatabaseFile) -> list[Game]:
    request = request.on(file)
    games = request.games_to_build()
    for game in games:
        check_storable(game, InputError)
    file.check_holds(request.deck, games, DatabaseError)
    return games


def _coverage(games: list[Game]) -> Coverage:
    return {section_of(game): game.targets for game in games}


def make_plan(request: Request, rebuild: bool, repair: bool) -> Plan:
    path = request.file.path
    # An empty file, as `mktemp` leaves, holds nothing to lose.
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        if repair:
            raise DatabaseError(f"there is no database at {path} to repair; build without --repair")
        wanted = _coverage(_games(request, DatabaseFile(path)))
        shares_default = path == default_file() and STANDARD_DECK.holds(request.deck)
        return Plan(STANDARD_DECK if shares_default else request.deck, wanted, before={})
    if repair:
        deck, coverage = intended_content(path, request.named_deck)
        if request.named_deck and request.named_deck.name != deck.name:
            note(f"--deck has no effect, as a repair keeps the deck {deck.name}.")
        coverage = coverage or _coverage(_games(request, DatabaseFile(path, deck)))
        return Plan(deck, coverage, before={}, exists=True, repairing=True)
    with closing(Reader(path)) as reader:
        wanted = _coverage(_games(request, DatabaseFile(path, reader.deck, reader)))
        before, rescoring = reader.coverage, reader.model() != MODEL
        slots = {name: reader.slot_of(name) for name, _, _ in before}
        outdated = reader.format_version < schema.FORMAT_VERSION
    solve = {
        section: targets for section, targets in before.items() if rescoring and not section.one
    }
    if unknown := [section.variant for section in solve if not is_known(section.variant)]:
        raise DatabaseError(f"{path} holds the unknown variant {min(unknown)!r}; upgrade s24db")
    for asked, new in wanted.items():
        if not rebuild:
            new -= covered(before, asked)
        # What has all its solutions is never cut down to one.
        with_all = asked._replace(one=False)
        kept_whole = new & before.get(with_all, NOTHING)
        if asked.one and kept_whole:
            note("--one has no effect on the parts that have all their solutions.")
        for section, targets in (with_all, kept_whole), (asked, new - kept_whole):
            if targets:
                solve[section] = solve.get(section, NOTHING) | targets
    return Plan(reader.deck, solve, before, True, outdated, rescoring, slots_taken=slots)
