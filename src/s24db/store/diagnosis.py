"""Explains what is wrong with a database file, and what to do about it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from s24db.store import schema
from s24db.store.connections import connect_leniently, is_defensive, is_ours
from s24db.support.errors import DamagedError, DatabaseError
from s24db.support.phrases import shell_command

SQLITE_WITH_STRICT = (3, 37)  # Format 1 has STRICT tables, and so may a user.
_CORRUPTION = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_SIGNS_OF_DAMAGE = ("no such table", "no such column", "Could not decode")


def read_recovering(
    connection: sqlite3.Connection, path: Path, sql: str, arguments: Any = ()
) -> list[Any]:
    """Run a query. If a writer crashed, first let SQLite undo its unfinished change."""
    try:
        return connection.execute(sql, arguments).fetchall()
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY_ROLLBACK":
            raise
    try:
        with closing(connect_leniently(path, "mode=rw")) as recovering:
            recovering.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        raise DatabaseError(
            f"a program crashed while it was writing to {path}, and its journal must be rolled "
            f"back; as a user who may write there, run: {command_on(path, 'info')}"
        ) from error
    return connection.execute(sql, arguments).fetchall()


def format_version(path: Path) -> int:
    """The format of an s24db file that this release can read. Any other file is an error."""
    if not os.path.exists(path):
        raise missing(path)
    if not path.is_file():
        kind = "a folder" if path.is_dir() else "not a regular file"
        raise DatabaseError(f"{path} is {kind}; give the path of a database file")
    if not os.access(path, os.R_OK):
        raise DatabaseError(f"cannot read {path}: Permission denied")
    with explained(path):
        if not is_ours(path):
            raise DatabaseError(f"{path} is not an s24db database; give another path")
        with closing(connect_leniently(path)) as connection:
            version: int = read_recovering(connection, path, "PRAGMA user_version")[0][0]
    if version > schema.FORMAT_VERSION:
        raise DatabaseError(
            f"{path} has format {version}, which is newer than this release's "
            f"format {schema.FORMAT_VERSION}; upgrade s24db"
        )
    return version


def command_on(path: Path, *words: str) -> str:
    """A command on this file, ready to paste."""
    return shell_command(*words, "--db", str(path))


def missing(path: Path, deck: str | None = None) -> DatabaseError:
    build = shell_command("build", *(["--deck", deck] if deck else []))
    return DatabaseError(f"there is no database at {path}; `{build}` makes one")


def remedy(path: Path) -> str:
    """What to do about a damaged file."""
    repair = command_on(path, "build", "--repair")
    return beyond_repair(path) or f"to mend it and keep your own tables, run: {repair}"


def beyond_repair(path: Path) -> str | None:
    """Why a repair would fail, and what to do instead. Deleting is the last resort."""
    from s24db.store.users_objects import CopyError, copy_users_objects

    try:
        copy_users_objects(path, None)
    except CopyError as what:
        cause = what.__cause__
        is_spoilt = getattr(cause, "sqlite_errorname", "").startswith(_CORRUPTION)
        if (is_spoilt or "sqlite_master" in str(cause)) and is_defensive():
            return (
                f"this SQLite is in defensive mode, and cannot copy {what}; "
                "repair it with Python 3.12 or later, which can turn that mode off"
            )
        if is_spoilt:
            return (
                f"SQLite cannot read {what}; save what you can with the sqlite3 shell's .recover, "
                "then delete it and build again"
            )
        return f"SQLite cannot copy {what} ({cause}); mend or drop that, and verify again"
    return columns_in_the_way(path)


def columns_in_the_way(path: Path) -> str | None:
    """A build writes the rows of our tables anew, so it would empty a column of the user's."""
    from s24db.store.users_objects import added_columns

    with closing(connect_leniently(path)) as database:
        added = added_columns(database)
    if not added:
        return None
    return (
        f"your own {', '.join(added)} would be lost, as a build writes our tables anew; copy it to "
        "a table of your own, remove it with ALTER TABLE ... DROP COLUMN, and try again"
    )


def damaged(path: Path, cause: object) -> DamagedError:
    """The error for an s24db file that cannot be read."""
    return DamagedError(f"{path} is damaged ({cause}); {remedy(path)}", str(cause))


def explain(error: BaseException, path: Path, action: str = "read") -> DatabaseError:
    """An error from SQLite or the system, as one of ours."""
    name, text = getattr(error, "sqlite_errorname", None) or "", str(error)
    if "malformed database schema" in text and sqlite3.sqlite_version_info < SQLITE_WITH_STRICT:
        return DatabaseError(
            f"{path} needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}; "
            "use a newer one, where `s24db build` brings the file to a format that old ones read"
        )
    if name.startswith("SQLITE_BUSY"):
        return DatabaseError(
            f"cannot {action} {path}: another program has locked it; try again when that is done"
        )
    if name.startswith(_CORRUPTION) or text.startswith(_SIGNS_OF_DAMAGE):
        if action == "read":
            return damaged(path, error)
        # The fault may lie in the draft alone.
        return DatabaseError(f"cannot {action} {path}: {error}; run: {command_on(path, 'verify')}")
    if name.startswith(("SQLITE_READONLY_DIRECTORY", "SQLITE_READONLY_CANTINIT")):
        return DatabaseError(
            f"cannot {action} {path}: SQLite needs to write its journal in that folder, and may not"
        )
    cause = getattr(error, "strerror", None) or error
    advice = "; check the free space and permissions there" if action == "write" else ""
    return DatabaseError(f"cannot {action} {path}: {cause}{advice}")


@contextmanager
def explained(path: Path, action: str = "read") -> Iterator[None]:
    """Turn errors from SQLite, SQLAlchemy and the system into ours."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors.
        if isinstance(cause, sqlite3.Error | OSError) and not isinstance(cause, BrokenPipeError):
            raise explain(cause, path, action) from error
        raise
