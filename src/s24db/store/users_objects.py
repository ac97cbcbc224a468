"""Finds what a user added to a file, and copies it exactly. VACUUM would renumber its rowids."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from s24db.store import schema
from s24db.store.connections import connect_leniently, quoted, uri
from s24db.store.older_formats import FORMAT_THAT_ADDED, FORMER_COLUMNS
from s24db.support.signals import interruptible

_NAMES_OF_ROWID = ("rowid", "_rowid_", "oid")  # A column can take any of them for itself.


class UsersObject(NamedTuple):
    kind: str
    name: str
    sql: str
    is_on_ours: bool  # An index or a trigger on one of our tables or views.


class CopyError(sqlite3.DatabaseError):
    """Says what could not be copied. Its cause is SQLite's own error."""


def users_objects(database: sqlite3.Connection, file: str = "main") -> list[UsersObject]:
    """Tables come first, as the other kinds need them."""
    ((version,),) = database.execute(f"PRAGMA {file}.user_version")
    rows = database.execute(
        f"SELECT type, name, tbl_name, sql FROM {file}.sqlite_master WHERE sql NOT NULL"
        " ORDER BY type != 'table', type != 'view', name GLOB 'sqlite_*', rowid"
    ).fetchall()
    ours = {name for kind, name, _, sql in rows if _is_ours(kind, name, sql, version)}
    return [
        UsersObject(kind, name, sql, kind in ("index", "trigger") and table.lower() in ours)
        for kind, name, table, sql in rows
        if kind == "trigger" or name not in ours
    ]


def users_names(database: sqlite3.Connection) -> set[str]:
    """The names that are not free for a table or a view, in lower case."""
    return {each.name.lower() for each in users_objects(database) if each.kind != "trigger"}


def _is_ours(kind: str, name: str, sql: str, version: int) -> bool:
    own = schema.statements().get(name, "")
    if kind not in own.lower().split()[1:3] or 0 < version < FORMAT_THAT_ADDED.get(name, 0):
        return False
    # An upgrade goes without a view whose name the user had taken, so only the text can tell.
    return sql == own or name not in schema.LATER_VIEWS


def added_columns(database: sqlite3.Connection) -> list[str]:
    """The columns that a user has added to our tables, each as `table.column`."""

    def columns(connection: sqlite3.Connection, table: str) -> list[str]:
        with closing(connection.execute(f"SELECT * FROM main.{table} LIMIT 0")) as cursor:
            return [f"{table}.{name}" for name, *_ in cursor.description]

    added: list[str] = []
    theirs = users_names(database)
    with closing(sqlite3.connect(":memory:")) as blank:
        for table, statement in schema.statements().items():
            if statement.startswith("CREATE TABLE") and table not in theirs:
                blank.execute(statement)
                with suppress(sqlite3.DatabaseError):  # The file is older, or damaged.
                    ours = [*columns(blank, table), *FORMER_COLUMNS]
                    added += [each for each in columns(database, table) if each not in ours]
    return added


def missing_views(database: sqlite3.Connection) -> list[str]:
    """The views that can be added, as nothing has their names."""
    rows = database.execute("SELECT lower(name) FROM sqlite_master WHERE type != 'trigger'")
    taken = {name for (name,) in rows}
    return [name for name in schema.LATER_VIEWS if name not in taken]


def copy_users_objects(original: Path, copy: Path | None) -> list[UsersObject]:
    """Start a new file with a user's objects, or only try to. Returns those left for later.

    Indexes are made again from their tables, which mends a damaged one.
    """
    with closing(connect_leniently(copy, "mode=rwc")) as database, interruptible(database):
        database.execute("PRAGMA synchronous = OFF")
        with _naming("its list of tables"):
            database.execute("ATTACH ? AS original", (uri(original, "mode=ro"),))
            objects = users_objects(database, "original")
        for setting in "page_size", "auto_vacuum":
            ((value,),) = database.execute(f"PRAGMA original.{setting}")
            database.execute(f"PRAGMA main.{setting} = {value}")
        # A file keeps those settings only once it has a page, and this writes the first.
        database.execute("PRAGMA main.user_version = 0")
        for each in objects:
            if not each.is_on_ours:
                with _naming(f"your {each.kind} {each.name}"):
                    _copy(database, each)
    return [each for each in objects if each.is_on_ours]


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise CopyError(what) from error


def _copy(database: sqlite3.Connection, each: UsersObject) -> None:
    if each.sql.startswith("CREATE VIRTUAL"):
        # Its rows are in ordinary tables. Running its SQL would make those anew, and empty.
        entry = "INSERT INTO main.sqlite_master VALUES ('table', :name, :name, 0, :sql)"
        database.execute(entry, each._asdict())
        return
    if each.name.startswith("sqlite_stat"):
        return  # ANALYZE makes these, and they describe the rows that are being replaced.
    if each.name != "sqlite_sequence":
        database.execute(each.sql)
    elif database.execute("PRAGMA main.table_info(sqlite_sequence)").fetchall():
        database.execute("DELETE FROM main.sqlite_sequence")
    else:
        return  # No table uses AUTOINCREMENT any more.
    if each.kind == "table":
        _copy_rows(database, quoted(each.name))


def _copy_rows(database: sqlite3.Connection, table: str) -> None:
    columns = [name for _, name, *_ in database.execute(f"PRAGMA main.table_info({table})")]
    rowid = [name for name in _NAMES_OF_ROWID if name not in map(str.lower, columns)][:1]
    # The rows must come from the table itself, and not from an index that may be damaged.
    source = "NOT INDEXED"
    for _, index, _, origin, _ in database.execute(f"PRAGMA main.index_list({table})").fetchall():
        keys = database.execute(f"PRAGMA main.index_xinfo({quoted(index)})")
        if origin == "pk" and all(column != -1 for _, column, *_ in keys):  # WITHOUT ROWID.
            rowid, source = [], f"INDEXED BY {quoted(index)}"
    names = ", ".join([*rowid, *map(quoted, columns)])
    database.execute(
        f"INSERT OR ABORT INTO main.{table} ({names}) SELECT {names} FROM original.{table} {source}"
    )
