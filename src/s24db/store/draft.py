"""Prepares the copy that a build works on. Nobody reads a draft, so it needs no journal."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from s24db.errors import DatabaseError
from s24db.store import file, schema
from s24db.store.writer import Writer


@contextmanager
def open_draft(draft: Path, original: Path | None) -> Iterator[Writer]:
    """A writer on a new file in the current format, with all that `original` holds."""
    with closing(sqlite3.connect(draft)) as database:
        database.execute("PRAGMA synchronous = OFF")
        if original:
            with closing(file.connect_read_only(original)) as source:
                source.backup(database)
        database.execute("PRAGMA journal_mode = OFF")
        with _attachments_set_aside(database):
            ((version,),) = database.execute("PRAGMA user_version")
            if original is None:
                _create(database)
            elif version < file.FORMAT_VERSION:
                _upgrade(database, original)
            yield Writer(database)
        database.execute(f"PRAGMA application_id = {file.APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {file.FORMAT_VERSION}")
        database.commit()
        if original and version < file.FORMAT_VERSION:
            database.execute("VACUUM")  # The former tables left as many pages free.


@contextmanager
def _attachments_set_aside(database: sqlite3.Connection) -> Iterator[None]:
    """Users' indexes and triggers on our tables, which must neither vanish nor fire."""
    ours = schema.statements()
    attached = [
        (kind, name, sql)
        for kind, name, table, sql in database.execute(
            "SELECT type, name, tbl_name, sql FROM sqlite_master"
        )
        if sql and table in ours and name not in ours
    ]
    for kind, name, _ in attached:
        database.execute(f"DROP {kind} {file.quoted(name)}")
    yield
    for _, _, sql in attached:
        database.execute(sql)


def _create(database: sqlite3.Connection) -> None:
    for statement in schema.statements().values():
        database.execute(statement)
    database.execute("INSERT INTO alembic_version VALUES (?)", (f"{file.FORMAT_VERSION:04}",))


def _upgrade(database: sqlite3.Connection, original: Path) -> None:
    from s24db.store.revisions import upgrade  # Alembic takes longer to import than a small build.

    try:
        upgrade(database, file.FORMAT_VERSION)
    except Exception as error:
        if str(cause := getattr(error, "orig", "")).endswith("already exists"):
            raise DatabaseError(
                f"cannot upgrade {original}: your own {cause}, and the new format needs that "
                "name; rename yours, and build again"
            ) from error
        raise
