"""Reads what a damaged file was meant to hold, trusting no one table."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from s24db.game.decks import DECKS, HAND_SIZES, STANDARD_DECK, SUITS, Deck
from s24db.game.targets import MAX_TARGET, Targets
from s24db.game.variants import is_known, variant_named
from s24db.store.connections import connect_leniently
from s24db.store.coverage import NOTHING, Coverage, Section, can_store_all, covered
from s24db.store.diagnosis import beyond_repair, format_version
from s24db.store.older_formats import table_stand_ins
from s24db.store.reader import DECK_ROWS, recorded_decks
from s24db.support.errors import DatabaseError
from s24db.support.phrases import argument

_RANGES = "SELECT variant, hand_size, min_target, max_target, solutions FROM stored_coverage"


def _readable_rows(database: sqlite3.Connection, query: str) -> list[Any]:
    rows: list[Any] = []
    with suppress(sqlite3.DatabaseError):
        rows.extend(database.execute(query))
    return rows


def intended_content(path: Path, given_deck: Deck | None) -> tuple[Deck, Coverage]:
    """The file's deck, and every part that its coverage or its digests name."""
    version = format_version(path)
    if obstacle := beyond_repair(path):
        raise DatabaseError(f"cannot repair {path}: {obstacle}")
    with closing(connect_leniently(path)) as database:
        for statement in table_stand_ins(version):
            _readable_rows(database, statement)
        deck = _intended_deck(database, given_deck)
        ranges = _readable_rows(database, _RANGES)
        parts = _readable_rows(database, "SELECT variant, hand_size, target FROM stored_digest")
    if deck is None:
        raise DatabaseError(f"{path} no longer says which deck it holds; add {argument('deck')}")
    named_twice = {row[0] for row in ranges} & {row[0] for row in parts}
    if later := [name for name in named_twice if not is_known(name)]:
        raise DatabaseError(f"{path} holds the unknown variant {min(later)!r}; upgrade s24db")
    coverage: Coverage = {}
    for name, size, low, high, solutions in ranges:
        span = -MAX_TARGET if low is None else low, MAX_TARGET if high is None else high
        _add(coverage, Section(name, size, solutions == "one"), span)
    for name, size, target in parts:
        _add(coverage, Section(name, size, deck.defaults.one), (target, target))
    return deck, coverage


def _add(coverage: Coverage, section: Section, span: tuple[Any, Any]) -> None:
    name, size, one = section
    if is_known(name) and size in HAND_SIZES and set(map(type, span)) == {int}:
        section = Section(name, size, one or not can_store_all(variant_named(name), size))
        if new := Targets([span]) - covered(coverage, section._replace(one=True)):
            coverage[section] = coverage.get(section, NOTHING) | new


def _intended_deck(database: sqlite3.Connection, given: Deck | None) -> Deck | None:
    """The deck on record. Where that is lost or at odds, the one that explains the hands."""
    recorded = recorded_decks(_readable_rows(database, DECK_ROWS))
    if len({deck.spec for deck in recorded}) == 1:
        return recorded[0]
    if given:
        return given
    hands = [
        (tuple(map(int, cards.split())), variant_named(name).ordered, deals)
        for name, cards, deals in _readable_rows(
            database,
            "SELECT variant, CAST(cards AS BLOB), deals FROM stored_hand WHERE cards NOT NULL",
        )
        if is_known(name) and re.fullmatch(rb"-?[0-9]+( -?[0-9]+)*", cards)
    ]
    if not hands:
        return None if recorded else STANDARD_DECK
    cards = {card for hand, _, _ in hands for card in hand}
    for deck in *recorded, *DECKS.values(), Deck(dict.fromkeys(cards, SUITS)):
        if set(deck.cards) == cards and all(
            deck.deals(hand, ordered) == deals for hand, ordered, deals in hands
        ):
            return deck
    return None
