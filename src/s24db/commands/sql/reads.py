"""Asks SQLite which views and columns a query reads, by preparing it without running it."""

import re
import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from s24db.commands.sql.views import GAME_VIEWS, VIEWS, narrow

_MARKER = "s24db_use_of_"
_PRAGMA_THAT_DESCRIBES = r".*_(x?info|list|check)"
_PRAGMAS_THAT_ACT = ("incremental_vacuum", "optimize", "wal_checkpoint")


class Reads(NamedTuple):
    uses: list[str]  # A view's name for each place at which the query reads one of GAME_VIEWS.
    has_classic: bool
    our_columns: set[str]
    other_columns: set[str]  # Those of a user's tables, and of `coverage`.

    def is_column(self, name: str) -> bool:
        return name in self.our_columns or name in self.other_columns

    @property
    def uses_with_target(self) -> int:
        return sum("target" in VIEWS[view][1] for view in self.uses)


def authorize(action: int, name: str | None, value: str | None, *_: object) -> int:
    """The connection cannot write its own file. This keeps it so, and away from other files."""
    is_denied = action in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_DETACH)  # VACUUM attaches too.
    if action == sqlite3.SQLITE_PRAGMA and name:
        is_setting = value is not None and not re.fullmatch(_PRAGMA_THAT_DESCRIBES, name.lower())
        is_denied = is_setting or name.lower() in _PRAGMAS_THAT_ACT
    return sqlite3.SQLITE_DENY if is_denied else sqlite3.SQLITE_OK


def reads_of(query: str, connection: sqlite3.Connection, is_classic_ours: bool) -> Reads:
    """Each view gets a marker function, which SQLite reports once for each use of that view."""
    for view in GAME_VIEWS:
        connection.create_function(_MARKER + view, 0, lambda: True)
        narrow(connection, view, {"cards": f"{_MARKER}{view}()"})
    uses, views_read, ours, others = [], set(), set[str](), set[str]()

    def take_note(action: int, table: Any, name: Any, _database: Any, view: Any) -> int:
        if action == sqlite3.SQLITE_FUNCTION and name.startswith(_MARKER):
            uses.append(name.removeprefix(_MARKER))
        elif action == sqlite3.SQLITE_READ:
            if table.startswith("stored_") and view:
                views_read.add(view.lower())
            is_ours = table in (*GAME_VIEWS, "classic") or table.startswith("stored_")
            (ours if is_ours else others).add(name.lower())
        return authorize(action, table, name)

    connection.set_authorizer(take_note)
    # Given no rows, `executemany` prepares a statement and runs nothing. Of a query it complains.
    with suppress(sqlite3.ProgrammingError):
        connection.executemany(query, [])
    connection.set_authorizer(None)
    return Reads(uses, is_classic_ours and "classic" in views_read, ours, others)
