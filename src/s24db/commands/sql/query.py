"""Runs a user's query, which can only read, and gives its rows as they come."""

import re
import sqlite3
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from numbers import Number
from operator import length_hint
from threading import Event, Thread
from typing import Any, SupportsFloat

from s24db.commands.sql.mixed_games import Reads, check_not_mixed
from s24db.commands.sql.views import VIEWS, add_views
from s24db.game.decks import read_deck
from s24db.store.diagnosis import damaged, explain, explained
from s24db.store.open_databases import OpenDatabases
from s24db.store.reader import Reader
from s24db.store.users_objects import users_names
from s24db.support.errors import InputError, S24Error
from s24db.support.notes import note
from s24db.support.phrases import argument
from s24db.support.signals import interruptible, stop_signals_held

Params = Mapping[str, str | bytes | SupportsFloat | None]
Batch = list[tuple[Any, ...]]

# A batch ends at either limit. Its size is looked at after every few rows.
ROWS_A_BATCH, CHARACTERS_A_BATCH, ROWS_AT_ONCE = 4000, 1_000_000, 8
PATIENCE_SECONDS = 0.5  # For a batch to fill. After that, what has come is passed on.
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
def run_query(reader: Reader, query: str, params: Params | None) -> Iterator[Result]:
    if not isinstance(query, str) or not isinstance(params, Mapping | None):
        raise InputError("a query is a text, and its params are a dict")
    bound = _Params({name: _as_bound(value) for name, value in (params or {}).items()})
    reader.query("PRAGMA user_version")  # This recovers from a crash.
    with closing(reader.new_connection()) as connection:
        with explained(reader.path):
            views = add_views(connection, reader)
            # An unfinished query holds the read lock, so the user's never has to wait for it.
            read_lock = connection.execute("SELECT 1 FROM main.sqlite_master")
            hidden = views["temp"] & users_names(connection)
        for name in hidden:
            if re.search(rf"(?i)(?<![\w.]){name}\b", query):
                note(f"{name} is the view of s24db; write main.{name} for your own.")
        reads = _columns_read(connection, query, bound, Reads(query, views))
        check_not_mixed(reads, reader.coverage)
        declared = _declared_types(connection, query, bound)
        connection.execute("PRAGMA query_only = ON")
        connection.set_authorizer(_authorize)
        cursor = connection.cursor()

        def rows_of(work: Callable[[Batch], object]) -> Iterator[Batch]:
            try:
                yield from _in_thread(work, connection)
            except Exception as error:
                raise _explained(error, reader, reads) from error

        def batches() -> Generator[Batch, None, None]:
            has_more = True
            while has_more:
                has_more = False
                for batch in rows_of(partial(_fill, cursor)):
                    has_more = True
                    yield batch

        with closing(read_lock):
            deque(rows_of(lambda _: cursor.execute(query, bound)), maxlen=0)
        if not cursor.description:
            raise InputError(_ONLY_READS)
        with closing(rest := batches()):
            yield Result(_each_its_own([name for name, *_ in cursor.description]), rest, declared)


def _as_bound(value: Any) -> Any:
    """SQLite would take a NumPy number for a blob, which equals no number."""
    value = value.item() if getattr(value, "shape", None) == () else value
    if isinstance(value, Number) and not isinstance(value, int | float | complex):
        exact: Any = value  # A Decimal or a Fraction.
        return int(exact) if float(exact).is_integer() else float(exact)
    return value


def _columns_read(
    connection: sqlite3.Connection, query: str, params: _Params, reads: Reads
) -> Reads:
    """EXPLAIN prepares the query without running it. A wrong one fails later, in its own words."""

    def record_and_authorize(*request: Any) -> int:
        reads.record(*request)
        return _authorize(*request)

    connection.set_authorizer(record_and_authorize)
    try:
        with interruptible(connection):
            connection.execute(f"EXPLAIN {query}", params).close()
    except (sqlite3.Error, ValueError, OverflowError):
        reads.columns.clear()
    connection.set_authorizer(None)
    return reads


def _declared_types(connection: sqlite3.Connection, query: str, params: _Params) -> list[type]:
    """Python hides the types of a query's columns, but an empty table made from it has them."""
    select = f"SELECT * FROM ({query.rstrip().rstrip(';')}\n) WHERE 0 LIMIT 0"
    with suppress(sqlite3.Error, ValueError, OverflowError):
        connection.execute(f"CREATE TEMP TABLE s24db_result AS {select}", params)
    columns = connection.execute("PRAGMA temp.table_info(s24db_result)").fetchall()
    return [_KINDS.get(kind, str) for _, _, kind, *_ in columns]


def _fill(cursor: sqlite3.Cursor, rows: Batch) -> None:
    characters = 0
    while len(rows) < ROWS_A_BATCH and characters < CHARACTERS_A_BATCH:
        before = len(rows)
        rows.extend(islice(cursor, ROWS_AT_ONCE))
        if len(rows) == before:
            return
        characters += sum(map(length_hint, chain.from_iterable(rows[before:])))


def _in_thread(work: Callable[[Batch], object], connection: sqlite3.Connection) -> Iterator[Batch]:
    """The rows that `work` adds to a list. Inside SQLite, this thread would not hear Ctrl-C."""
    rows: Batch = []
    errors: list[Exception] = []
    done, passed_on = Event(), 0

    def run() -> None:
        try:
            work(rows)
        except Exception as error:
            errors.append(error)
        finally:
            done.set()

    thread = Thread(target=run, daemon=True)
    try:
        with stop_signals_held():
            thread.start()
        is_over = False
        while not is_over:
            with stop_signals_held():
                is_over = done.wait(PATIENCE_SECONDS)
            if new := rows[passed_on:]:
                passed_on += len(new)
                yield new
    finally:
        with stop_signals_held():
            while thread.is_alive() and not done.wait(0.001):
                connection.interrupt()
    for error in errors:
        raise error


def _explained(error: Exception, reader: Reader, reads: Reads) -> S24Error:
    kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if kind.startswith(_FAULTS_OF_THE_FILE):
        return explain(error, reader.path)
    if reads.columns and str(error).startswith(_SIGNS_OF_SPOILT_TEXT):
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
