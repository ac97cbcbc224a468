"""Fills a draft of the database. Nobody reads a draft, so it needs no journal."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, column, create_engine, select, table

from s24db.game.targets import MAX_TARGET, Targets
from s24db.game.variants import Variant
from s24db.solving.difficulty import MODEL
from s24db.store import file, schema
from s24db.store.reader import Coverage
from s24db.store.revisions import upgrade

_MERGES = [
    # Replacing a hand's row with itself is harmless, and it mends a damaged one.
    stored.insert()
    .prefix_with("OR REPLACE" if stored is schema.hand else "")
    .from_select(
        stored.c.keys(),
        select(table(stored.name, *map(column, stored.c.keys()), schema="shard")),
    )
    for stored in (schema.hand, schema.puzzle, schema.solution)
]
_DIGEST_LINES = select(
    table("lines", *map(column, ("variant", "hand_size", "target", "text")), schema="shard")
)


class Writer:
    """Merges shards, which must come in id order, and digests them on the way."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._digests: dict[tuple[str, int, int], hashlib._Hash] = defaultdict(hashlib.sha256)

    def remove(self, variant: Variant, hand_size: int, targets: Targets) -> None:
        """Delete what is about to be solved again."""
        hand, digest = schema.hand.c, schema.digest.c
        ids = select(hand.id).where(hand.variant == variant.name, hand.hand_size == hand_size)
        for low, high in targets.spans:
            for stored in (schema.puzzle, schema.solution):
                self._connection.execute(
                    stored.delete().where(
                        stored.c.hand_id.in_(ids),
                        stored.c.target.between(low, high),
                    )
                )
            self._connection.execute(
                schema.digest.delete().where(
                    digest.variant == variant.name,
                    digest.hand_size == hand_size,
                    digest.target.between(low, high),
                )
            )
        self._connection.commit()

    def merge(self, shard: Path) -> tuple[int, int]:
        """Add a shard's rows, and return how many puzzles and solutions it had."""
        self._connection.exec_driver_sql("ATTACH ? AS shard", (str(shard),))
        _, puzzles, solutions = (self._connection.execute(merge).rowcount for merge in _MERGES)
        for variant, hand_size, target, text in self._connection.execute(_DIGEST_LINES):
            self._digests[variant, hand_size, target].update(text)
        self._connection.commit()
        self._connection.exec_driver_sql("DETACH shard")
        return puzzles, solutions

    def finish(self, coverage: Coverage) -> None:
        """Record the digests, what the file now covers, and the model that scored it."""
        digests = [(*part, digest.hexdigest()) for part, digest in sorted(self._digests.items())]
        spans = [
            (*key, *(None if abs(end) == MAX_TARGET and low < high else end for end in (low, high)))
            for key, targets in sorted(coverage.items())
            for low, high in targets.spans
        ]
        self._connection.execute(schema.coverage.delete())
        self._connection.execute(schema.model.delete())
        for stored, rows in (
            (schema.digest, digests),
            (schema.coverage, spans),
            (schema.model, [(MODEL,)]),
        ):
            if rows:
                named = [dict(zip(stored.c.keys(), row, strict=True)) for row in rows]
                self._connection.execute(stored.insert(), named)
        self._connection.commit()


@contextmanager
def open_draft(draft: Path, original: Path | None) -> Iterator[Writer]:
    """A writer on a new file in the current format, with all that `original` holds."""
    if original:
        with (
            closing(file.connect_read_only(original)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA synchronous = OFF")
            source.backup(copy)
    engine = create_engine(URL.create("sqlite", database=str(draft)), poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = OFF")
        connection.exec_driver_sql("PRAGMA synchronous = OFF")
        upgrade(connection, file.FORMAT_VERSION)
        yield Writer(connection)
