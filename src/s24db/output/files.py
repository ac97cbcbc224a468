"""Opens where output goes. A file is written whole or not at all, and never over an input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO

from s24db.store.connections import is_ours, is_sqlite
from s24db.store.location import PathLike, names_a_folder, path_text
from s24db.support.errors import InputError, cause_of
from s24db.support.phrases import argument

_MOST_LINKS = 40


def check_may_replace(output: PathLike | None, **inputs: Iterable[PathLike | None]) -> None:
    """Refuse an output that is a database, or one of the inputs under any name.

    Each keyword says what those inputs hold. The input `-` is standard input.
    """
    if output is None or not would_replace(output):
        return
    path = Path(os.path.realpath(os.path.expanduser(output)))
    if is_sqlite(path):
        kind = "an s24db" if is_ours(path) else "a SQLite"
        raise InputError(f"{output} is {kind} database; write to another file")
    for content, files in inputs.items():
        for name in map(path_text, filter(None, files)):
            with suppress(OSError):
                if os.path.samestat(path.stat(), os.fstat(0) if name == "-" else os.stat(name)):
                    raise InputError(f"{output} holds the {content}; write to another file")


def would_replace(output: PathLike) -> bool:
    """Whether a file that has something in it would be lost."""
    name = os.path.expanduser(path_text(output))
    return not is_a_stream(name) and os.path.exists(name) and os.path.getsize(name) > 0


def is_a_stream(output: str | None) -> bool:
    """Whether the output is no file in a folder, as standard output and a device are not."""
    if output is None or output == "-":
        return True
    name = os.path.expanduser(output)
    return _open_descriptor(name) is not None or (os.path.exists(name) and not os.path.isfile(name))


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
    check_may_replace(given)
    try:
        if is_a_stream(name):  # That cannot be replaced.
            descriptor = _open_descriptor(name)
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
