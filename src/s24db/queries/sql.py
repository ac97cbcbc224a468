"""Runs a user's query, which can only read, and gives its rows as they come."""

import re
import sqlite3
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import Event, Thread
from typing import Any

from s24db.errors import InputError, S24Error
from s24db.game.decks import read_deck
from s24db.notes import note
from s24db.phrases import argument
from s24db.queries.sql_views import VIEWS, add_views
from s24db.store.connections import connect
from s24db.store.diagnosis import explain, explained
from s24db.store.reader import Reader
from s24db.store.shelf import Shelf

Params = Mapping[str, str | int | float | bytes | None]
Batch = list[tuple[Any, ...]]

ROWS_A_BATCH = 2000
PATIENCE_SECONDS = 0.5  # For a batch to fill. After that, what has come is passed on.
_ONLY_READS = "sql only reads, so it runs a query such as SELECT, and no other statement"
_FAULTS_OF_THE_FILE = ("BUSY", "CANTOPEN", "CORRUPT", "FULL", "IOERR", "NOTADB")
_PRAGMA_THAT_DESCRIBES = r".*_(x?info|list|check)"
_PRAGMAS_THAT_ACT = ("incremental_vacuum", "optimize", "wal_checkpoint")


@dataclass(frozen=True)
class Result:
    """The rows of a query, which are read as they are needed."""

    names: list[str]
    batches: Iterator[Batch]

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


def reader_to_query(shelf: Shelf, deck: str | None) -> Reader:
    """A query sees all of a file, so a smaller deck that the file also serves would be ignored."""
    reader = shelf.whole_file(deck)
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
    bound = _Params(params or {})
    reader.query("PRAGMA user_version")  # This recovers from a crash.
    with explained(reader.path):
        connection = connect(reader.path)
    with closing(connection):
        with explained(reader.path):
            hidden = add_views(connection, reader)
            connection.execute("PRAGMA query_only = ON")
        for name in hidden:
            if re.search(rf"(?i)(?<![\w.]){name}\b", query):
                note(f"{name} is the view of s24db; write main.{name} for your own.")
        connection.set_authorizer(_authorize)
        cursor = connection.cursor()
        deque(_in_thread(lambda _: cursor.execute(query, bound), connection, reader), maxlen=0)
        if not cursor.description:
            raise InputError(_ONLY_READS)

        def batches() -> Generator[Batch, None, None]:
            count = ROWS_A_BATCH
            while count == ROWS_A_BATCH:
                count = 0
                for batch in _in_thread(
                    lambda rows: rows.extend(islice(cursor, ROWS_A_BATCH)), connection, reader
                ):
                    count += len(batch)
                    yield batch

        with closing(rest := batches()):
            yield Result(_each_its_own([name for name, *_ in cursor.description]), rest)


def _in_thread(
    work: Callable[[Batch], object], connection: sqlite3.Connection, reader: Reader
) -> Iterator[Batch]:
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
        thread.start()
        is_over = False
        while not is_over:
            is_over = done.wait(PATIENCE_SECONDS)
            if new := rows[passed_on:]:
                passed_on += len(new)
                yield new
    finally:
        while thread.is_alive() and not done.wait(0.001):
            connection.interrupt()
    for error in errors:
        raise _explained(error, reader) from error


def _explained(error: Exception, reader: Reader) -> S24Error:
    kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if kind.startswith(_FAULTS_OF_THE_FILE):
        return explain(error, reader.path)
    if kind.startswith(("AUTH", "READONLY")):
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
