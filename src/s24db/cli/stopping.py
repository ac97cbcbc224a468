"""Turns Ctrl-C and SIGTERM into an orderly exit, wherever they land."""

import signal
import sys
import time
from _thread import interrupt_main, start_new_thread
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from s24db.support.signals import STOP_SIGNALS

SHELL_OFFSET = 128  # Shells report a signal as this plus its number.
RETRY_SECONDS = 0.01
_arrived: list[int] = []


class Stop(SystemExit):
    """Unwinds the program, so that drafts and workers are cleared up.

    Where nothing catches it, Python exits with its status and without a traceback.
    """

    def __init__(self, number: int) -> None:
        self.number = number
        self.status = SHELL_OFFSET + number
        super().__init__(self.status)


def _raise_stop(number: int, frame: FrameType | None) -> None:
    _arrived.append(number)
    if not _is_inside(_stop_again, frame):
        raise Stop(number)
    # An exception that is raised inside that hook would be dropped for good.
    start_new_thread(_signal_soon, (number,))


def _is_inside(function: Callable[..., object], frame: FrameType | None) -> bool:
    """Whether the frame is that of the function, or of anything that it called."""
    while frame is not None:
        if frame.f_code is function.__code__:
            return True
        frame = frame.f_back
    return False


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception raised in a finalizer or weakref callback; imports run many."""
    if isinstance(lost.exc_value, Stop):
        start_new_thread(_signal_soon, (lost.exc_value.number,))
    else:
        sys.__unraisablehook__(lost)


def _signal_soon(number: int) -> None:
    time.sleep(RETRY_SECONDS)
    interrupt_main(signal.Signals(number))


@contextmanager
def stop_prevailing() -> Iterator[None]:
    """After a signal, any other error is only its effect: an import that failed, a dead worker."""
    try:
        yield
    finally:
        if _arrived:
            raise Stop(_arrived[0])


def stop_on_signals() -> None:
    sys.unraisablehook = _stop_again
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As a shell sets for a background job.
            signal.signal(number, _raise_stop)
