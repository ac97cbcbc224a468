"""Which column of a row holds the cards, the target, the variant and the answer."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from s24db.errors import InputError, shown
from s24db.phrases import argument

# For each role, groups of names. A name from an earlier group wins.
USUAL_NAMES = {
    "cards": (("cards", "numbers", "nums", "puzzles"), ("hand", "hands", "puzzle"), ("input",)),
    "target": (("target",), ("goal", "target number", "target value", "targets", "目标")),
    "variant": (("variant",),),
    "answer": (
        ("answer",),
        ("completion", "output", "response", "generation", "generations", "model answer", "答案"),
        ("messages", "expression"),
    ),
}
_ONE_CARD_A_COLUMN = re.compile(r"(?:card|number|num) ?[0-9]{1,2}")
_HINT_OF_A_TARGET = re.compile(r"target|goal")
ColumnsLike = Mapping[str, str | Sequence[str]]
ColumnNames = tuple[str, ...]


def column_key(name: str) -> str:
    """Letter case, outer spaces and the kind of gap between words do not count."""
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def choosing(role: str, name: str = "NAME") -> str:
    """How the caller says that this column has the role."""
    return argument("columns", {role: name})


class Columns:
    """Roles, by the user's choice or else by the usual names."""

    def __init__(
        self, chosen: ColumnsLike | None = None, needs: Sequence[str] = ("cards",)
    ) -> None:
        if not isinstance(chosen, Mapping | None) or not isinstance(needs, Iterable):
            raise InputError("columns is a dict such as {'cards': 'input'}, and needs is a list")
        self.needs = needs
        self.key_role = "cards" if "cards" in (*needs, *(chosen or ())) or not needs else needs[0]
        """The role by which a header is known."""
        self.chosen: dict[str, ColumnNames] = {}
        for role, names in (chosen or {}).items():
            if role not in USUAL_NAMES:
                raise InputError(f"unknown role {shown(role)}; use one of {', '.join(USUAL_NAMES)}")
            may_be_several = role in ("cards", "answer") and isinstance(names, str)
            listed = str(names).split(",") if may_be_several else names
            listed = listed if isinstance(listed, Iterable) else str(listed)
            self.chosen[role] = (listed,) if isinstance(listed, str) else tuple(map(str, listed))
        self.roles_in = lru_cache(maxsize=64)(self._roles_in)

    @property
    def numbered(self) -> bool:
        """Whether columns were chosen by place, which is how a file without a header is read."""
        return all(
            name.strip().isdecimal() and int(name) for name in self.chosen.get(self.key_role, [""])
        )

    def _roles_in(self, names: ColumnNames) -> dict[str, list[ColumnNames]]:
        """For each role, the columns that may give it. Several together hold a card each."""
        keys = {name: column_key(name) for name in names}
        taken = {column_key(name) for chosen in self.chosen.values() for name in chosen}
        roles: dict[str, list[ColumnNames]] = {}
        for role, groups in USUAL_NAMES.items():
            if role in self.chosen:
                found = _chosen_columns(self.chosen[role], names)
                roles[role] = [tuple(filter(None, found))] if all(found) else []
                continue
            matches: Iterable[list[ColumnNames]] = (
                [(n,) for n in names if keys[n] in group and keys[n] not in taken]
                for group in groups
            )
            roles[role] = next(filter(None, matches), [])
        singles = tuple(name for name in names if _ONE_CARD_A_COLUMN.fullmatch(keys[name]))
        if not roles["cards"] and "cards" not in self.chosen and len(singles) > 1:
            roles["cards"] = [singles]
        return roles

    def lacking(self, names: ColumnNames) -> str | None:
        """The first role that is needed or was chosen, and that these columns do not fill."""
        roles = self.roles_in(names)
        return next((role for role in (*self.needs, *self.chosen) if not roles[role]), None)

    def doubts(self, fields: Mapping[str, Any]) -> Iterator[str]:
        """Notes on columns that are not read, though their names suggest that they should be."""
        roles = self.roles_in(tuple(fields))
        used = {name for options in roles.values() for option in options for name in option}
        unread = [path for path in _paths(fields) if path not in used]
        hints = (
            path for path in unread if _HINT_OF_A_TARGET.search(path.rpartition(".")[2].lower())
        )
        if not roles["target"] and (path := next(hints, None)):
            choice = choosing("target", path)
            yield f"The column {path} is not read; if it is the target, add {choice}."
        if "answer" in self.needs and "answer" not in self.chosen:
            usual = {name for group in USUAL_NAMES["answer"] for name in group}
            for name in [name for name in unread if column_key(name) in usual][:1]:
                yield (
                    f"The column {roles['answer'][0][0]} is judged, and {name} is not read; "
                    f"to judge that one, add {choosing('answer', name)}."
                )

    def value(self, fields: Mapping[str, Any], role: str) -> Any:
        """What a row gives for a role; None if that is absent or blank."""
        found = []
        for option in self.roles_in(tuple(fields))[role]:
            if role == "answer" and len(option) > 1:
                return [cell(fields, name) for name in option]
            values = [
                _whole(value) for name in option if not _is_blank(value := cell(fields, name))
            ]
            if values:
                found.append(values if len(option) > 1 else values[0])
            if (
                len(option) > 1
                and values
                and any(_is_blank(cell(fields, n)) for n in option[: len(values)])
            ):
                raise InputError("a card is missing between the others")
        if any(value != found[0] for value in found):
            raise InputError(
                f"more than one column could give the {role}; choose with {choosing(role)}"
            )
        return found[0] if found else None


def _chosen_columns(pieces: ColumnNames, names: ColumnNames) -> list[str | None]:
    """A form's question may have commas in it, so the longest run of pieces that is a name wins."""
    found: list[str | None] = []
    while pieces:
        runs = (
            (end, find_column(",".join(pieces[:end]), names)) for end in range(len(pieces), 1, -1)
        )
        end, name = next(
            (run for run in runs if run[1] in names), (1, find_column(pieces[0], names))
        )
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
    place = int(wanted) if wanted.strip().isdecimal() else 0
    return names[place - 1] if 1 <= place <= len(names) else None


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


def _paths(fields: Mapping[str, Any], levels: int = 3) -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, dict) and levels > 1:
            yield from (f"{name}.{path}" for path in _paths(value, levels - 1))
        else:
            yield name


def layout_error(
    place: str, role: str, names: Iterable[str], chosen: ColumnNames = ()
) -> InputError:
    """The one error for a file whose columns do not say where a role is."""
    names = list(names)
    if names and all(re.fullmatch(r"\W*(?:\w\w?\W+){2,}\w\w?\W*", name) for name in names[:30]):
        return InputError(
            f"{place} has hands as its keys, where rows are needed; list them, as with "
            "jq -c 'to_entries[] | {cards: .key, answer: .value}'"
        )
    found = ", ".join(name[:30] for name in names[:30])
    example = f" or, for one card a column, {choosing(role, 'A,B,C,D')}" if role == "cards" else ""
    return InputError(
        f"{place} has no column named {','.join(chosen) or role}, only: {found}; "
        f"say where the {role} {'are' if role == 'cards' else 'is'} "
        f"with {choosing(role)}{example}"
    )


def _is_blank(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, str) and not value.strip())


def _whole(value: Any) -> Any:
    """Data frames write 24 as 24.0."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _whole(item) for item in value]
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
