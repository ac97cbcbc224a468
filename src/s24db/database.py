"""The public way to read a database."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack, overload

from s24db.game.cards import HandLike
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.game.variants import Names
from s24db.notes import listening, no_effect
from s24db.queries.lookup import Lookup, LookupOptions
from s24db.request import Request, check_count, read_depth
from s24db.store.location import PathLike
from s24db.store.shelf import Shelf

if TYPE_CHECKING:
    from s24db.files.columns import ColumnsLike
    from s24db.queries.breakdowns import Stats
    from s24db.queries.filters import Exclude
    from s24db.queries.sql import Params
    from s24db.store.info import Info

# The methods import what only they need, because start-up is most of a lookup's time.


class HandOptions(TypedDict, total=False):
    deck: str | None
    hand_size: int | None
    max_card: int | None


class Database:
    """A solution database, opened for reading. Threads may share it, and it can be pickled.

    A given path must exist. Without one it is S24DB_PATH, else the deck's file in the user's data
    folder; until that has been built, `lookup` and `deal` solve on the spot. Wherever an argument
    is None, the deck decides, and the default deck is the file's own.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._shelf = Shelf(path)
        self._shelf.file_for(None)  # A file that cannot be read is an error at once.

    def __reduce__(self) -> tuple[type[Self], tuple[Path | None]]:
        return type(self), (self._shelf.given,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._shelf.close()

    def _request(self, deck: str | None, *arguments: Any, **options: Any) -> Request:
        return Request(self._shelf.file_for(deck), deck, *arguments, **options)

    @overload
    def lookup(
        self,
        cards: HandLike,
        target: int | None = None,
        variant: str | None = None,
        *,
        nearest: bool = False,
        **options: Unpack[LookupOptions],
    ) -> Puzzle: ...

    @overload
    def lookup(
        self,
        cards: HandLike,
        *,
        targets: TargetsLike,
        variant: str | None = None,
        **options: Unpack[LookupOptions],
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
        request = self._request(deck, target, variant, targets=targets)
        return Lookup(request, read_depth(one, dedupe, limit), nearest).answer(cards)

    @overload
    def stats(
        self, target: int | None = None, variant: str | None = None, **hands: Unpack[HandOptions]
    ) -> "Stats": ...

    @overload
    def stats(
        self,
        target: int | None = None,
        variant: Names | None = None,
        *,
        by: str,
        sort: str | None = None,
        limit: int | None = None,
        targets: TargetsLike | None = None,
        **hands: Unpack[HandOptions],
    ) -> list[dict[str, Any]]: ...

    def stats(
        self,
        target: int | None = None,
        variant: Names | None = None,
        *,
        by: str | None = None,
        sort: str | None = None,
        limit: int | None = None,
        targets: TargetsLike | None = None,
        deck: str | None = None,
        hand_size: int | None = None,
        max_card: int | None = None,
    ) -> "Stats | list[dict[str, Any]]":
        """How many hands and deals are solvable or, with `by`, the rows of that breakdown.

        Raises NotBuiltError rather than count zero.
        """
        from s24db.queries.breakdowns import arrangement, broken_down, totals

        request = self._request(
            deck, target, targets=targets, variants=variant, hand_size=hand_size, max_card=max_card
        )
        arranged = arrangement(by, sort, limit)
        with listening():
            return totals(request) if by is None else arranged(broken_down(request, by))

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
        limit: int | None = None,
        include_unsolvable: bool = False,
        unsolvable: bool = False,
        split: str | None = None,
        seed: int | None = None,
        exclude: "Exclude | None" = None,
        columns: "ColumnsLike | None" = None,
        encoding: str | None = None,
    ) -> Iterable[Puzzle]:
        """The stored puzzles, hand by hand, read as they are needed."""
        from s24db.queries.exporting import Export
        from s24db.queries.filters import read_filter
        from s24db.queries.splits import read_splits

        if split is None:
            no_effect("it only chooses a --split", seed=seed)
        if unsolvable:
            no_effect(
                "--unsolvable lists only the hands without a solution",
                grade=grade or None,
                skill=skill,
                max_skill=max_skill,
                limit=limit,
                include_unsolvable=include_unsolvable,
            )
            grade = skill = max_skill = None
        splits = read_splits(split, seed or 0)
        check_count("the limit", limit, least=0)
        request = self._request(
            deck,
            targets=targets,
            variants=variants,
            hand_size=hand_size,
            max_card=max_card,
            one=one,
        )
        wanted = read_filter(request.deck, grade, skill, max_skill, exclude, columns, encoding)
        games = request.games_to_export(wanted.is_rated, needs_solutions=not unsolvable)
        reader = request.file.reader_of(request.deck, games)
        kinds = {False} if unsolvable else {True, not include_unsolvable}
        return Export(reader, games, wanted, kinds, splits, limit)

    @listening()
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
        large: int | None = None,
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
        from s24db.queries.dealing import Dealer, in_sheets
        from s24db.queries.filters import read_filter
        from s24db.queries.splits import read_splits

        check_count("the number of puzzles", n)
        check_count("the number of sheets", sheets)
        check_count("the number of workers", workers)
        splits = read_splits(split)
        request = self._request(
            deck,
            target,
            variant,
            targets=targets,
            hand_size=hand_size,
            max_card=max_card,
            one=one,
            large=large,
        )
        wanted = read_filter(
            request.deck, grade, skill, max_skill, exclude, columns, encoding, file is not None
        )
        # Sheets rise in difficulty, where their puzzles have any.
        rises = bool(sheets) and not one and not request.variants[0].extras
        game = request.game_to_play(rated=wanted.is_rated or rises)
        dealer = Dealer(request, game, wanted, workers, progress)
        total = None if n is None else n * (sheets or 1)
        if file is None:
            dealt = dealer.draw(total or sheets or 1, seed)
        else:
            dealt = dealer.take(file, columns, encoding, total, seed)
        dealt = [replace(each, _deck=request.deck.name) for each in dealt]
        dealt = in_sheets(dealt, sheets) if sheets else dealt
        return list(map(splits.label, dealt)) if splits else dealt

    def sql(
        self, query: str, params: "Params | None" = None, *, deck: str | None = None
    ) -> list[dict[str, Any]]:
        """The rows of a query that only reads. `params` has the value of each `:name` in it."""
        from s24db.queries.sql import run_query

        with run_query(self._shelf.whole_file(deck), query, params) as (names, batches):
            return [dict(zip(names, row, strict=True)) for batch in batches for row in batch]

    def info(self, *, deck: str | None = None) -> "Info":
        """The file's path, size, format version and coverage."""
        from s24db.store.info import read_info

        return read_info(self._shelf.whole_file(deck))
