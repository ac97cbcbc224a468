"""Tells the user what was taken or left out: a note from a command, a warning from a call."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

OnNote = Callable[[str], object]


class Note(UserWarning):
    pass


def note(text: str, wanted: bool = True) -> None:
    if wanted:
        clear_bar = "\r\x1b[K" if "tqdm" in sys.modules and sys.stderr.isatty() else ""
        print(clear_bar + text, file=sys.stderr)


def warn(text: str) -> None:
    """A warning that points to the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("s24db.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, level)


def no_effect(reason: str, **options: object) -> None:
    """Warn of each of these options that was given."""
    for name, value in options.items():
        if value is not None and value is not False and value != {}:
            warn(f"--{name.replace('_', '-')} has no effect, as {reason}.")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=Note):
        warnings.showwarning = lambda message, *_, **__: note(str(message))
        yield


def note_unused_layout(columns: object, encoding: str | None) -> None:
    no_effect("no file is read", column=columns, encoding=encoding)
