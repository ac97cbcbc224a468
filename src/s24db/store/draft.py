"""Prepares the copy that a build works on. Nobody reads a draft, so it needs no journal."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from s24db.errors import DatabaseError
from s24db.store import schema
from s24db.store.connections import APPLICATION_ID, connect_leniently, quoted
from s24db.store.writer import Writer

_SINCE_FORMAT_2 = ("hands", "stored_deck")  # In a file of format 1 these names are a user's.


@contextmanager
def open_draft(draft: Path, original: Path | None, afresh: bool) -> Iterator[Writer]:
    """A writer on a new file in the current format, with all that `original` holds.

    With `afresh`, it has only the user's own things from there.
    """
    if original:
        with closing(connect_leniently(original)) as source, closing(_open(draft)) as copy:
            source.backup(copy)
    attached, version = _set_aside(draft, afresh) if original else ([], schema.FORMAT_VERSION)
    with closing(_open(draft)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        with _name_clashes_explained(original):
            if afresh or not original:
                _create(database)
            elif version < schema.FORMAT_VERSION:
                # Alembic takes longer to import than a small build takes to run.
                from s24db.store.revisions import upgrade

                upgrade(database, schema.FORMAT_VERSION)
        yield Writer(database)
        for statement in attached:
            database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        database.commit()
        if version < schema.FORMAT_VERSION:
            database.execute("VACUUM")  # The former tables left as many pages free.


def _open(draft: Path) -> sqlite3.Connection:
    database = sqlite3.connect(draft)
    database.execute("PRAGMA synchronous = OFF")
    return database


def _set_aside(draft: Path, ours_too: bool) -> tuple[list[str], int]:
    """Take out users' indexes and triggers on our tables, which must neither vanish nor fire.

    Returns their SQL, and the draft's format.
    """
    with closing(connect_leniently(draft, "mode=rw")) as database:
        database.execute("PRAGMA synchronous = OFF")
        ((version,),) = database.execute("PRAGMA user_version")
        objects = database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master").fetchall()
        statements = schema.statements()
        names = statements.keys() - (_SINCE_FORMAT_2 if version == 1 else ())
        ours = {
            name
            for kind, name, _, _ in objects
            if name in names and (kind == "view") == statements[name].startswith("CREATE VIEW")
        }
        attached = [row for row in objects if row[2] in ours and row[1] not in names and row[3]]
        if ours_too:
            # Dropping a table would read its pages, which may be spoilt. VACUUM leaves them behind.
            database.executemany("DELETE FROM sqlite_master WHERE tbl_name = ?", zip(ours))
        else:
            for kind, name, _, _ in attached:
                database.execute(f"DROP {kind} {quoted(name)}")
    if ours_too:
        with closing(_open(draft)) as database:
            database.execute("VACUUM")
    return [sql for *_, sql in attached], version


def _create(database: sqlite3.Connection) -> None:
    for statement in schema.statements().values():
        database.execute(statement)
    database.execute("INSERT INTO alembic_version VALUES (?)", (f"{schema.FORMAT_VERSION:04}",))


@contextmanager
def _name_clashes_explained(original: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if str(cause := getattr(error, "orig", error)).endswith("already exists"):
            raise DatabaseError(
                f"cannot write {original}: your own {cause}, and this format needs that name; "
                "rename yours, and build again"
            ) from error
        raise
