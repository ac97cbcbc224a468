"""Which of a row's columns hold the cards, the target, the variant and the answer."""

import re
from collections.abc import Mapping
from itertools import chain, count, takewhile
from typing import Any

from s24db.game.cards import PLAIN_CHARACTERS, is_hand
from s24db.reading.column_names import ColumnNames, cell, choosing, chosen_columns, column_key
from s24db.reading.unread_columns import A_TARGET, is_named_as_an_answer, unread_answer
from s24db.support.errors import InputError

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
LAST = "last"  # In place of a target's column: the last number of the hand.
NONE = "none"  # In place of a column: the file does not give this role.
_ONE_CARD_A_COLUMN = re.compile(r"(?:card|number|num) ?[0-9]{1,2}")
# A question's title begins with its number: `1`, `1. Make 24`, `1 - Make 24`, `Q1` or `第1题`. One
# that is only a hand, a sum or a date does not.
_NUMBERED = re.compile(
    r"\W*(?:(?:q|question|answer|problem|puzzle|no|第)\W*([0-9]{1,4})(?![0-9])"
    r"|([0-9]{1,4})(?:\W*$|[.):、题題](?![0-9])|[ -]+[^\W\d]{2}|\s\[))",
    re.IGNORECASE,
)
_KEYS_OF_A_VERDICT = {"correct", "reason", "expression", "message", "value"}


class Roles:
    """The roles of one list of names: by the user's choice, or else by the usual names."""

    def __init__(
        self, names: ColumnNames, chosen: Mapping[str, ColumnNames], is_form: bool
    ) -> None:
        self.options = {role: _options_for(role, names, chosen) for role in USUAL_NAMES}
        """For each role, the columns that may give it. Several together hold a card each."""
        numbered = _numbered(names) if is_form and "answer" not in chosen else ()
        has_usual = any(column_key(name) in chain(*USUAL_NAMES["answer"]) for name in names)
        self.has_numbered_answers = bool(numbered) and not has_usual
        if self.has_numbered_answers:
            self.options["answer"] = [numbered]
        singles = tuple(name for name in names if _ONE_CARD_A_COLUMN.fullmatch(column_key(name)))
        self._singles = singles if len(singles) > 1 and "cards" not in chosen else ()
        if self._singles and not self.options["cards"]:
            self.options["cards"], self._singles = [singles], ()
        self.are_verdicts = _KEYS_OF_A_VERDICT.issubset(names)
        self._read_our_own_output(names, chosen)
        self.read = {*self._singles, *chain(*chain(*self.options.values()))}
        """The columns and paths that have a role."""
        self.unread = {name: _may_have_a_role(name) for name in names if name not in self.read}

    def doubtful(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The unread fields that may hide a target or an answer. Most rows have none."""
        return {
            name: fields[name]
            for name, may_have_a_role in self.unread.items()
            if may_have_a_role or isinstance(fields[name], (dict, list))
        }

    def _read_our_own_output(self, names: ColumnNames, chosen: Mapping[str, ColumnNames]) -> None:
        """Our columns come first there. The user's follow, and may give a role in another way."""
        options = self.options
        if names[1:3] == ("target", "variant") and names[:1] in options["cards"]:
            options["cards"] = [names[:1]]
        if chosen.get("target") == (LAST,) and {"cards", "target", "variant"}.issubset(names):
            options["target"] = [("target",)]
        if self.are_verdicts and "answer" not in chosen:
            others = dict.fromkeys(set(names) - _KEYS_OF_A_VERDICT, "")
            if unread_answer(others, set(options["answer"][0])):
                options["answer"] = [("expression",)]  # Of several answers, this one was judged.

    def cards(self, fields: Mapping[str, Any]) -> Any:
        """Beside a column for each card, one named `Puzzle` may hold just a running number."""
        named = self.value(fields, "cards")
        if not self._singles or (named and not str(named).strip().isalnum() and is_hand(named)):
            return named
        return _cards_under(self._singles, fields) or named

    def value(self, fields: Mapping[str, Any], role: str) -> Any:
        """What a row gives for a role; None if that is absent or blank."""
        found = None
        for names in self.options[role]:
            if len(names) == 1:
                value = _value_under(names[0], fields)
            elif role == "answer":
                value = [cell(fields, name) for name in names]
            else:
                value = _cards_under(names, fields)
            if found is None:
                found = value
            elif value not in (None, found):
                raise InputError(
                    f"more than one column could give the {role}; choose with {choosing(role)}"
                )
        return found


def _options_for(
    role: str, names: ColumnNames, chosen: Mapping[str, ColumnNames]
) -> list[ColumnNames]:
    if role in chosen:
        found = chosen_columns(chosen[role], names)
        return [tuple(filter(None, found))] if all(found) else []
    taken = set(map(column_key, chain(*chosen.values())))
    free = {name: key for name in names if (key := column_key(name)) not in taken}
    for group in USUAL_NAMES[role]:
        if usual := [(name,) for name, key in free.items() if key in group]:
            return [*usual]
    others = [name for name, key in free.items() if role == "answer" and is_named_as_an_answer(key)]
    return [tuple(others)] if len(others) == 1 else []


def _numbered(names: ColumnNames) -> ColumnNames:
    """Those of questions 1, 2 and so on. A quiz's export follows each with its score."""
    by_number: dict[int, str] = {}
    for name in names:
        if title := _NUMBERED.match(name.translate(PLAIN_CHARACTERS).replace("_", " ")):
            by_number.setdefault(int(title[1] or title[2]), name)
    return tuple(map(by_number.__getitem__, takewhile(by_number.__contains__, count(1))))


def _may_have_a_role(name: str) -> bool:
    return bool(A_TARGET.search(name)) or is_named_as_an_answer(column_key(name))


def _value_under(name: str, fields: Mapping[str, Any]) -> Any:
    value = fields[name] if name in fields else cell(fields, name)
    if isinstance(value, str):
        return value if value.strip() else None
    return whole_if_it_is(value) if value == value else None  # NaN is a data frame's blank.


def _cards_under(names: ColumnNames, fields: Mapping[str, Any]) -> list[Any] | None:
    """A small hand leaves the last of its columns blank."""
    values = [_value_under(name, fields) for name in names]
    cards = [value for value in values if value is not None]
    if None in values[: len(cards)]:
        raise InputError("a card is missing between the others")
    return cards or None


def whole_if_it_is(value: Any) -> Any:
    """Data frames write 24 as 24.0."""
    if isinstance(value, list) and float in map(type, value):
        return [item if isinstance(item, list) else whole_if_it_is(item) for item in value]
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
