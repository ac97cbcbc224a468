"""Writes an output file whole or not at all."""

import os
import re
import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO

from s24db.errors import InputError, cause_of
from s24db.files.extra_formats import library
from s24db.phrases import argument
from s24db.store.connections import is_ours
from s24db.store.location import names_a_folder

_MOST_LINKS = 40
_FORMATS = {"txt": "text", "ndjson": "jsonl", "htm": "html", "pq": "parquet"}


def output_format(
    given: str | None, path: str | None, choices: Collection[str], default: str
) -> str:
    """The format that was given, else the one that the file's extension names."""
    extension = Path(path or "").suffix.lower().removeprefix(".")
    format = given or _FORMATS.get(extension, extension) or default
    if format == "parquet":  # Say so before the work, and not after it.
        library("pyarrow", "Parquet")
    if not given and format not in choices:
        raise InputError(
            f"cannot tell the format of {path}; add {argument('format', '|'.join(choices))}"
        )
    return format


def _open_descriptor(name: str) -> int | None:
    """The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(_MOST_LINKS):
        folder, last = os.path.split(name)
        if last.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(last)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


@contextmanager
def _holding(draft: Path) -> Iterator[None]:
    """Own a draft, and remove it afterwards. Raises an OSError if a running command owns it."""
    from filelock import FileLock  # It is slow to import, and most output goes to no file.

    lock = FileLock(draft.with_suffix(".lock"))
    lock.acquire(blocking=False)
    try:
        yield
    finally:
        lock.release()
        for path in draft, lock.lock_file:
            with suppress(OSError):
                os.unlink(path)


def _clear_leftovers(path: Path) -> None:
    """Remove the drafts of this file that killed commands left."""
    pattern = re.compile(rf"\.{re.escape(path.name)}\.[0-9]+\.part")
    for name in filter(pattern.fullmatch, os.listdir(path.parent)):
        with suppress(OSError), _holding(path.with_name(name)):
            pass


@contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(name))
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"cannot write {name}: it is read-only")
    if not path.parent.is_dir():  # The lock would make the folder, though the name may be a slip.
        raise InputError(f"cannot write {name}: there is no such folder")
    with suppress(OSError):
        _clear_leftovers(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    with _holding(draft):
        with draft.open("wb") as file:
            yield file
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


@contextmanager
def binary_output(given: str | None) -> Iterator[BinaryIO]:
    """The named file, which changes only if the block ends without an error."""
    if given is None or given == "-":
        if sys.stdout.isatty():
            raise InputError(f"this format is not for a terminal; add {argument('output', 'FILE')}")
        yield sys.stdout.buffer
        return
    name = os.path.expanduser(given)
    if names_a_folder(name):
        raise InputError(f"cannot write {given!r}: that is not the name of a file")
    with suppress(sqlite3.Error):
        if os.path.isfile(name) and is_ours(Path(os.path.realpath(name))):
            raise InputError(f"{given} is an s24db database; write to another file")
    try:
        descriptor = _open_descriptor(name)
        if descriptor is not None or (os.path.exists(name) and not os.path.isfile(name)):
            # A stream, a device or a pipe cannot be replaced.
            with open(name if descriptor is None else os.dup(descriptor), "wb") as stream:
                yield stream
        else:
            with _replacing(name) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        own = {name, os.path.realpath(name)}
        if error.filename and not (
            error.filename in own or str(error.filename).endswith((".part", ".lock"))
        ):
            raise  # Another file failed meanwhile.
        raise InputError(f"cannot write {given}: {cause_of(error)}") from error


@contextmanager
def text_output(name: str | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The named file, replaced atomically; or standard output for None and `-`."""
    if name is None or name == "-":
        yield sys.stdout
        return
    with (
        binary_output(name) as binary,
        TextIOWrapper(binary, encoding, errors="backslashreplace", newline="") as file,
    ):
        yield file
