"""Which column of a row holds the cards, the target, the variant and the answer."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from s24db.game.cards import is_hand, without_last_number
from s24db.game.decks import STANDARD_DECK
from s24db.reading.column_names import ColumnNames, cell, chosen_columns, column_key
from s24db.reading.unread_columns import has_keys, unread_answer, unread_target
from s24db.request import Request
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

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
LAST = "last"  # In place of a target's column: the last number of the hand.
MOST_LAYOUTS_KEPT = 1000
NONE = "none"  # In place of a column: the file does not give this role.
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
_KEYS_OF_A_VERDICT = {"correct", "reason", "expression", "message", "value"}
_NO_CHOICES = Request(STANDARD_DECK)
ColumnsLike = Mapping[str, str | Sequence[str]]


def choosing(role: str, name: str = "NAME") -> str:
    """How the caller says that this column has the role."""
    return argument("columns", {role: name})


def two_answers(first: str, other: str) -> str:
    return (
        f"could have its answer in {first} or in {other}; choose with "
        f"{choosing('answer', first)} or {choosing('answer', other)}"
    )


def target_in_doubt(path: str) -> str:
    return (
        f"may have its target in {path}; if so, add {choosing('target', path)}, and else add "
        f"{choosing('target', NONE)} or give the target with {argument('target')}"
    )


class Columns:
    """Which column has each role: by the user's choice, or else by the usual names.

    This is the one place that decides whether a row's target and answer are known. A command
    `needs` the roles that it reads, and the target is known anyway if the `request` gives one.
    """

    def __init__(
        self, chosen: ColumnsLike | None, needs: Sequence[str], request: Request = _NO_CHOICES
    ) -> None:
        if not isinstance(chosen, Mapping | None) or not isinstance(needs, Iterable):
            raise InputError("columns is a dict such as {'cards': 'input'}, and needs is a list")
        self.needs, self.request = needs, request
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
        self.takes_last_as_target = self.chosen.get("target") == (LAST,)
        self.ignored = {role for role in ("target", "variant") if self.chosen.get(role) == (NONE,)}
        self._needs_target = "target" in needs and not request.given_targets
        self._faults: dict[tuple[object, ...], str | None] = {}
        self._readers = lru_cache(maxsize=64)(self._readers_for)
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
                found = chosen_columns(self.chosen[role], names)
                roles[role] = [tuple(filter(None, found))] if all(found) else []
                continue
            matches: Iterable[list[ColumnNames]] = (
                [(n,) for n in names if keys[n] in group and keys[n] not in taken]
                for group in groups
            )
            roles[role] = next(filter(None, matches), [])
        if not roles["cards"] and (singles := self._singles(names)):
            roles["cards"] = [singles]
        if names[1:3] == ("target", "variant") and names[:1] in roles["cards"]:
            # Our own CSV starts so. The user's columns follow, and may spell the hand another way.
            roles["cards"] = [names[:1]]
        if self.takes_last_as_target and {"cards", "target", "variant"}.issubset(names):
            roles["target"] = [("target",)]  # Our own lists have no target among their cards.
        if "answer" not in self.chosen and _KEYS_OF_A_VERDICT.issubset(names):
            # This is our own output. Where it has several answers, `expression` is the judged one.
            others = dict.fromkeys(set(names) - _KEYS_OF_A_VERDICT, "")
            if unread_answer(others, set(roles["answer"][0])):
                roles["answer"] = [("expression",)]
        return roles

    def _singles(self, names: ColumnNames) -> ColumnNames:
        """The columns that hold a card each, unless the user has chosen others."""
        singles = tuple(name for name in names if _ONE_CARD_A_COLUMN.fullmatch(column_key(name)))
        return singles if len(singles) > 1 and "cards" not in self.chosen else ()

    def names_read(self, names: ColumnNames) -> set[str]:
        """The columns and paths that have a role."""
        roles = self.roles_in(names).values()
        return {name for options in roles for name in chain(*options)} | {*self._singles(names)}

    def assumes_target(self, names: ColumnNames) -> bool:
        """Whether a row with these columns would get the deck's target, though nobody said so."""
        return (
            self._needs_target
            and "target" not in self.chosen
            and not self.roles_in(names)["target"]
        )

    def fault(self, fields: Mapping[str, Any]) -> str | None:
        """Why a row with these columns cannot be read without a guess, as the end of a sentence."""
        kinds = tuple(map(type, fields.values()))
        if (dict in kinds or list in kinds) and any(map(has_keys, fields.values())):
            return self._fault_in(fields)
        # Rows without inner keys differ here only in their names and in the kinds of their values.
        key = tuple(fields), kinds
        if key not in self._faults:
            if len(self._faults) > MOST_LAYOUTS_KEPT:
                self._faults.clear()
            self._faults[key] = self._fault_in(fields)
        return self._faults[key]

    def _fault_in(self, fields: Mapping[str, Any]) -> str | None:
        roles = self.roles_in(tuple(fields))
        for role in *self.needs, *self.chosen:
            is_optional = role in self.ignored or (
                role == "target" and (role not in self.chosen or self.takes_last_as_target)
            )
            if not roles[role] and not is_optional:
                return lacking(role, fields, self.chosen.get(role, ()))
        read = self.names_read(tuple(fields))
        guesses_answer = "answer" in self.needs and "answer" not in self.chosen
        if guesses_answer and not _KEYS_OF_A_VERDICT.issubset(fields):
            (first,), *others = roles["answer"]
            if other := next(chain(*others), None) or unread_answer(fields, read):
                return two_answers(first, other)
        if self.assumes_target(tuple(fields)) and (path := unread_target(fields, read)):
            return target_in_doubt(path)
        return None

    def read(self, fields: Mapping[str, Any]) -> tuple[Any, Any, Any, Any]:
        """A row's cards, target, variant and answer. One that the row does not give is None."""
        of_cards, of_target, of_variant, of_answer = self._readers(tuple(fields))
        cards, target = of_cards and of_cards(fields), of_target and of_target(fields)
        if cards is None and "cards" in self.needs:
            raise InputError("no hand in this row")
        if self.takes_last_as_target and not of_target and cards is not None:
            cards, target = without_last_number(cards)
        if target is None and of_target and self._needs_target:
            raise InputError(f"the target is blank; fill it in, or give {argument('target')}")
        return cards, target, of_variant and of_variant(fields), of_answer and of_answer(fields)

    def _readers_for(self, names: ColumnNames) -> list[Callable[[Mapping[str, Any]], Any] | None]:
        """For each role, what gives its value in a row with these columns, if any column does."""
        readers: list[Callable[[Mapping[str, Any]], Any] | None] = []
        for role, options in self.roles_in(names).items():
            columns = list(chain(*options))
            if not columns or (role == "answer" and role not in self.needs):
                readers.append(None)
            elif role == "cards" and (singles := self._singles(names)) and singles not in options:
                readers.append(partial(self._named_hand_or, singles))
            elif len(columns) == 1 and columns[0] in names:
                readers.append(partial(_value_under, columns[0]))
            else:
                readers.append(partial(self.value, role=role))
        return readers

    def _named_hand_or(self, singles: ColumnNames, fields: Mapping[str, Any]) -> Any:
        """Beside a column for each card, one named `Puzzle` may hold just a running number."""
        named = self.value(fields, "cards")
        if named is not None and not str(named).strip().isalnum() and is_hand(named):
            return named
        return self.value(fields, "cards", [singles]) or named

    def value(
        self, fields: Mapping[str, Any], role: str, options: Sequence[ColumnNames] = ()
    ) -> Any:
        """What a row gives for a role; None if that is absent or blank."""
        found = []
        for option in options or self.roles_in(tuple(fields))[role]:
            if role == "answer" and len(option) > 1:
                return [cell(fields, name) for name in option]
            values = [
                whole_if_it_is(value)
                for name in option
                if not _is_blank(value := cell(fields, name))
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


def lacking(role: str, fields: Mapping[str, Any], chosen: ColumnNames) -> str:
    """The fault of columns that do not say where a role is."""
    found = ", ".join(name[:30] for name in list(fields)[:30])
    likely = unread_answer(fields, set(chosen)) if role == "answer" else None
    advice = choosing(role, likely or "NAME")
    example = f" or, for one card a column, {choosing(role, 'A,B,C,D')}" if role == "cards" else ""
    return (
        f"has no column named {','.join(chosen) or role}, only: {found}; "
        f"say where the {role} {'are' if role == 'cards' else 'is'} with {advice}{example}"
    )


def _value_under(name: str, fields: Mapping[str, Any]) -> Any:
    """`Columns.value`, for a role that just one column can give."""
    value = fields[name]
    if type(value) is str:
        return value if value.strip() else None
    return None if _is_blank(value) else whole_if_it_is(value)


def _is_blank(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, str) and not value.strip())


def whole_if_it_is(value: Any) -> Any:
    """Data frames write 24 as 24.0."""
    if isinstance(value, list) and float in map(type, value):
        return [item if isinstance(item, list) else whole_if_it_is(item) for item in value]
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
