"""Holds Ctrl-C and SIGTERM back where they would do harm, and lets them through to SQLite."""

import signal
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
STEPS_BETWEEN_CHECKS = 200_000  # Of SQLite's virtual machine, which takes a few milliseconds.


@contextmanager
def stop_signals_held() -> Iterator[None]:
    """A stop signal that arrives during the block takes effect at its end.

    Python's handlers raise wherever the main thread happens to be. Inside `threading` that can
    leave a lock taken for good, and around the start of a process it can leave that running.
    """
    # `held` closes last, so it calls the handlers only when everything has been restored.
    with ExitStack() as held, ExitStack() as restoring:
        call_later: Callable[..., object] = held.callback
        _wrap_handlers(call_later, restoring)
        # A new process inherits the mask, so it is not stopped before it has set its handlers.
        # The mask alone would not do, as another thread, such as a progress bar's, has its own.
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            restoring.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def interruptible(connection: sqlite3.Connection) -> Iterator[None]:
    """A stop signal ends the block at once, even in the middle of a long statement.

    Python runs its handlers only while Python code runs, so SQLite is told to call some now and
    then. SQLite drops an exception that is raised in any callback, so it is raised again here.
    """
    raised: list[BaseException] = []

    def handle(handler: Callable[..., object], *arguments: object) -> None:
        try:
            handler(*arguments)
        except BaseException as stop:
            raised.append(stop)
            raise

    try:
        with ExitStack() as restoring:
            _wrap_handlers(handle, restoring)
            restoring.callback(connection.set_progress_handler, None, 0)
            connection.set_progress_handler(lambda: bool(raised), STEPS_BETWEEN_CHECKS)
            yield
    finally:
        if raised:
            raise raised[0] from None


def _wrap_handlers(wrapper: Callable[..., object], restoring: ExitStack) -> None:
    """Until `restoring` closes, a stop signal calls the wrapper with the handler that it had."""
    if threading.current_thread() is threading.main_thread():
        for number in STOP_SIGNALS:
            if callable(handler := signal.getsignal(number)):
                restoring.callback(signal.signal, number, handler)
                signal.signal(number, partial(wrapper, handler))
