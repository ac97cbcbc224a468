"""Fills a draft of the database from shards."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from s24db.game.decks import Deck
from s24db.game.targets import Targets
from s24db.solving.difficulty import MODEL
from s24db.store import schema
from s24db.store.coverage import Coverage, Section, stored_bounds

SHARD_TABLES = (schema.HAND, schema.PUZZLE, schema.SOLUTION)
DIGEST_LINES = schema.Table(
    "lines", (), dict.fromkeys(("variant", "hand_size", "target", "text"), "")
)
"""A shard's share of the text that each digest covers."""


class Writer:
    """Merges shards, which must come in id order, and digests them on the way."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._digests: dict[tuple[str, int, int], hashlib._Hash] = defaultdict(hashlib.sha256)

    def remove(self, section: Section, targets: Targets) -> None:
        """Delete whatever is stored for the parts that are about to be solved."""
        hands = "variant = ? AND hand_size = ?"
        ids = f"hand_id IN (SELECT id FROM stored_hand WHERE {hands})"
        for table, rows in (schema.PUZZLE, ids), (schema.SOLUTION, ids), (schema.DIGEST, hands):
            self._database.executemany(
                f"DELETE FROM {table.name} WHERE {rows} AND target BETWEEN ? AND ?",
                [(section.variant, section.hand_size, *span) for span in targets.spans],
            )

    def merge(self, shard: Path) -> tuple[int, int]:
        """Add a shard's rows, and return how many puzzle and solution rows it had."""
        database = self._database
        database.commit()
        database.execute("ATTACH ? AS shard", (str(shard),))
        _, puzzles, solutions = map(self._merge_table, SHARD_TABLES)
        for variant, hand_size, target, text in database.execute("SELECT * FROM shard.lines"):
            self._digests[variant, hand_size, target].update(text)
        database.commit()
        database.execute("DETACH shard")
        return puzzles, solutions

    def _merge_table(self, table: schema.Table) -> int:
        columns = ", ".join(table.columns)
        # Replacing a hand's row with itself is harmless, and it mends a damaged one.
        verb = "REPLACE" if table is schema.HAND else "INSERT OR FAIL"
        return self._database.execute(
            f"{verb} INTO main.{table.name} ({columns}) SELECT {columns} FROM shard.{table.name}"
        ).rowcount

    def finish(self, coverage: Coverage, deck: Deck) -> None:
        """Record the digests, what the file now covers, its deck, and the model that scored it."""
        for table in schema.COVERAGE, schema.MODEL, schema.DECK:
            self._database.execute(f"DELETE FROM {table.name}")
        digests = [(*part, digest.hexdigest()) for part, digest in sorted(self._digests.items())]
        spans = [
            (variant, hand_size, *stored_bounds(span), "one" if one else "all")
            for (variant, hand_size, one), targets in sorted(coverage.items())
            for span in targets.spans
        ]
        self._insert(schema.DIGEST, digests)
        self._insert(schema.COVERAGE, spans)
        self._insert(schema.MODEL, [(MODEL,)])
        self._insert(schema.DECK, [(deck.name, deck.spec)])

    def _insert(self, table: schema.Table, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._database.executemany(table.insert(len(rows[0])), rows)
