"""Finds and opens the database file of each deck, once."""

import os
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from pathlib import Path
from typing import TypeVar

from s24db.game.decks import Deck, read_deck
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.store.diagnosis import missing
from s24db.store.location import PathLike, locate
from s24db.store.reader import Reader
from s24db.support.errors import InputError
from s24db.support.phrases import argument

Result = TypeVar("Result")


class OpenDatabases:
    """A given path serves every deck, and must exist. Else each deck has its usual place."""

    def __init__(self, path: PathLike | None) -> None:
        self.given = None if path is None else locate(path)
        self._by_deck: dict[Deck, DatabaseFile] = {}

    def file_for(self, deck: str | None) -> DatabaseFile:
        named = read_deck(deck)
        if named not in self._by_deck:
            path = locate(self.given, named)
            opened = {file.path: file for file in self._by_deck.values()}
            self._by_deck[named] = opened.get(path) or self._open(path)
        return self._by_deck[named]

    def deck_for(self, deck: str | None) -> Deck:
        """The named deck, or else the file's own. A file that cannot be read is an error anyway."""
        file = self.file_for(deck)
        return file.deck if deck is None else read_deck(deck)

    def whole_file(self, deck: str | None) -> Reader:
        """For work on all of a file, where a deck only says which file is meant."""
        path, _, reader, _ = self.file_for(deck)
        if not reader:
            raise missing(path, deck)
        check_serves(reader, deck)
        return reader

    def _open(self, path: Path) -> DatabaseFile:
        if not self.given and not os.path.exists(path):
            return DatabaseFile(path)
        reader = Reader(path)
        return DatabaseFile(path, reader.deck, reader, reader.coverage)

    def close(self) -> None:
        for file in self._by_deck.values():
            if file.reader:
                file.reader.close()


class NoDatabase(OpenDatabases):
    """Has no file for any deck, so that everything is solved on the spot."""

    def __init__(self) -> None:
        super().__init__(None)

    def file_for(self, deck: str | None) -> DatabaseFile:
        return NO_FILE


DatabaseLike = PathLike | OpenDatabases | None
"""A path, the files that are already open, or None for the usual file."""


def opened(db: DatabaseLike) -> AbstractContextManager[OpenDatabases]:
    """The databases for one call. They are closed afterwards, unless they are the caller's own."""
    return nullcontext(db) if isinstance(db, OpenDatabases) else closing(OpenDatabases(db))


def deck_of(db: DatabaseLike, deck: str | None) -> Deck:
    """For work that takes nothing from a database but its deck, and only from one that is named."""
    if db is None:
        return read_deck(deck)
    with opened(db) as databases:
        return databases.deck_for(deck)


def check_serves(reader: Reader, deck: str | None) -> None:
    if deck is not None and not reader.deck.holds(read_deck(deck)):
        raise InputError(
            f"{reader.path} holds the deck {reader.deck.name}, and not {deck}; "
            f"drop {argument('deck')}, or name that deck's file with {argument('db')}"
        )


def kept_open(result: Result, stack: ExitStack) -> Result:
    """A result that is read later needs its file for as long as the caller keeps it."""
    import weakref

    weakref.finalize(result, stack.pop_all().close)
    return result
