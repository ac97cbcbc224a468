"""Finds, recognises and opens a database file, without SQLAlchemy."""

import os
import sqlite3
import sys
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from s24db.errors import DamagedError, DatabaseError
from s24db.game.decks import DECKS, STANDARD_DECK, Deck, read_deck

APPLICATION_ID = int.from_bytes(b"s24d")
FORMAT_VERSION = 2
PathLike = str | os.PathLike[str]

# Offsets are those of SQLite's 100-byte file header.
_SQLITE_MAGIC = b"SQLite format 3\0"
_USER_VERSION = slice(60, 64)
_APPLICATION_ID = slice(68, 72)
_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def _data_folder() -> str:
    # Importing platformdirs for this would add a sixth to a lookup's time.
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return os.environ.get("XDG_DATA_HOME") or usual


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
    elif path == "":
        raise DatabaseError("the database's path is empty")
    return Path(os.path.realpath(os.path.expanduser(path)))


def recorded_version(path: Path) -> int | None:
    """The format that a regular file's header names, or None if the file is not ours."""
    with path.open("rb") as file:
        header = file.read(100)
    if header.startswith(_SQLITE_MAGIC) and header[_APPLICATION_ID] == APPLICATION_ID.to_bytes(4):
        return int.from_bytes(header[_USER_VERSION], "big")
    return None


def format_version(path: Path) -> int:
    """The format of an s24db file that this release can read. Any other file is an error."""
    if not os.path.exists(path):
        raise missing(path)
    if not path.is_file():
        kind = "a folder" if path.is_dir() else "not a regular file"
        raise DatabaseError(f"{path} is {kind}; give the path of a database file")
    with explained(path):
        version = recorded_version(path)
    if version is None:
        raise DatabaseError(f"{path} is not an s24db database; give another path")
    if version > FORMAT_VERSION:
        raise DatabaseError(
            f"{path} has format {version}, which is newer than this release's "
            f"format {FORMAT_VERSION}; upgrade s24db"
        )
    return version


def connect_read_only(path: Path) -> sqlite3.Connection:
    """A connection that can neither create nor change the file."""
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def quoted(name: str) -> str:
    """A name as SQL takes it."""
    return '"' + name.replace('"', '""') + '"'


def missing(path: Path, deck: str | None = None) -> DatabaseError:
    command = "s24db build" if deck is None else f"s24db build --deck {read_deck(deck).name}"
    return DatabaseError(f"there is no database at {path}; `{command}` makes one")


def damaged(path: Path, cause: object) -> DamagedError:
    """The error for an s24db file that cannot be read."""
    return DamagedError(f"{path} is damaged ({cause}); delete it and run `s24db build`")


def explain(error: BaseException, path: Path, action: str = "read") -> DatabaseError:
    """An error from SQLite or the system, as one of ours."""
    if getattr(error, "sqlite_errorname", "").startswith(_SIGNS_OF_DAMAGE):
        if action == "read":
            return damaged(path, error)
        # The fault may lie in the draft alone, so do not advise deleting the database.
        return DatabaseError(f"cannot {action} {path}: {error}; check it with `s24db verify`")
    cause = getattr(error, "strerror", None) or error
    remedy = "; check the free space and permissions there" if action == "write" else ""
    return DatabaseError(f"cannot {action} {path}: {cause}{remedy}")


@contextmanager
def explained(path: Path, action: str = "read") -> Iterator[None]:
    """Turn errors from SQLite, SQLAlchemy and the system into ours."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors.
        if isinstance(cause, sqlite3.Error | OSError) and not isinstance(cause, BrokenPipeError):
            raise explain(cause, path, action) from error
        raise


def size_text(size: int) -> str:
    """`85.2 MB`, in powers of ten."""
    for unit, name in (10**9, "GB"), (10**6, "MB"):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1000:.0f} kB"
