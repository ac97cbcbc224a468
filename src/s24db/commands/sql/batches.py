"""Takes a query's rows from SQLite in batches, without going deaf to Ctrl-C."""

import sqlite3
from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import length_hint
from threading import Event, Thread
from typing import Any

from s24db.support.signals import stop_signals_held

Batch = list[tuple[Any, ...]]

# A batch ends at either limit. Its size is looked at after every few rows.
ROWS_A_BATCH, CHARACTERS_A_BATCH, ROWS_AT_ONCE = 4000, 1_000_000, 8
PATIENCE_SECONDS = 0.5  # For a batch to fill. After that, what has come is passed on.


def fill(cursor: sqlite3.Cursor, rows: Batch) -> None:
    characters = 0
    while len(rows) < ROWS_A_BATCH and characters < CHARACTERS_A_BATCH:
        before = len(rows)
        rows.extend(islice(cursor, ROWS_AT_ONCE))
        if len(rows) == before:
            return
        characters += sum(map(length_hint, chain.from_iterable(rows[before:])))


def in_thread(work: Callable[[Batch], object], connection: sqlite3.Connection) -> Iterator[Batch]:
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
