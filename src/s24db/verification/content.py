"""Checks that read the whole file: integrity, format, hands and digests."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from sqlalchemy import create_engine

from s24db.game.decks import HAND_SIZES, STANDARD_DECK
from s24db.game.variants import VARIANTS
from s24db.store.numbering import blocks
from s24db.store.reader import Reader
from s24db.store.revisions import upgrade
from s24db.verification.resolving import puzzle_name

Part = tuple[str, int, int]
"""A variant, a hand size and a target."""

_STRUCTURE = """
    SELECT m.name, json_array(
        CASE m.type WHEN 'view' THEN m.sql END,
        (SELECT group_concat(c.name || ' ' || c.type || c.pk) FROM pragma_table_info(m.name) c),
        (SELECT group_concat(i.name) FROM pragma_index_info(m.name) i)
    ) FROM sqlite_master m
"""
_DIGEST_LINES = """
    SELECT p.target, CAST(
        cards || '|' || solution_count || '|' || skill || '|' || difficulty_tenths || '|'
        || ifnull(rank || '|' || expression, '') || char(10) AS BLOB)
    FROM stored_hand h CROSS JOIN stored_puzzle p ON p.hand_id = h.id
    LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
    WHERE variant = ? AND hand_size = ? ORDER BY h.id, p.target, rank
"""
_ORPHANS = """
    SELECT hand_id, target FROM stored_solution s WHERE NOT EXISTS
        (SELECT 1 FROM stored_puzzle p WHERE p.hand_id = s.hand_id AND p.target = s.target)
    UNION SELECT hand_id, target FROM stored_puzzle
    WHERE hand_id NOT IN (SELECT id FROM stored_hand)
"""


def part_name(part: Part) -> str:
    return "{}, {} cards, target {}".format(*part)


def structure_problems(reader: Reader) -> Iterator[str]:
    """Faults that make further checks pointless."""
    for (message,) in reader.connection.execute("PRAGMA integrity_check(10)"):
        if message != "ok":
            yield f"SQLite's integrity check: {' '.join(message.split())}"
    if reader.format_version < 1:
        yield "the file has no format version"
        return
    with closing(sqlite3.connect(":memory:")) as blank:
        with create_engine("sqlite://", creator=lambda: blank).connect() as connection:
            upgrade(connection, reader.format_version)
        expected = dict(blank.execute(_STRUCTURE))
    found = dict(reader.connection.execute(_STRUCTURE))
    for name, structure in expected.items():
        if found.get(name) != structure:
            yield f"{name} is missing, or differs from format {reader.format_version}"
    for variant, hand_size in reader.coverage:
        if variant not in VARIANTS or hand_size not in HAND_SIZES:
            yield f"the coverage names hands that do not exist: {variant}, {hand_size} cards"


def hand_problems(reader: Reader) -> Iterator[str]:
    """Hands that are missing, changed or added, and rows that belong to nothing."""
    query = "SELECT id, variant, hand_size, cards, card_bits, deals FROM stored_hand"
    stored = {row[0]: row for row in reader.connection.execute(query)}
    names = {number: (row[1], row[3]) for number, row in stored.items()}
    for name, hand_size in reader.coverage:
        for block in blocks(STANDARD_DECK, hand_size):
            for row in block.rows(VARIANTS[name], STANDARD_DECK):
                names[row[0]] = name, row[3]
                if stored.pop(row[0], None) != row:
                    yield f"{name}, cards {row[3]}: the hand is missing or changed"
    for row in stored.values():
        yield f"{row[1]}, cards {row[3]}: the hand does not belong in the file"
    for number, target in islice(reader.connection.execute(_ORPHANS), 1000):
        variant, cards = names.get(number, ("unknown variant", f"#{number}"))
        yield f"{puzzle_name(variant, cards, target)}: rows without their puzzle or hand"


def content_digests(reader: Reader) -> dict[Part, str]:
    """The digest of each part that has rows, from the rows themselves."""
    digests: dict[Part, str] = {}
    for name, hand_size in reader.coverage:
        by_target: dict[int, hashlib._Hash] = defaultdict(hashlib.sha256)
        for target, line in reader.connection.execute(_DIGEST_LINES, (name, hand_size)):
            by_target[target].update(line)
        digests |= {(name, hand_size, key): sha.hexdigest() for key, sha in by_target.items()}
    return digests


def recorded_digests(reader: Reader) -> dict[Part, str]:
    """The digests that the build recorded."""
    rows = reader.connection.execute("SELECT variant, hand_size, target, sha256 FROM stored_digest")
    return {(variant, hand_size, target): sha for variant, hand_size, target, sha in rows}


def uncovered_problem(reader: Reader, part: Part) -> str:
    """What is wrong with a part that has rows or a digest but is not covered."""
    query = "SELECT cards FROM puzzles WHERE variant = ? AND hand_size = ? AND target = ? LIMIT 1"
    row = reader.connection.execute(query, part).fetchone()
    name = puzzle_name(part[0], row[0], part[2]) if row else part_name(part)
    return f"{name}: stored, but outside the coverage"
