"""The public way to read a database."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from s24db.game.cards import HandLike
from s24db.game.decks import Deck, read_deck
from s24db.game.puzzle import Puzzle, check_limit
from s24db.game.targets import TargetsLike, one_or_many
from s24db.game.variants import Names
from s24db.queries.stored import stored_puzzle
from s24db.store.diagnosis import missing
from s24db.store.location import PathLike, locate
from s24db.store.reader import Reader, Source

if TYPE_CHECKING:
    from s24db.files.columns import ColumnsLike
    from s24db.queries.filters import Exclude
    from s24db.queries.statistics import Stats
    from s24db.store.info import Info

# The methods import what only they need, because start-up is most of a lookup's time.


class Database:
    """A solution database, opened for reading. Threads may share it, and it can be pickled.

    A given path must exist. Without one it is S24DB_PATH, else the deck's file in the user's data
    folder; until that has been built, `lookup` and `deal` solve on the spot. Wherever an argument
    is None, the deck decides, and the default deck is the file's own.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._given = None if path is None else locate(path)
        self._sources: dict[str | None, Source] = {}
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

    def _source(self, deck: str | None) -> Source:
        named = read_deck(deck)
        if deck not in self._sources:
            path = locate(self._given, named)
            opened = {source.path: source.reader for source in self._sources.values()}
            if path not in opened:
                opened[path] = Reader(path) if self._given or os.path.exists(path) else None
            reader = opened[path]
            own = reader.deck if reader and deck is None else named
            self._sources[deck] = Source(own, path, reader)
        return self._sources[deck]

    @overload
    def lookup(
        self,
        cards: HandLike,
        target: int | None = None,
        variant: str | None = None,
        *,
        deck: str | None = None,
        dedupe: str = "distinct",
        limit: int | None = None,
        one: bool = False,
        nearest: bool = False,
    ) -> Puzzle: ...

    @overload
    def lookup(
        self,
        cards: HandLike,
        *,
        targets: TargetsLike,
        variant: str | None = None,
        deck: str | None = None,
        dedupe: str = "distinct",
        limit: int | None = None,
        one: bool = False,
    ) -> list[Puzzle]: ...

    def lookup(
        self,
        cards: HandLike,
        target: int | None = None,
        variant: str | None = None,
        *,
        targets: TargetsLike | None = None,
        deck: str | None = None,
        dedupe: str = "distinct",
        limit: int | None = None,
        one: bool = False,
        nearest: bool = False,
    ) -> Puzzle | list[Puzzle]:
        """The solutions, easiest first. What the file does not cover is solved on the spot."""
        played_with, _, reader = self._source(deck)
        if targets is not None:
            one_or_many(target, targets)
        hand, target, rules = played_with.puzzle(cards, target if targets is None else 0, variant)
        check_limit(limit)

        def stored(target: int) -> Puzzle | None:
            return stored_puzzle(
                reader if dedupe == "distinct" else None, hand, target, rules, limit, one
            )

        found = stored(target) if targets is None else None
        if found and (found.solvable or not nearest):
            return found
        from s24db.solving.asking import Asking

        return Asking(hand, rules, dedupe, limit, one, stored).answer(target, targets, nearest)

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
        from s24db.queries.statistics import count

        asked = one_or_many(target, targets), variant, hand_size, max_card
        return count(self._source(deck), by, *asked)

    def export(
        self,
        targets: TargetsLike | None = None,
        variants: Names | None = None,
        *,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
        grade: Names | None = None,
        skill: str | None = None,
        max_skill: str | None = None,
        one: bool | None = None,
        include_unsolvable: bool = False,
        split: str | None = None,
        seed: int = 0,
        exclude: "Exclude | None" = None,
        columns: "ColumnsLike | None" = None,
        encoding: str | None = None,
    ) -> Iterable[Puzzle]:
        """The stored puzzles, hand by hand, read as they are needed."""
        from s24db.queries.exporting import Export
        from s24db.queries.filters import Filter, excluded_hands
        from s24db.queries.splits import Splits
        from s24db.store.scope import read_scopes, require_built

        splits = None if split is None else Splits(split, seed)
        wanted, source = Filter(grade, skill, max_skill), self._source(deck)
        scopes = read_scopes(
            source.deck, targets, variants, hand_size, max_card, wanted.one_solution(one)
        )
        reader = require_built(source, scopes)
        excluded = excluded_hands(exclude, source.deck, columns, encoding)
        return Export(reader, scopes, wanted, excluded, include_unsolvable, splits)

    def deal(
        self,
        n: int | None = None,
        target: int | None = None,
        variant: str | None = None,
        *,
        targets: TargetsLike | None = None,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
        grade: Names | None = None,
        skill: str | None = None,
        max_skill: str | None = None,
        one: bool | None = None,
        seed: int | None = None,
        split: str | None = None,
        sheets: int | None = None,
        exclude: "Exclude | None" = None,
        file: PathLike | None = None,
        columns: "ColumnsLike | None" = None,
        encoding: str | None = None,
        workers: int | None = None,
        progress: bool = False,
    ) -> list[Puzzle]:
        """`n` different solvable puzzles, or so many for each of the `sheets`.

        The default is one or, with `file`, all of that file's. A seed gives the same puzzles with
        or without a database.
        """
        from s24db.queries.dealing import Choice, Dealer, check_count, in_sheets
        from s24db.queries.filters import Filter, excluded_hands
        from s24db.queries.splits import Splits
        from s24db.store.scope import read_scopes

        check_count("puzzles", n)
        check_count("sheets", sheets)
        splits, source = None if split is None else Splits(split), self._source(deck)
        wanted = Filter(grade, skill, max_skill)
        # Sheets rise in difficulty, which takes all solutions.
        one = wanted.one_solution(False if sheets and one is None else one)
        names = None if variant is None else [variant]
        (scope,) = read_scopes(
            source.deck, one_or_many(target, targets), names, hand_size, max_card, one
        )
        choice = Choice(wanted, excluded_hands(exclude, source.deck, columns, encoding), progress)
        is_stored = not scope.lacking(source.reader)
        dealer = Dealer(scope, partial(self.lookup, deck=deck), is_stored, choice, workers)
        total = None if n is None else n * (sheets or 1)
        if file is None:
            dealt = dealer.draw(total or sheets or 1, seed)
        else:
            dealt = dealer.take(file, columns, encoding, total, seed)
        dealt = in_sheets(dealt, sheets) if sheets else dealt
        return list(map(splits.label, dealt)) if splits else dealt

    def info(self, *, deck: str | None = None) -> "Info":
        """The file's path, size, format version and coverage."""
        from s24db.store.info import read_info

        _, path, reader = self._source(deck)
        if not reader:
            raise missing(path, deck)
        return read_info(reader)


def deck_in_use(path: PathLike | None, deck: str | None) -> Deck:
    """The named deck, else the file's own."""
    with Database(path) as database:
        return database._source(deck).deck
