"""Fills a draft of the database from shards."""

import hashlib
import marshal
import sqlite3
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from s24db.game.decks import Deck
from s24db.game.targets import Targets
from s24db.solving.difficulty import MODEL
from s24db.store.coverage import Coverage, Section, coverage_rows, record_built_targets

_UNPACK_ONE_EACH = """
    INSERT OR FAIL INTO main.stored_puzzle (hand_id, target, one_solution)
    SELECT hand_id, key, value FROM shard.one_each CROSS JOIN json_each(by_target)
"""


def insert_sql(table: str, columns: Collection[str], rows: int = 1) -> str:
    values = ",".join([f"({','.join('?' * len(columns))})"] * rows)
    # OR FAIL spares SQLite the journal with which it could undo half a statement.
    return f"INSERT OR FAIL INTO {table} ({', '.join(columns)}) VALUES {values}"


class Writer:
    """Merges shards, which must come in id order, and digests them on the way."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._digests: dict[tuple[str, int, int], hashlib._Hash] = defaultdict(hashlib.sha256)

    def remove(self, section: Section, targets: Targets) -> None:
        """Delete whatever is stored for the parts that are about to be solved."""
        hands = "variant = ? AND hand_size = ?"
        ids = f"hand_id IN (SELECT id FROM stored_hand WHERE {hands})"
        for table, rows in (
            ("stored_puzzle", ids),
            ("stored_solution", ids),
            ("stored_digest", hands),
        ):
            self._database.executemany(
                f"DELETE FROM {table} WHERE {rows} AND target BETWEEN ? AND ?",
                [(section.variant, section.hand_size, *span) for span in targets.spans],
            )

    def merge(self, shard: Path) -> tuple[int, int]:
        """Add a shard's rows, and return how many puzzle and solution rows it had."""
        database = self._database
        database.commit()
        database.execute("ATTACH ? AS shard", (str(shard),))
        _, puzzles, solutions = map(
            self._merge_table, ("stored_hand", "stored_puzzle", "stored_solution")
        )
        puzzles += database.execute(_UNPACK_ONE_EACH).rowcount
        for variant, hand_size, by_target in database.execute("SELECT * FROM shard.lines"):
            for target, text in marshal.loads(by_target):
                self._digests[variant, hand_size, target].update(text)
        database.commit()
        database.execute("DETACH shard")
        return puzzles, solutions

    def _merge_table(self, table: str) -> int:
        """A shard has only the columns that its worker filled. The others take their defaults."""
        filled = self._database.execute(f"PRAGMA shard.table_info({table})")
        columns = ", ".join(name for _, name, *_ in filled)
        # Replacing a hand's row with itself is harmless, and it mends a damaged one.
        verb = "REPLACE" if table == "stored_hand" else "INSERT OR FAIL"
        merge = f"{verb} INTO main.{table} ({columns}) SELECT {columns} FROM shard.{table}"
        return self._database.execute(merge).rowcount if columns else 0

    def finish(self, coverage: Coverage, deck: Deck) -> None:
        """Record the digests, what the file now covers, its deck, and the model that scored it."""
        for table in "stored_coverage", "stored_model", "stored_deck":
            self._database.execute(f"DELETE FROM {table}")
        digests = [(*part, digest.hexdigest()) for part, digest in sorted(self._digests.items())]
        spans = coverage_rows(coverage)
        for table, columns, rows in (
            ("stored_digest", "variant hand_size target sha256", digests),
            ("stored_coverage", "variant hand_size min_target max_target solutions", spans),
            ("stored_model", "name", [(MODEL,)]),
            ("stored_deck", "name cards", [(deck.name, deck.spec)]),
        ):
            self._database.executemany(insert_sql(table, columns.split()), rows)
        record_built_targets(self._database, coverage)
