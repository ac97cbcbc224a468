"""Small pieces of the messages that users read."""


def counted(count: int, noun: str) -> str:
    """`1 solution`, `3,017 solutions`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def size_text(size: int) -> str:
    """`85.2 MB`, in powers of ten."""
    for unit, name in (10**9, "GB"), (10**6, "MB"):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1000:.0f} kB"


def shell_command(*words: str) -> str:
    """A command, ready to paste."""
    import shlex  # Only errors need it.

    return shlex.join(["s24db", *words])
