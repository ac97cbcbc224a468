"""Lets one build at a time work beside a database, and swaps its result in atomically."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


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


def publish(draft: Path, path: Path) -> None:
    """Replace the database with the finished draft. A crash leaves one or the other, whole."""
    _flush(draft, os.O_RDWR)
    if path.exists():
        shutil.copymode(path, draft)
    # SQLite would apply the old file's journal to the new one.
    for suffix in ("-journal", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    draft.replace(path)
    if os.name == "posix":
        _flush(path.parent, os.O_RDONLY)
