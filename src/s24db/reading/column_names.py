"""Finds the column that a user names: by its title, its place, or a path into it."""

from collections.abc import Mapping
from typing import Any

from s24db.support.errors import InputError
from s24db.support.phrases import argument

ColumnNames = tuple[str, ...]
OWNERS = (
    "name",
    "姓名",
    "pupil",
    "student",
    "学生",
    "player",
    "model",
    "email address",
    "email",
    "id",
)
"""The columns that say whose row it is, the likeliest first."""


def choosing(role: str, name: str = "NAME") -> str:
    """How the caller says that this column has the role."""
    return argument("columns", {role: name})


def column_key(name: str) -> str:
    """Letter case, outer spaces and the kind of gap between words do not count."""
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def chosen_columns(pieces: ColumnNames, names: ColumnNames) -> list[str | None]:
    """A form's question may have commas in it, so the longest run of pieces that is a name wins."""
    if all(each.strip().isdecimal() for each in pieces) and not set(pieces) <= set(names):
        return [_at_place(each, names) for each in pieces]  # Some titles may be numbers too.
    found: list[str | None] = []
    while pieces:
        runs = (
            (end, find_column(",".join(pieces[:end]), names)) for end in range(len(pieces), 1, -1)
        )
        end, name = next(
            (run for run in runs if run[1] in names), (1, find_column(pieces[0], names))
        )
        if name in found:  # A title that is named again means the next column that has it.
            repeats = (repeated_name(name or "", at) for at in range(len(names)))
            name = next((each for each in repeats if each in names and each not in found), name)
        found.append(name)
        pieces = pieces[end:]
    return found


def find_column(wanted: str, names: ColumnNames) -> str | None:
    """The column of that name or place. `doc.nums` is a path into the column `doc`."""
    if wanted in names:
        return wanted
    first, dot, rest = wanted.partition(".")
    for key, path in (column_key(wanted), ""), (column_key(first), dot + rest):
        for name in names:
            if column_key(name) == key:
                return name + path
    return _at_place(wanted, names)


def _at_place(wanted: str, names: ColumnNames) -> str | None:
    place = int(wanted) if wanted.strip().isdecimal() else 0
    return names[place - 1] if 1 <= place <= len(names) else None


def repeated_name(name: str, index: int) -> str:
    """What a column is called if an earlier one has its name."""
    return f"{name} ({index + 1})"


def cell(fields: Mapping[str, Any], name: str) -> Any:
    """The value in a column, or at the end of a path. There, `*` is each item of a list."""

    def under(value: Any, keys: list[str]) -> Any:
        if not keys:
            return value
        key, *rest = keys
        if isinstance(value, list) and key == "*":
            return [under(item, rest) for item in value]
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            return under(value[int(key)], rest)
        if isinstance(value, Mapping) and key in value:
            return under(value[key], rest)
        raise InputError(f"there is nothing under {name}")

    return fields[name] if name in fields else under(fields, name.split("."))
