"""Runs a user's query, which can only read, and gives its rows as they come."""

import re
import sqlite3
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from numbers import Number
from typing import Any, SupportsFloat

from s24db.commands.sql.batches import Batch, fill, in_thread
from s24db.commands.sql.open_columns import OpenColumns, without_rows
from s24db.commands.sql.scope import Scope, scope_of
from s24db.commands.sql.views import GAME_VIEWS, VIEWS, add_views, narrow, users_tables_and_views
from s24db.commands.sql.words import Words
from s24db.game.decks import read_deck
from s24db.store.diagnosis import damaged, explain, explained
from s24db.store.open_databases import OpenDatabases
from s24db.store.reader import Reader
from s24db.support.errors import InputError, S24Error
from s24db.support.notes import note
from s24db.support.phrases import argument
from s24db.support.signals import interruptible

Params = Mapping[str, str | bytes | SupportsFloat | None]

_KINDS = {"INT": int, "REAL": float, "NUM": float}
_SIGNS_OF_SPOILT_TEXT = ("user-defined function", "Could not decode")
_ONLY_READS = "sql only reads, so it runs a query such as SELECT, and no other statement"
_FAULTS_OF_THE_FILE = ("BUSY", "CANTOPEN", "CORRUPT", "FULL", "IOERR", "NOTADB")
_PRAGMA_THAT_DESCRIBES = r".*_(x?info|list|check)"
_PRAGMAS_THAT_ACT = ("incremental_vacuum", "optimize", "wal_checkpoint")


@dataclass(frozen=True)
class Result:
    """The rows of a query, which are read as they are needed."""

    names: list[str]
    batches: Iterator[Batch]
    declared: Sequence[type] = ()  # The type of each column, for when no value shows it.
    game: str = ""  # What the views that it read were narrowed to, if anything.

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self.batches:
            yield from (dict(zip(self.names, row, strict=True)) for row in batch)


class _Params(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        example = argument("params", {name: "VALUE"})
        raise InputError(f"the query needs :{name}; give it with {example}")


def _authorize(action: int, name: str | None, value: str | None, *_: object) -> int:
    """The connection cannot write its own file. This keeps it so, and away from other files."""
    is_denied = action in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_DETACH)  # VACUUM attaches too.
    if action == sqlite3.SQLITE_PRAGMA and name:
        is_setting = value is not None and not re.fullmatch(_PRAGMA_THAT_DESCRIBES, name.lower())
        is_denied = is_setting or name.lower() in _PRAGMAS_THAT_ACT
    return sqlite3.SQLITE_DENY if is_denied else sqlite3.SQLITE_OK


def reader_to_query(databases: OpenDatabases, deck: str | None) -> Reader:
    """A query sees all of a file, so a smaller deck that the file also serves would be ignored."""
    reader = databases.whole_file(deck)
    if deck is not None and read_deck(deck).copies != reader.deck.copies:
        raise InputError(
            f"a query would see all of the deck {reader.deck.name} in {reader.path}, and not only "
            f"{deck}; drop {argument('deck')}, or build that deck in a file of its own with "
            f"{argument('db')}"
        )
    return reader


@contextmanager
def run_query(reader: Reader, given: Scope, query: str, params: Params | None) -> Iterator[Result]:
    if not isinstance(query, str) or not isinstance(params, Mapping | None):
        raise InputError("a query is a text, and its params are a dict")
    bound = _Params({name: _as_bound(value) for name, value in (params or {}).items()})
    reader.query("PRAGMA user_version")  # This recovers from a crash.
    with closing(reader.new_connection()) as connection:
        with explained(reader.path):
            views = add_views(connection, reader)
            # An unfinished query holds the read lock, so the user's never has to wait for it.
            read_lock = connection.execute("SELECT 1 FROM main.sqlite_master")
            hidden = views["temp"] & users_tables_and_views(connection)
        for name in hidden:
            if re.search(rf"(?i)(?<![\w.]){name}\b", query):
                note(f"{name} is the view of s24db; write main.{name} for your own.")
        words = Words(query)
        uses = words.uses(views)
        with explained(reader.path), interruptible(connection):
            columns = OpenColumns(connection, words, uses, bound)
            scope = scope_of(given, columns, words, bound)
            if conditions := scope.conditions():
                narrowed = [name for name in GAME_VIEWS if name in words]
                for name in narrowed:
                    narrow(connection, name, conditions)
                query = words.without_main(query, views["main"].intersection(narrowed))
            declared = _declared_types(connection, words.statement, bound)
        connection.execute("PRAGMA query_only = ON")
        connection.set_authorizer(_authorize)
        cursor = connection.cursor()

        def rows_of(work: Callable[[Batch], object]) -> Iterator[Batch]:
            try:
                yield from in_thread(work, connection)
            except Exception as error:
                raise _explained(error, reader, bool(uses)) from error

        def batches() -> Generator[Batch, None, None]:
            has_more = True
            while has_more:
                has_more = False
                for batch in rows_of(partial(fill, cursor)):
                    has_more = True
                    yield batch

        with closing(read_lock):
            deque(rows_of(lambda _: cursor.execute(query, bound)), maxlen=0)
        if not cursor.description:
            raise InputError(_ONLY_READS)
        with closing(rest := batches()):
            names = _each_its_own([name for name, *_ in cursor.description])
            yield Result(names, rest, declared, str(scope) if conditions and columns.uses else "")


def _as_bound(value: Any) -> Any:
    """SQLite would take a NumPy number for a blob, which equals no number."""
    value = value.item() if getattr(value, "shape", None) == () else value
    if isinstance(value, Number) and not isinstance(value, int | float | complex):
        exact: Any = value  # A Decimal or a Fraction.
        return int(exact) if float(exact).is_integer() else float(exact)
    return value


def _declared_types(connection: sqlite3.Connection, query: str, params: _Params) -> list[type]:
    """Python hides the types of a query's columns, but an empty table made from it has them."""
    with suppress(sqlite3.Error, ValueError, OverflowError):
        connection.execute(f"CREATE TEMP TABLE s24db_result AS {without_rows(query)}", params)
    columns = connection.execute("PRAGMA temp.table_info(s24db_result)").fetchall()
    return [_KINDS.get(kind, str) for _, _, kind, *_ in columns]


def _explained(error: Exception, reader: Reader, reads_our_views: bool) -> S24Error:
    kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if kind.startswith(_FAULTS_OF_THE_FILE):
        return explain(error, reader.path)
    if reads_our_views and str(error).startswith(_SIGNS_OF_SPOILT_TEXT):
        return damaged(reader.path, "a stored text cannot be read")
    if kind.startswith(("AUTH", "READONLY")) or str(error).startswith("cannot VACUUM"):
        return InputError(_ONLY_READS)
    if str(error).startswith("no such table"):
        return InputError(f"{error}; the views are {', '.join(VIEWS)}")
    return InputError(str(error))


def _each_its_own(names: list[str]) -> list[str]:
    """A second `cards` becomes `cards_2`."""
    own: list[str] = []
    for name in names:
        number, new = 1, name
        while new in own or (number > 1 and new in names):
            number += 1
            new = f"{name}_{number}"
        own.append(new)
    return own
