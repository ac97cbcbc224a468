"""Turns Ctrl-C and SIGTERM into an orderly exit, wherever they land."""

import signal
import sys
from _thread import interrupt_main
from threading import Timer

SHELL_OFFSET = 128  # Shells report a signal as this plus its number.
RETRY_SECONDS = 0.01


class Stop(BaseException):
    """Unwinds the program, so that drafts and workers are cleared up."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.status = SHELL_OFFSET + number


def _raise_stop(number: int, _frame: object) -> None:
    raise Stop(number)


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception raised in a finalizer or weakref callback; imports run many."""
    if isinstance(lost.exc_value, Stop):
        retry = Timer(RETRY_SECONDS, interrupt_main, [lost.exc_value.number])
        retry.daemon = True
        retry.start()
    else:
        sys.__unraisablehook__(lost)


def stop_on_signals() -> None:
    sys.unraisablehook = _stop_again
    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:  # As a shell sets for a background job.
            signal.signal(number, _raise_stop)
