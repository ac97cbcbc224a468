"""The public way to read a database."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, overload

from s24db.errors import InputError
from s24db.game.cards import HandLike
from s24db.game.decks import Deck, read_deck
from s24db.game.puzzle import Puzzle, check_limit
from s24db.game.scales import BREAKDOWNS, check_choice
from s24db.game.targets import TargetsLike, one_or_many
from s24db.game.variants import Names
from s24db.store.file import missing
from s24db.store.location import PathLike, locate
from s24db.store.reader import Reader

if TYPE_CHECKING:
    from s24db.queries.statistics import Stats
    from s24db.store.info import Info

# The methods import what only they need, because start-up is most of a lookup's time.


class _Source(NamedTuple):
    """A deck, and the file that answers for it."""

    deck: Deck
    path: Path
    reader: Reader | None


class Database:
    """A solution database, opened for reading. Threads may share it, and it can be pickled.

    A given path must exist. Without one it is S24DB_PATH, else the deck's file in the user's data
    folder; until that has been built, `lookup` and `deal` solve on the spot. Wherever an argument
    is None, the deck decides, and the default deck is the file's own.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._given = None if path is None else locate(path)
        self._sources: dict[str | None, _Source] = {}
        self._source(None)

    def __reduce__(self) -> tuple[type[Self], tuple[Path | None]]:
        return type(self), (self._given,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for source in self._sources.values():
            if source.reader:
                source.reader.close()

    def _source(self, deck: str | None) -> _Source:
        named = read_deck(deck)
        if deck not in self._sources:
            path = locate(self._given, named)
            opened = {source.path: source.reader for source in self._sources.values()}
            if path not in opened:
                opened[path] = Reader(path) if self._given or os.path.exists(path) else None
            reader = opened[path]
            own = reader.deck if reader and deck is None else named
            self._sources[deck] = _Source(own, path, reader)
        return self._sources[deck]

    def lookup(
        self,
        cards: HandLike,
        target: int | None = None,
        variant: str | None = None,
        *,
        deck: str | None = None,
        dedupe: str = "distinct",
        limit: int | None = None,
    ) -> Puzzle:
        """The solutions, easiest first. What the file does not cover is solved on the spot."""
        played_with, _, reader = self._source(deck)
        hand, target, rules = played_with.puzzle(cards, target, variant)
        if dedupe == "distinct" and reader and reader.covers(hand, target, rules):
            check_limit(limit)
            return reader.puzzle(hand, target, rules, limit)
        from s24db.solving.solver import solve

        return solve(hand, target, rules.name, dedupe=dedupe, limit=limit)

    @overload
    def stats(
        self,
        target: int | None = None,
        variant: str | None = None,
        *,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
    ) -> "Stats": ...

    @overload
    def stats(
        self,
        target: int | None = None,
        variant: Names | None = None,
        *,
        by: str,
        targets: TargetsLike | None = None,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
    ) -> list[dict[str, Any]]: ...

    def stats(
        self,
        target: int | None = None,
        variant: Names | None = None,
        *,
        by: str | None = None,
        targets: TargetsLike | None = None,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
    ) -> "Stats | list[dict[str, Any]]":
        """How many hands and deals are solvable or, with `by`, the rows of that breakdown.

        Raises NotBuiltError rather than count zero.
        """
        from s24db.queries.statistics import Statistics, default_to_built
        from s24db.store.scope import read_scopes, require_built

        targets = one_or_many(target, targets)
        played_with, path, reader = self._source(deck)
        scopes = read_scopes(played_with, targets, variant, hand_size, max_card)
        if by is not None:
            check_choice("breakdown", by, BREAKDOWNS)
            given = targets is not None, variant is not None
            scopes = default_to_built(reader, scopes, by, *given)
        elif len(scopes) > 1 or scopes[0].targets.size > 1:
            raise InputError("several targets or variants need by='target' or by='variant'")
        reader = require_built(reader, path, played_with, scopes)
        if by is None:
            return Statistics(reader, scopes[0]).totals()[0]
        return [row for scope in scopes for row in Statistics(reader, scope).records(by)]

    def export(
        self,
        targets: TargetsLike | None = None,
        variants: Names | None = None,
        *,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
        grade: str | None = None,
        max_skill: str | None = None,
        include_unsolvable: bool = False,
        split: str | None = None,
        seed: int = 0,
    ) -> Iterator[Puzzle]:
        """The stored puzzles, hand by hand, read as they are needed."""
        from s24db.queries.dealing import Filter
        from s24db.queries.exporting import exported_puzzles
        from s24db.queries.splits import Splits
        from s24db.store.scope import read_scopes, require_built

        splits = None if split is None else Splits(split, seed)
        wanted = Filter(grade, max_skill)
        played_with, path, reader = self._source(deck)
        scopes = read_scopes(played_with, targets, variants, hand_size, max_card)
        reader = require_built(reader, path, played_with, scopes)
        return (
            replace(puzzle, split=splits.of(puzzle.cards)) if splits else puzzle
            for scope in scopes
            for puzzle in exported_puzzles(reader, scope, wanted, include_unsolvable)
        )

    def deal(
        self,
        n: int = 1,
        target: int | None = None,
        variant: str | None = None,
        *,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
        grade: str | None = None,
        max_skill: str | None = None,
        seed: int | None = None,
    ) -> list[Puzzle]:
        """`n` different solvable puzzles. A seed gives the same deal with or without a file."""
        from s24db.queries.dealing import Filter, deal
        from s24db.store.scope import read_scopes

        played_with = self._source(deck).deck
        (scope,) = read_scopes(played_with, one_or_many(target, None), variant, hand_size, max_card)
        solve = partial(self.lookup, variant=scope.variant.name, deck=deck)
        return deal(scope, solve, Filter(grade, max_skill), n, seed)

    def info(self, *, deck: str | None = None) -> "Info":
        """The file's path, size, format version and coverage."""
        from s24db.store.info import read_info

        _, path, reader = self._source(deck)
        if not reader:
            raise missing(path, deck)
        return read_info(reader)
