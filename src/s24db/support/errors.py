"""The errors that s24db raises. Each message names the cause and, where there is one, a remedy."""

import sys

from s24db.support.phrases import argument


class S24Error(Exception):
    """The base class of every s24db error."""


class InputError(S24Error, ValueError):
    """A hand, option or input file that cannot be read, or that is past a stated limit."""


class TargetInDoubtError(InputError):
    """A typed hand whose last number may be its target. A reading is a hand and a target."""

    def __init__(self, cause: str, readings: list[tuple[str, str]]) -> None:
        super().__init__(cause, readings)
        self.cause, self.readings = cause, readings

    def __str__(self) -> str:
        choices = [f"{hand!r} with {argument('target', int(goal))}" for hand, goal in self.readings]
        return f"{self.cause}; give {', or '.join(choices)}"


class DatabaseError(S24Error):
    """A database file that is missing, foreign, damaged, too new or cannot be written."""


class DamagedError(DatabaseError):
    """An s24db file whose content cannot be read."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause  # The message without its advice.


class NotBuiltError(S24Error):
    """The database does not cover what was asked for; the message has the command that adds it."""


class BuildError(S24Error):
    """A build that was refused or could not finish. The earlier database is unchanged."""


def shown(value: object) -> str:
    """A user's value as an error names it: short, however long the value is."""
    text = repr(value[:61] if isinstance(value, str) else value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def cause_of(error: OSError) -> str:
    """Windows reports a file that another program holds as one that may not be used."""
    cause = error.strerror or str(error)
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return f"{cause}; if a program such as Excel has it open, close it and try again"
    return cause
