"""Small pieces of the messages that users read."""

import re
import sys


def counted(count: int, noun: str) -> str:
    """`1 solution`, `3,017 solutions`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: list[str], most: int = 20) -> str:
    """`Ann, Ben and 3 more`."""
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def size_text(size: int) -> str:
    """`85.2 MB`, in powers of ten."""
    for unit, name in (10**9, "GB"), (10**6, "MB"):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1000:.0f} kB"


def shell_command(*words: str) -> str:
    """A command, ready to paste into this platform's shell."""
    import shlex  # Only errors need these.
    import shutil

    if sys.platform != "win32":
        return shlex.join(["s24db", *words])
    # There pip often installs programs in a folder that is not on the PATH.
    program = ["s24db"] if shutil.which("s24db") else [sys.executable, "-m", "s24db"]
    return " ".join(map(_quoted_for_windows, [*program, *words]))


def _quoted_for_windows(word: str) -> str:
    """cmd.exe knows only double quotes."""
    return word if re.fullmatch(r"[\w.:/\\+-]+", word) else '"' + word.replace('"', '""') + '"'
