"""Whether s24db runs as its own command line, or inside someone's Python program."""

from collections.abc import Iterator
from contextlib import contextmanager

_is_command_line = False


@contextmanager
def as_command_line() -> Iterator[None]:
    global _is_command_line
    _is_command_line = True
    try:
        yield
    finally:
        _is_command_line = False


def is_command_line() -> bool:
    return _is_command_line
