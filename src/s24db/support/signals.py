"""Keeps Ctrl-C and SIGTERM away from code that cannot bear an exception at any line."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def stop_signals_held() -> Iterator[None]:
    """A stop signal that arrives during the block takes effect at its end.

    Python's handlers raise wherever the main thread happens to be. Inside `threading` that can
    leave a lock taken for good, and SQLite drops an exception that is raised in a callback.
    """
    # `held` closes last, so it calls the handlers only when everything has been restored.
    with ExitStack() as held, ExitStack() as restoring:
        call_later: Callable[..., object] = held.callback
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(handler := signal.getsignal(number)):
                    restoring.callback(signal.signal, number, handler)
                    signal.signal(number, partial(call_later, handler))
        # A new process inherits the mask, so it is not stopped before it has set its handlers.
        # The mask alone would not do, as another thread, such as a progress bar's, has its own.
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            restoring.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
