"""Tells the user what was taken or left out. A note is a warning, unless someone is listening."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
OnNote = Callable[[str], object]


class Note(UserWarning):
    pass


def _warn(text: str) -> None:
    """A warning that points to the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("s24db.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, level)


_listener: ContextVar[OnNote] = ContextVar("listener", default=_warn)


def note(text: str) -> None:
    _listener.get()(text)


def _once(listener: OnNote | None, lead: str) -> OnNote:
    told, tell = set(), listener or _listener.get()

    def tell_once(text: str) -> None:
        if text not in told:
            told.add(text)
            tell(lead + text)

    return tell_once


@contextmanager
def listening(listener: OnNote | None = None, lead: str = "") -> Iterator[None]:
    """Pass each different note on once, after `lead`: to this listener, or to the present one."""
    token = _listener.set(_once(listener, lead))
    try:
        yield
    finally:
        _listener.reset(token)


def listened_to(items: Iterable[Item], listener: OnNote | None) -> Iterator[Item]:
    """The same, while each item is made and not while the caller has it."""
    tell, rest = _once(listener, ""), iter(items)
    while True:
        token = _listener.set(tell)
        try:
            item = next(rest)
        except StopIteration:
            return
        finally:
            _listener.reset(token)
        yield item


def no_effect(reason: str, **options: object) -> None:
    """A note on each of these options that was given."""
    for name, value in options.items():
        if value is not None and value is not False and value != {}:
            note(f"--{name.replace('_', '-')} has no effect, as {reason}.")


def note_unused_layout(columns: object, encoding: str | None) -> None:
    no_effect("no file is read", column=columns, encoding=encoding)
