"""Where a database file is."""

import os
import sys
from binascii import crc32
from pathlib import Path

from s24db.game.decks import DECKS, STANDARD_DECK, Deck
from s24db.support.errors import DatabaseError, InputError, shown

PathLike = str | os.PathLike[str]


def _data_folder() -> str:
    # Importing platformdirs for this would add a sixth to a lookup's time.
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    chosen = os.environ.get("XDG_DATA_HOME", "")
    if os.path.isabs(chosen):  # The specification says to ignore a relative one.
        return chosen
    return "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"


def deck_file_name(deck: Deck) -> str:
    """Decks with the same cards share a file."""
    name = next((each.name for each in DECKS.values() if each.copies == deck.copies), deck.spec)
    if len(name) > 80:
        name = f"{name[:60]}-{crc32(name.encode()):08x}"
    return f"s24db-{name.replace(',', '_')}.sqlite"


def default_file() -> Path:
    """The file in the user's data folder that holds the standard deck."""
    return locate(Path(_data_folder(), "s24db", "s24db.sqlite"))


def locate(path: PathLike | None, deck: Deck = STANDARD_DECK) -> Path:
    """The real path of the given file, else of S24DB_PATH, else of the deck's own."""
    if path is None:
        name = "s24db.sqlite" if STANDARD_DECK.holds(deck) else deck_file_name(deck)
        path = os.environ.get("S24DB_PATH") or Path(_data_folder(), "s24db", name)
    text = path_text(path)
    if not text:
        raise DatabaseError("the database's path is empty")
    if names_a_folder(text):
        raise DatabaseError(f"{text} is a folder; give the path of a database file")
    return Path(os.path.realpath(os.path.expanduser(text)))


def path_text(path: PathLike) -> str:
    """An argument that should be a path, as text."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{shown(path)} is not a path")
    return os.fspath(path)


def names_a_folder(path: str) -> bool:
    """Whether a path can only be a folder's, as `new/` is, even if nothing is there."""
    return os.path.basename(path) in ("", ".", "..")
