"""Checks that read the whole file: integrity, format, stray rows and digests."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing

from s24db.commands.verify.all_solutions import puzzle_name
from s24db.store import schema
from s24db.store.coverage import record_built_targets
from s24db.store.older_formats import FORMAT_THAT_ADDED
from s24db.store.reader import DECK_ROWS, Reader
from s24db.store.users_objects import users_names

Part = tuple[str, int, int]
"""A variant, a hand size and a target."""

_OBJECTS = "SELECT name, CASE type WHEN 'view' THEN sql END FROM sqlite_master WHERE sql NOT NULL"
_COLUMNS = """
    SELECT name, type, pk FROM pragma_table_info(:name, 'main')
    UNION ALL SELECT name, '', 0 FROM pragma_index_info(:name, 'main')
"""
# A puzzle's solutions come in the order of their key. Sorting them would take a third longer.
_DIGEST_LINES = """
    SELECT p.target, CAST(group_concat(CASE WHEN one_solution IS NULL
        THEN printf('%s|%s|%s|%s|%s|%s\n', cards, solution_count, skill, difficulty_tenths, rank,
            expression)
        ELSE printf('%s|%s%s\n', cards, one_solution,
            coalesce(solution_count, skill, difficulty_tenths, rank)) END, '') AS BLOB)
    FROM stored_hand h CROSS JOIN stored_puzzle p ON p.hand_id = h.id
    LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
    WHERE variant = ? AND hand_size = ? GROUP BY h.id, p.target ORDER BY h.id, p.target
"""
_COUNTS = """
    SELECT (SELECT count(*) FROM stored_puzzle), (SELECT count(*) FROM stored_solution),
        count(*), total(solution_count)
    FROM stored_hand CROSS JOIN stored_puzzle ON hand_id = id
"""
_ORPHANS = """
    SELECT ifnull(variant, 'unknown variant'), ifnull(cards, '#' || hand_id), target FROM (
        SELECT hand_id, target FROM stored_solution s WHERE NOT EXISTS
            (SELECT 1 FROM stored_puzzle p WHERE p.hand_id = s.hand_id AND p.target = s.target)
        UNION SELECT hand_id, target FROM stored_puzzle
        WHERE hand_id NOT IN (SELECT id FROM stored_hand)
    ) LEFT JOIN stored_hand ON id = hand_id LIMIT 1000
"""


def part_name(part: Part) -> str:
    return "{}, {} cards, target {}".format(*part)


def integrity_problems(reader: Reader) -> Iterator[str]:
    for (message,) in reader.query("PRAGMA integrity_check(10)"):
        if message != "ok":
            yield f"SQLite's integrity check: {' '.join(message.split())}"


def format_problems(reader: Reader) -> Iterator[str]:
    """Tables, indexes and views that are not those of the file's format."""
    if reader.format_version < 1:
        yield "the file has no format version"
        return
    found = dict(reader.query(_OBJECTS))
    with reader.borrowed() as connection:
        theirs = users_names(connection)
    with closing(sqlite3.connect(":memory:")) as blank:
        if reader.format_version == schema.FORMAT_VERSION:
            blank.executescript(";".join(schema.statements().values()))
        else:
            from s24db.store.revisions import upgrade

            upgrade(blank, reader.format_version)
        for name, view in blank.execute(_OBJECTS).fetchall():
            if name in theirs and name in schema.LATER_VIEWS:
                continue
            key = {"name": name}
            if found.get(name, "") != view or (
                not view and reader.query(_COLUMNS, key) != blank.execute(_COLUMNS, key).fetchall()
            ):
                yield f"{name} is missing, or differs from format {reader.format_version}"


def deck_problems(reader: Reader) -> Iterator[str]:
    if [row[1] for row in reader.query(DECK_ROWS)] != [reader.deck.spec]:
        yield f"stored_deck should have one row, with the cards {reader.deck.spec}"


def target_list_problems(reader: Reader) -> Iterator[str]:
    """A wrong list would make the views `classic` and `outcomes` wrong."""
    if reader.format_version < FORMAT_THAT_ADDED["stored_target"]:
        return
    listed = reader.query("SELECT * FROM main.stored_target")
    with reader.borrowed() as connection:
        connection.execute(schema.temporary("stored_target"))
        record_built_targets(connection, reader.coverage)
        if listed != connection.execute("SELECT * FROM temp.stored_target").fetchall():
            yield "stored_target does not list the targets of the coverage"


def stray_rows(reader: Reader) -> Iterator[str]:
    """Rows that belong to nothing."""
    covered = {section[:2] for section in reader.coverage}
    query = "SELECT variant, hand_size, cards FROM stored_hand GROUP BY variant, hand_size"
    for variant, hand_size, cards in reader.query(query):
        if (variant, hand_size) not in covered:
            yield f"{variant}, cards {cards}: the hand does not belong in the file"
    # Where the counts agree and a row is stray all the same, some puzzle's count is wrong.
    ((puzzles, solutions, *expected),) = reader.query(_COUNTS)
    for row in [] if [puzzles, solutions] == expected else reader.query(_ORPHANS):
        yield f"{puzzle_name(*row)}: rows without their puzzle or hand"


def content_digests(reader: Reader, variant: str, hand_size: int) -> dict[Part, str]:
    """The digest of each of these hands' parts that has rows, from the rows themselves."""
    by_target: dict[int, hashlib._Hash] = defaultdict(hashlib.sha256)
    with reader.borrowed() as connection:
        for target, line in connection.execute(_DIGEST_LINES, (variant, hand_size)):
            by_target[target].update(line)
    return {(variant, hand_size, target): sha.hexdigest() for target, sha in by_target.items()}


def recorded_digests(reader: Reader) -> dict[Part, str]:
    """The digests that the build recorded."""
    rows = reader.query("SELECT variant, hand_size, target, sha256 FROM stored_digest")
    return {(variant, hand_size, target): sha for variant, hand_size, target, sha in rows}


def uncovered_problem(reader: Reader, part: Part) -> str:
    """What is wrong with a part that has rows or a digest but is not covered."""
    query = "SELECT cards FROM puzzles WHERE variant = ? AND hand_size = ? AND target = ? LIMIT 1"
    rows = reader.query(query, part)
    name = puzzle_name(part[0], rows[0][0], part[2]) if rows else part_name(part)
    return f"{name}: stored, but outside the coverage"
