"""Opens a database file.

Only SQLite may open the file: closing any other descriptor would cancel the locks that the calling
program holds on it.
"""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any

from s24db.support.notes import note

APPLICATION_ID = int.from_bytes(b"s24d")
PATIENCE = 30  # Seconds to wait for a lock. A build holds readers up only while it publishes.
# SQLite hears no signal while it waits for a lock, so it waits only so long at a time.
ONE_WAIT = 0.1
SILENT_SECONDS = 1


class _PatientConnection(sqlite3.Connection):
    """Waits for a lock in short turns, between which Ctrl-C is heard, and says that it waits."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        started, has_told = time.monotonic(), False
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - started
                is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_locked or waited > PATIENCE:
                    raise
            if waited > SILENT_SECONDS and not has_told:
                note("Waiting for another program that has locked the database...")
                has_told = True
            time.sleep(ONE_WAIT / 10)  # SQLite does not wait at all where it fears a deadlock.


def uri(path: PurePath, options: str) -> str:
    """SQLite takes no authority, so a Windows share becomes `file:////server/share`."""
    location = path.as_uri().removeprefix("file://")
    return f"file://{location if location.startswith('/') else '//' + location}?{options}"


def connect(path: Path | None, options: str = "mode=ro") -> sqlite3.Connection:
    """A connection that cannot create the file nor, by default, change it.

    With no path, it is to a temporary file.
    """
    return sqlite3.connect(
        uri(path, options) if path else "",
        timeout=ONE_WAIT,
        factory=_PatientConnection,
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )


def connect_leniently(path: Path | None, options: str = "mode=ro") -> sqlite3.Connection:
    """A connection that puts up with a file that is cut short, or whose schema is spoilt."""
    connection = connect(path, options)
    if sys.version_info >= (3, 12):  # Apple's SQLite starts in this mode.
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def is_defensive() -> bool:
    """Whether this SQLite refuses to be lenient."""
    with closing(connect_leniently(None)) as probe:
        try:
            probe.execute("DELETE FROM sqlite_master")
        except sqlite3.OperationalError:
            return True
    return False


def is_ours(path: Path) -> bool:
    """Whether a regular file's header names s24db. It takes no lock and touches nothing."""
    with closing(connect_leniently(path, "mode=ro&immutable=1")) as header:
        try:
            return header.execute("PRAGMA application_id").fetchall() == [(APPLICATION_ID,)]
        except sqlite3.DatabaseError as error:
            name = error.sqlite_errorname
            if name == "SQLITE_NOTADB" or (name == "SQLITE_CORRUPT" and not is_defensive()):
                return False
            raise


def is_sqlite(path: Path) -> bool:
    """Whether a regular file is a database of any program, even a damaged one."""
    try:
        with closing(connect_leniently(path, "mode=ro&immutable=1")) as header:
            return header.execute("PRAGMA page_count").fetchall() != [(0,)]
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def quoted(name: str) -> str:
    """A name as SQL takes it."""
    return '"' + name.replace('"', '""') + '"'
