"""The games that the views are narrowed to, and what is built of them."""

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from s24db.game.targets import Targets
from s24db.request import Request
from s24db.store.coverage import NOTHING, Section
from s24db.store.database_file import DatabaseFile
from s24db.support.phrases import counted


class Scope(NamedTuple):
    """A choice that the request was not given stays open."""

    file: DatabaseFile
    request: Request

    @property
    def sections(self) -> dict[Section, Targets]:
        """What is built of the variants and the hand size, for any target."""
        names = [each.name for each in self.request.given_variants or ()]
        return {
            section: targets
            for section, targets in self.file.coverage.items()
            if section.variant in names or not names
            if self.request.given_hand_size in (None, section.hand_size)
        }

    @property
    def sizes(self) -> list[int]:
        asked = self.request.given_targets
        sections = self.sections.items()
        return sorted({each.hand_size for each, built in sections if not asked or built & asked})

    @property
    def built_targets(self) -> Targets:
        return reduce(or_, self.sections.values(), NOTHING)

    def conditions(self) -> dict[str, str]:
        """By column, the SQL that narrows a view."""
        deck, targets, variants, size, _ = self.request
        conditions = {}
        if variants:
            names = ", ".join(f"'{each.name}'" for each in variants)
            conditions["variant"] = f"variant IN ({names})"
        if size is not None:
            deck.check_hand_size(size)
            conditions["hand_size"] = f"hand_size = {size:d}"
        if targets:
            conditions["target"] = _among(targets.spans)
        return conditions

    def __str__(self) -> str:
        _, targets, variants, _, _ = self.request
        parts = [
            variants and f"{', '.join(each.name for each in variants)} rules",
            len(self.sizes) == 1 and counted(self.sizes[0], "card"),
            targets and f"target{'s' if targets.size > 1 else ''} {targets.in_short}",
        ]
        return ", ".join(part for part in parts if part)

    def narrowed(self, **choices: Any) -> "Scope":
        return self._replace(request=self.request._replace(**choices))

    def check_is_built(self) -> None:
        """For each choice that is open, any that is built will do."""
        deck, targets, variants, _, _ = self.request
        for chosen in [[each] for each in variants] if variants else [None]:
            sections = self.narrowed(given_variants=chosen).sections
            built: dict[tuple[str, int], Targets] = {}
            for section, its_targets in sections.items():
                built[section[:2]] = built.get(section[:2], NOTHING) | its_targets
            if any(not targets or not targets - each for each in built.values()):
                continue
            sizes = {each.hand_size for each in sections}
            usual = self.request.hand_size
            missing = self.request._replace(
                given_variants=chosen,
                given_hand_size=usual if usual in sizes or not sizes else min(sizes),
            )
            self.file.reader_of(deck, missing.games(one=True))  # It raises the usual error.


def _among(spans: tuple[tuple[int, int], ...]) -> str:
    """A balanced tree, as SQLite limits the depth of an expression."""
    if len(spans) > 1:
        return f"({_among(spans[: len(spans) // 2])} OR {_among(spans[len(spans) // 2 :])})"
    ((low, high),) = spans
    return f"target = {low}" if low == high else f"target BETWEEN {low} AND {high}"
