"""Writes an output file whole or not at all."""

import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from s24db.errors import InputError
from s24db.store.file import recorded_version

_FORMATS = {"txt": "text", "ndjson": "jsonl", "htm": "html"}


def output_format(
    given: str | None, path: str | None, choices: Collection[str], default: str
) -> str:
    """The format that was given, else the one that the file's extension names."""
    extension = Path(path or "").suffix.lower().removeprefix(".")
    if given or not extension:
        return given or default
    form = _FORMATS.get(extension, extension)
    if form not in choices:
        raise InputError(f"cannot tell the format of {path}; add --format {'|'.join(choices)}")
    return form


@contextmanager
def replacing(name: str) -> Iterator[Path]:
    """A path to write to. The named file changes only if the block ends without an error."""
    path = Path(os.path.realpath(os.path.expanduser(name)))
    with suppress(OSError):
        if path.is_file() and recorded_version(path) is not None:
            raise InputError(f"{name} is an s24db database; write to another file")
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            yield Path(name)  # A device or a pipe cannot be replaced.
            return
        try:
            yield draft
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error


@contextmanager
def text_output(name: str | None) -> Iterator[TextIO]:
    """The named file, replaced atomically; or standard output for None and `-`."""
    if name is None or name == "-":
        yield sys.stdout
        return
    with (
        replacing(name) as path,
        path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file
