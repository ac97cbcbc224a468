"""Finds and opens the database file of each deck, once."""

import os
from contextlib import closing
from pathlib import Path

from s24db.errors import DatabaseError
from s24db.game.decks import Deck, read_deck
from s24db.notes import no_effect, note
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.store.diagnosis import missing
from s24db.store.location import PathLike, locate
from s24db.store.reader import Reader


class Shelf:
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

    def whole_file(self, deck: str | None) -> Reader:
        path, _, reader, _ = self.file_for(deck)
        if not reader:
            raise missing(path, deck)
        note_other_deck(reader, deck)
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


def file_for_its_deck(db: PathLike | bool | None, deck: str | None) -> DatabaseFile:
    """For work that takes nothing from a database but its deck. True is the file of a command."""
    if db is None or db is False or (db is True and deck is not None):
        return NO_FILE
    path = locate(None if db is True else db)
    if not os.path.exists(path):
        if db is True:
            return NO_FILE
        raise missing(path)
    if deck is not None:
        no_effect("only its deck is needed, and --deck names that", db=db)
        return NO_FILE
    try:
        with closing(Reader(path)) as reader:
            return DatabaseFile(path, reader.deck, coverage=reader.coverage)
    except DatabaseError as error:
        note(f"The deck of --db cannot be read, so the standard one is taken: {error}")
        return NO_FILE


def note_other_deck(reader: Reader, deck: str | None) -> None:
    """For work on a whole file, where a deck only chooses the file."""
    if deck is not None and read_deck(deck).name != reader.deck.name:
        no_effect(f"this is about all of a file of the deck {reader.deck.name}", deck=deck)
