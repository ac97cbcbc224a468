"""Shows that a command is at work whenever its terminal has been quiet for a second."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import Any, TextIO

from s24db.support.signals import stop_signals_held

QUIET_SECONDS, CHECK_SECONDS = 1, 0.25


class _Status:
    """The line that stands in for output, and gives way to it."""

    def __init__(self) -> None:
        self.lock, self.ended = Lock(), Event()
        self._started = self.last_output = time.monotonic()
        self.is_line_free = True  # Not while a bar or a question stands on it.
        self._width = 0

    def keep_up(self) -> None:
        while not self.ended.wait(CHECK_SECONDS):
            with self.lock:
                now = time.monotonic()
                if (
                    self.is_line_free
                    and now - self.last_output >= QUIET_SECONDS
                    and not self.ended.is_set()
                ):
                    # Not through `sys.stderr`, whose lock a forked worker would inherit.
                    self._width = os.write(2, b"\rWorking... %d s" % (now - self._started))

    def clear(self) -> None:
        if self._width:
            os.write(2, b"\r" + b" " * self._width + b"\r")
            self._width = 0


class _Watched:
    """A terminal's stream, which takes the status line away before it writes."""

    def __init__(self, stream: TextIO, status: _Status) -> None:
        self._stream, self._status = stream, status

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._status.lock:
            if text:
                self._status.clear()
                self._status.last_output = time.monotonic()
                self._status.is_line_free = text[-1] in "\r\n"
            return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)


@contextmanager
def waiting_shown(is_typed_to: bool) -> Iterator[None]:
    """A command that `is_typed_to` is quiet because it waits for the user."""
    if is_typed_to or not sys.stderr.isatty():
        yield
        return
    status, streams = _Status(), (sys.stdout, sys.stderr)
    sys.stdout, sys.stderr = (_Watched(each, status) if each.isatty() else each for each in streams)
    with stop_signals_held():
        Thread(target=status.keep_up, daemon=True).start()
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams
        with status.lock:
            status.ended.set()
            status.clear()
