"""Small pieces of the messages that users read."""

import re
import sys

from s24db.support.caller import is_command_line

_OPTIONS = {"columns": "--column", "params": "--param", "variants": "--variant"}


def argument(name: str, value: object = None) -> str:
    """An argument as the caller writes it: `max_card=10` in Python, and else `--max-card 10`."""
    if not is_command_line():
        return f"`{name}`" if value is None else f"`{name}={value!r}`"
    option = _OPTIONS.get(name) or f"--{name.replace('_', '-')}"
    if isinstance(value, dict):
        return " ".join(f"{option} {_quoted(f'{key}={item}')}" for key, item in value.items())
    return option if value is None or value is True else f"{option} {value}"


def either_argument(names: list[str]) -> str:
    return " or ".join(map(argument, names))


def counted(count: int, noun: str) -> str:
    """`1 solution`, `3,017 solutions`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: list[str], most: int = 20) -> str:
    """`Ann, Ben and 3 more`."""
    listed = ", ".join(names[:most])
    return listed if len(names) <= most else f"{listed} and {len(names) - most:,} more"


def size_text(size: int) -> str:
    """`85.2 MB`, in powers of ten."""
    for unit, name in (10**9, "GB"), (10**6, "MB"):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1000:.0f} kB"


def shell_command(*words: str) -> str:
    """A command, ready to paste into this platform's shell."""
    import shutil  # Only errors need it.

    # On Windows, pip often installs programs in a folder that is not on the PATH.
    is_found = sys.platform != "win32" or shutil.which("s24db")
    program = ["s24db"] if is_found else [sys.executable, "-m", "s24db"]
    return " ".join(map(_quoted, [*program, *words]))


def _quoted(word: str) -> str:
    """A word as this platform's shell takes it. cmd.exe knows only double quotes."""
    if sys.platform == "win32":
        is_plain = re.fullmatch(r"[\w.:/\\+-]+(?:=[\w.,*-]+)?", word)
        return word if is_plain else '"' + word.replace('"', '""') + '"'
    import shlex

    return word if re.fullmatch(r"[\w.,=-]+", word) else shlex.quote(word)
