"""Lets one build at a time work beside a database, and puts its result in atomically."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from s24db.store.connections import PATIENCE, connect_leniently
from s24db.support.errors import BuildError


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


@contextmanager
def _holding(lock: FileLock, path: Path) -> Iterator[Path]:
    """With the lock taken: clear what a killed build left, and leave nothing behind."""
    folder = _beside(path, "building")
    try:
        shutil.rmtree(folder, ignore_errors=True)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        # Safe while held: a waiter that locks the unlinked file notices and tries again.
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


@contextmanager
def workspace(path: Path, on_wait: Callable[[], None]) -> Iterator[Path]:
    """An empty folder beside the database, held until the block ends. Waits for other builds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(_beside(path, "lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    with _holding(lock, path) as folder:
        folder.mkdir()
        yield folder


def clear_leftovers(path: Path) -> None:
    """Remove what a killed build left, unless a build is running or the folder is read-only."""
    if _beside(path, "lock").exists() or _beside(path, "building").exists():
        lock = FileLock(_beside(path, "lock"))
        with suppress(OSError):  # Timeout is one too.
            lock.acquire(blocking=False)
            with _holding(lock, path):
                pass


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def reserved(path: Path, is_new: bool) -> Iterator[Callable[[Path], None]]:
    """Keep other writers out of the database, and give the function that publishes a draft.

    A draft goes into an existing file through SQLite, in one transaction. Renaming it over the
    file would strand other programs' connections, and lose what they commit.
    """
    if not path.exists():
        yield partial(_publish_new, path)
        return
    with (
        closing(connect_leniently(path, "mode=rw")) as database,
        closing(connect_leniently(path)) as watcher,
    ):
        database.execute("BEGIN IMMEDIATE")
        if is_new and path.stat().st_size:
            raise _made_meanwhile(path)
        is_wal = database.execute("PRAGMA journal_mode").fetchall() == [("wal",)]
        copied = is_wal and _data_version(watcher)

        def publish(draft: Path) -> None:
            # A backup starts a transaction of its own. This mode keeps the lock until then, but
            # in WAL it would shut others out; there the watcher sees any writer that slipped in.
            if not is_wal:
                database.execute("PRAGMA locking_mode = EXCLUSIVE")
            check = _copy_check(path, lambda: not is_wal or _data_version(watcher) == copied)
            with closing(sqlite3.connect(draft)) as source:
                database.execute("ROLLBACK")
                source.backup(database, pages=1, progress=check)

        yield publish


def _data_version(database: sqlite3.Connection) -> object:
    return database.execute("PRAGMA data_version").fetchall()


def _copy_check(path: Path, is_unchanged: Callable[[], bool]) -> Callable[[int, int, int], None]:
    """Runs after each page of a backup. Raising there rolls the backup back."""
    holds_lock, last_progress = False, time.monotonic()

    def check(status: int, _pages_left: int, _pages: int) -> None:
        nonlocal holds_lock, last_progress
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            if time.monotonic() - last_progress > PATIENCE:
                raise BuildError(
                    f"another program keeps a transaction open on {path}, so nothing was "
                    "changed; end it, and build again"
                )
            return
        if not holds_lock and not is_unchanged():
            raise BuildError(
                f"another program wrote to {path} during the build, so nothing was changed; "
                "build again"
            )
        holds_lock, last_progress = True, time.monotonic()

    return check


def _made_meanwhile(path: Path) -> BuildError:
    return BuildError(f"another program made {path} during the build, so it was left alone")


def _publish_new(path: Path, draft: Path) -> None:
    _flush(draft, os.O_RDWR)
    if path.exists():
        raise _made_meanwhile(path)
    # SQLite would apply a deleted file's journal to the new one.
    for suffix in ("-journal", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    draft.replace(path)
    if os.name == "posix":
        _flush(path.parent, os.O_RDONLY)
