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
from s24db.commands.sql.games_seen import game_line, scope_of
from s24db.commands.sql.query_text import QueryText, bare_statement, with_temp_for_main
from s24db.commands.sql.reads import authorize, reads_of
from s24db.commands.sql.scope import Scope
from s24db.commands.sql.views import GAME_VIEWS, VIEWS, add_views, narrow, users_tables_and_views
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
def run_query(
    reader: Reader, given: Scope, sees_all_variants: bool, query: str, params: Params | None
) -> Iterator[Result]:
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
        query = with_temp_for_main(query, views["main"].intersection(GAME_VIEWS))
        with interruptible(connection):
            try:
                reads = reads_of(query, connection, "classic" in views["main"] | views["temp"])
            except (sqlite3.Error, ValueError) as error:
                raise _explained(error, reader, reads_our_views=False) from error
        text = QueryText(query, bound, reads.is_column)
        scope = scope_of(given, sees_all_variants, text, reads)
        with explained(reader.path), interruptible(connection):
            for view in GAME_VIEWS:
                narrow(connection, view, scope.conditions())
            declared = _declared_types(connection, bare_statement(query), bound)
        connection.execute("PRAGMA query_only = ON")
        connection.set_authorizer(authorize)
        cursor = connection.cursor()

        def rows_of(work: Callable[[Batch], object]) -> Generator[Batch, None, None]:
            try:
                yield from in_thread(work, connection)
            except Exception as error:
                raise _explained(error, reader, bool(reads.our_columns)) from error

        def batches() -> Generator[Batch, None, None]:
            while first := next(some := rows_of(partial(fill, cursor)), None):
                with closing(some):
                    yield first
                    yield from some

        with closing(read_lock):
            deque(rows_of(lambda _: cursor.execute(query, bound)), maxlen=0)
        if not cursor.description:
            raise InputError(_ONLY_READS)
        with closing(rest := batches()):
            names = _each_its_own([name for name, *_ in cursor.description])
            yield Result(names, rest, declared, game_line(scope, text, reads))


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
        without_rows = f"SELECT * FROM ({query}) WHERE 0 LIMIT 0"
        connection.execute(f"CREATE TEMP TABLE s24db_result AS {without_rows}", params)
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
