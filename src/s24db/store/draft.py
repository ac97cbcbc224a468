"""Prepares the copy that a build works on. Nobody reads a draft, so it needs no journal."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from s24db.store import schema
from s24db.store.connections import APPLICATION_ID, connect_leniently, quoted
from s24db.store.users_objects import UsersObject, copy_users_objects, missing_views, users_objects
from s24db.store.writer import Writer
from s24db.support.errors import DatabaseError
from s24db.support.signals import interruptible

_NAME_CLASH = r"\w+ (.+) already exists|there is already an? \w+ named (.+)"
PAGES_AT_ONCE = 10_000
_HAS_MANY_FREE_PAGES = (
    "SELECT freelist_count * 10 > page_count FROM pragma_freelist_count, pragma_page_count"
)


@contextmanager
def open_draft(draft: Path, original: Path | None, afresh: bool) -> Iterator[Writer]:
    """A writer on a new file in the current format, with all that `original` holds.

    With `afresh`, it has only the user's own things from there. Their indexes and triggers on our
    tables are made last, so that they neither vanish nor fire.
    """
    on_ours = copy_users_objects(original, draft) if original and afresh else []
    with closing(sqlite3.connect(draft)) as database, interruptible(database):
        database.execute("PRAGMA synchronous = OFF")
        if original and not afresh:
            with closing(connect_leniently(original)) as source:
                # Python hears Ctrl-C whenever it is told of the progress.
                source.backup(database, pages=PAGES_AT_ONCE, progress=lambda *_: None)
        database.execute("PRAGMA journal_mode = OFF")
        with _name_clashes_explained(original):
            if original and not afresh:
                on_ours = _bring_up_to_date(database)
            else:
                _create(database)
        for name in missing_views(database):
            database.execute(schema.statements()[name])
        yield Writer(database)
        with _name_clashes_explained(original):
            for each in on_ours:
                # An index shares its names with the views, and the user had this one first.
                if each.kind == "index" and each.name.lower() in schema.LATER_VIEWS:
                    database.execute(f"DROP VIEW IF EXISTS {quoted(each.name)}")
                database.execute(each.sql)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        database.commit()


def _bring_up_to_date(database: sqlite3.Connection) -> list[UsersObject]:
    """Returns the user's indexes and triggers on our tables, which it takes out."""
    theirs = users_objects(database)
    on_ours = [each for each in theirs if each.is_on_ours]
    for each in on_ours:
        database.execute(f"DROP {each.kind} {quoted(each.name)}")
    if database.execute("PRAGMA user_version").fetchone()[0] < schema.FORMAT_VERSION:
        # Alembic takes longer to import than a small build takes to run.
        from s24db.store.revisions import upgrade

        upgrade(database, schema.FORMAT_VERSION)
        # This frees the former tables' pages, but it would renumber a user's rowids.
        ((is_loose,),) = database.execute(_HAS_MANY_FREE_PAGES)
        if is_loose and not any(each.kind == "table" for each in theirs):
            database.execute("VACUUM")
    return on_ours


def _create(database: sqlite3.Connection) -> None:
    for name, statement in schema.statements().items():
        if name not in schema.LATER_VIEWS:
            database.execute(statement)
    database.execute("INSERT INTO alembic_version VALUES (?)", (f"{schema.FORMAT_VERSION:04}",))


@contextmanager
def _name_clashes_explained(original: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if clash := re.fullmatch(_NAME_CLASH, str(getattr(error, "orig", error))):
            raise DatabaseError(
                f"cannot write {original}: something of your own is named {clash[1] or clash[2]}, "
                "and this format needs that name; rename yours, and build again"
            ) from error
        raise
