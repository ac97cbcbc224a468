"""Which games a query sees: those of the options, or else the deck's variant."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from s24db.commands.sql.open_columns import OpenColumns
from s24db.commands.sql.views import VIEWS
from s24db.commands.sql.words import Words
from s24db.game.decks import USUAL, USUAL_TARGET
from s24db.game.targets import Targets, read_target
from s24db.game.variants import variant_named
from s24db.request import Request
from s24db.store.coverage import NOTHING, Section
from s24db.store.database_file import DatabaseFile
from s24db.support.errors import InputError
from s24db.support.phrases import argument, counted, some_of


class Scope(NamedTuple):
    """What the views are narrowed to. A choice that the request was not given stays open."""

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


def scope_of(given: Scope, query: OpenColumns, words: Words, params: Mapping[str, Any]) -> Scope:
    """Raises an error for a query that is ambiguous, or that asks for what is not built."""
    scope, request = given, given.request
    if query.reads_classic:
        classic = Request(request.deck, USUAL.targets, [USUAL.variant], USUAL.hand_size)
        Scope(given.file, classic).check_is_built()
    if query.uses and not request.given_variants and not query.is_mentioned("variant"):
        scope = given.narrowed(given_variants=[request.variant])
    if scope.conditions():
        scope.check_is_built()
    if query.uses and query.shown is not None:
        _check_values_are_built(scope, query, words, params)
        _check_is_not_ambiguous(scope, query, list(words.values_asked("variant", params)))
    return scope


def _check_values_are_built(
    scope: Scope, query: OpenColumns, words: Words, params: Mapping[str, Any]
) -> None:
    """A count of what is not built would be 0, and look like an answer."""
    coverage = scope.file.coverage

    def asked(column: str) -> list[Any]:
        values = list(words.values_asked(column, params))
        return [] if values and query.is_also_of_another_table(column) else values

    for name in asked("variant"):
        if all(name != each.variant for each in coverage):
            variant = variant_named(name)
            scope.narrowed(given_variants=[variant]).check_is_built()
            raise InputError(f"in a query, write the variant {name!r} as '{variant.name}'")
    for size in map(read_target, asked("hand_size")):
        if all(size != each.hand_size for each in coverage):
            scope.narrowed(given_hand_size=size).check_is_built()
    for target in map(read_target, asked("target")):
        if not any(target in each for each in scope.sections.values()):
            scope.narrowed(given_targets=Targets([(target, target)])).check_is_built()


def _check_is_not_ambiguous(scope: Scope, query: OpenColumns, variants_asked: list[Any]) -> None:
    request, mixed, options = scope.request, [], []
    names = sorted({each.variant for each in scope.sections})
    if not request.given_variants and len(names) > 1 and query.leaves_open("variant"):
        name = next(
            each for each in (*variants_asked, request.variant.name, *names) if each in names
        )
        mixed.append("names the variant for only some of the views that it reads")
        options.append(argument("variant", name))
    if len(sizes := scope.sizes) > 1 and query.leaves_hand_size_open():
        mixed.append(f"would mix hands of {some_of(list(map(str, sizes)))} cards")
        options.append(
            argument("hand_size", request.hand_size if request.hand_size in sizes else sizes[0])
        )
    if query.reads_classic and not request.given_targets:
        has_targets = any("target" in VIEWS[each.view][1] for each in query.uses)
        has_others = any(each != USUAL.targets for each in scope.sections.values())
        if has_targets and has_others and query.leaves_open("target"):
            mixed.append("joins classic, which is for 24, to a view of all targets")
            options.append(argument("targets", USUAL_TARGET))
    if mixed:
        raise InputError(
            f"this query {', and '.join(mixed)}; to choose for every view, add {' '.join(options)}"
        )
