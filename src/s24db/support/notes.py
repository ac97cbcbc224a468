"""Tells the user something true that the result does not show, such as a hand that was left out."""

import sys
import warnings


class Note(UserWarning):
    """The command line prints these as plain lines."""


def note(text: str) -> None:
    """Give a warning that points to the caller's own line, and not to one of ours."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("s24db.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, level)
