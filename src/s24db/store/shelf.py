"""Finds and opens the database file of each deck, once."""

import os
from contextlib import closing
from pathlib import Path

from s24db.game.decks import Deck, read_deck
from s24db.store.database_file import DatabaseFile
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

    def reader_for(self, deck: str | None) -> Reader:
        path, _, reader = self.file_for(deck)
        if not reader:
            raise missing(path, deck)
        return reader

    def _open(self, path: Path) -> DatabaseFile:
        if not self.given and not os.path.exists(path):
            return DatabaseFile(path)
        reader = Reader(path)
        return DatabaseFile(path, reader.deck, reader)

    def close(self) -> None:
        for file in self._by_deck.values():
            if file.reader:
                file.reader.close()


def file_for_its_deck(db: PathLike | None, deck: str | None) -> DatabaseFile:
    """For work that takes nothing from a database but its deck."""
    with closing(Shelf(db)) as shelf:
        return shelf.file_for(deck)._replace(reader=None)
