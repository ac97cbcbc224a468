"""What a command needs of a file's columns, and whether a row gives that without a guess."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from s24db.game.cards import without_last_number
from s24db.game.decks import STANDARD_DECK
from s24db.reading.column_names import ColumnNames, choosing
from s24db.reading.roles import LAST, NONE, USUAL_NAMES, Roles
from s24db.reading.target_doubt import column_in_doubt, named_as_a_target
from s24db.reading.unread_columns import unread_answer
from s24db.request import Request
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

_NO_CHOICES = Request(STANDARD_DECK)
ColumnsLike = Mapping[str, str | Sequence[str]]


def two_answers(first: str, other: str) -> str:
    return (
        f"could have its answer in {first} or in {other}; choose with "
        f"{choosing('answer', first)} or {choosing('answer', other)}"
    )


class Columns:
    """The roles that a command `needs`, and the columns that the user has chosen for any.

    The target is known anyway if the `request` gives one. In a form, the answers stand under
    the numbers of their questions.
    """

    def __init__(
        self,
        chosen: ColumnsLike | None,
        needs: Sequence[str],
        request: Request = _NO_CHOICES,
        is_form: bool = False,
    ) -> None:
        if not isinstance(chosen, Mapping | None) or not isinstance(needs, Iterable):
            raise InputError("columns is a dict such as {'cards': 'input'}, and needs is a list")
        self.needs, self.request, self.is_form = needs, request, is_form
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
        must_have = dict.fromkeys([*(role for role in needs if role != "target"), *self.chosen])
        without_column = self.ignored | ({"target"} if self.takes_last_as_target else set())
        self._must_have = [role for role in must_have if role not in without_column]
        self.roles_in = lru_cache(maxsize=1024)(partial(Roles, chosen=self.chosen, is_form=is_form))

    @property
    def numbered(self) -> bool:
        """Whether columns were chosen by place, which is how a file without a header is read."""
        return all(
            name.strip().isdecimal() and int(name) for name in self.chosen.get(self.key_role, [""])
        )

    def is_a_header(self, names: Iterable[str]) -> bool:
        return bool(self.roles_in(tuple(names)).options[self.key_role])

    def assumes_target(self, roles: Roles) -> bool:
        """Whether a row with these columns would get the deck's target, though nobody said so."""
        return self._needs_target and "target" not in self.chosen and not roles.options["target"]

    def fault(self, fields: Mapping[str, Any]) -> str | None:
        """Why a row with these columns cannot be read without a guess, as the end of a sentence."""
        roles = self.roles_in(tuple(fields))
        for role in self._must_have:
            if not roles.options[role]:
                return self.lacking(role, fields)
        doubtful = roles.doubtful(fields) if roles.unread else {}
        is_settled = "answer" in self.chosen or roles.are_verdicts or roles.has_numbered_answers
        if "answer" in self.needs and not is_settled:
            (first,), *others = roles.options["answer"]
            if other := others[0][0] if others else unread_answer(doubtful, roles.read):
                return two_answers(first, other)
        path = doubtful and self.assumes_target(roles) and named_as_a_target(doubtful, roles.read)
        return column_in_doubt(path) if path else None

    def lacking(self, role: str, fields: Mapping[str, Any]) -> str:
        """The fault of columns that do not say where a role is."""
        chosen = self.chosen.get(role, ())
        likely = unread_answer(fields, set(chosen)) if role == "answer" else None
        advice = choosing(role, likely or "NAME")
        if role == "answer" and self.is_form and not chosen:
            advice = f"titles such as Q1 and Q2, or with {choosing(role, 'A,B,C,D')}"
        elif list(fields)[:2] == ["1", "2"] and not self.chosen:
            advice = self.by_place
        elif role == "cards":
            advice += f" or, for one card a column, {choosing(role, 'A,B,C,D')}"
        found = ", ".join(name[:30] for name in list(fields)[:30])
        return (
            f"has no column named {','.join(chosen) or role}, only: {found}; "
            f"say where the {role} {'are' if role == 'cards' else 'is'} with {advice}"
        )

    @property
    def by_place(self) -> str:
        """How to read a file whose columns have no names."""
        roles = [role for role in ("cards", "answer") if role in self.needs] or ["cards"]
        return argument("columns", {role: str(place) for place, role in enumerate(roles, 1)})

    def read(self, fields: Mapping[str, Any]) -> tuple[Any, Any, Any, Any]:
        """A row's cards, target, variant and answer. One that the row does not give is None."""
        roles = self.roles_in(tuple(fields))
        cards, target = roles.cards(fields), roles.value(fields, "target")
        if cards is None and "cards" in self.needs:
            raise InputError("no hand in this row")
        if not roles.options["target"]:
            if self.takes_last_as_target and cards is not None:
                cards, target = without_last_number(cards)
        elif target is None and self._needs_target:
            raise InputError(f"the target is blank; fill it in, or give {argument('target')}")
        answer = roles.value(fields, "answer") if "answer" in self.needs else None
        return cards, target, roles.value(fields, "variant"), answer
