"""The public way to read a database."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, overload

from s24db.errors import InputError
from s24db.game.cards import HandLike, read_hand
from s24db.game.decks import STANDARD_DECK
from s24db.game.puzzle import Puzzle, check_limit
from s24db.game.scales import BREAKDOWNS, check_choice
from s24db.game.targets import TargetsLike, one_or_many, read_target
from s24db.game.variants import Names, variant_named
from s24db.store.file import PathLike, missing
from s24db.store.reader import open_reader

if TYPE_CHECKING:
    from s24db.queries.statistics import Stats
    from s24db.store.info import Info

# The methods import what only they need, because start-up is most of a lookup's time.


class Database:
    """A solution database, opened for reading by one thread.

    A given path must exist. Without one it is S24DB_PATH, else a file in the user's data folder;
    until that has been built, `lookup` and `deal` solve on the spot.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._path, self._reader = open_reader(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._reader:
            self._reader.close()

    def lookup(
        self,
        cards: HandLike,
        target: int = 24,
        variant: str = "standard",
        *,
        dedupe: str = "distinct",
        limit: int | None = None,
    ) -> Puzzle:
        """The solutions, easiest first. What the file does not cover is solved on the spot."""
        rules = variant_named(variant)
        hand, target = rules.key(read_hand(cards)), read_target(target)
        if dedupe == "distinct" and self._reader and self._reader.covers(hand, target, rules):
            check_limit(limit)
            return self._reader.puzzle(hand, target, rules, limit)
        from s24db.solving.solver import solve

        return solve(hand, target, variant, dedupe=dedupe, limit=limit)

    @overload
    def stats(
        self,
        target: int | None = None,
        variant: str | None = None,
        *,
        hand_size: int = 4,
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
        hand_size: int = 4,
        max_card: int | None = None,
    ) -> list[dict[str, Any]]: ...

    def stats(
        self,
        target: int | None = None,
        variant: Names | None = None,
        *,
        by: str | None = None,
        targets: TargetsLike | None = None,
        hand_size: int = 4,
        max_card: int | None = None,
    ) -> "Stats | list[dict[str, Any]]":
        """How many hands and deals are solvable or, with `by`, the rows of that breakdown.

        Raises NotBuiltError rather than count zero.
        """
        from s24db.queries.statistics import Statistics, default_to_built
        from s24db.store.scope import read_scopes, require_built

        targets = one_or_many(target, targets)
        scopes = read_scopes(STANDARD_DECK, targets, variant, hand_size, max_card)
        if by is not None:
            check_choice("breakdown", by, BREAKDOWNS)
            given = targets is not None, variant is not None
            scopes = default_to_built(self._reader, scopes, by, *given)
        elif len(scopes) > 1 or scopes[0].targets.size > 1:
            raise InputError("several targets or variants need by='target' or by='variant'")
        reader = require_built(self._reader, self._path, scopes)
        if by is None:
            return Statistics(reader, scopes[0]).totals()[0]
        return [row for scope in scopes for row in Statistics(reader, scope).records(by)]

    def export(
        self,
        targets: TargetsLike | None = None,
        variants: Names | None = None,
        *,
        hand_size: int = 4,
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
        scopes = read_scopes(STANDARD_DECK, targets, variants, hand_size, max_card)
        reader = require_built(self._reader, self._path, scopes)
        return (
            replace(puzzle, split=splits.of(puzzle.cards)) if splits else puzzle
            for scope in scopes
            for puzzle in exported_puzzles(reader, scope, wanted, include_unsolvable)
        )

    def deal(
        self,
        n: int = 1,
        target: int = 24,
        variant: str = "standard",
        *,
        hand_size: int = 4,
        max_card: int | None = None,
        grade: str | None = None,
        max_skill: str | None = None,
        seed: int | None = None,
    ) -> list[Puzzle]:
        """`n` different solvable puzzles. A seed gives the same deal with or without a file."""
        from s24db.queries.dealing import Filter, deal

        deck = STANDARD_DECK.up_to(max_card)
        deck.check_hand_size(hand_size)
        wanted = Filter(grade, max_skill)
        hands = list(deck.hands(hand_size, variant_named(variant).ordered))
        return deal(hands, lambda hand: self.lookup(hand, target, variant), wanted, n, seed)

    def info(self) -> "Info":
        """The file's path, size, format version and coverage."""
        from s24db.store.info import read_info

        if not self._reader:
            raise missing(self._path)
        return read_info(self._reader)
