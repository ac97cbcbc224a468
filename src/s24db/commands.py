"""Each method of `Database` as a function, on the file that its command would use or on `db`."""

import weakref
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Unpack, overload

from s24db.database import Database, HandOptions
from s24db.game.cards import HandLike
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.game.variants import Names
from s24db.queries.lookup import LookupOptions
from s24db.store.location import PathLike

if TYPE_CHECKING:
    from s24db.files.columns import ColumnsLike
    from s24db.queries.breakdowns import Stats
    from s24db.queries.filters import Exclude
    from s24db.queries.sql import Params
    from s24db.store.info import Info


class _Choice(HandOptions, total=False):
    grade: Names | None
    skill: str | None
    max_skill: str | None
    one: bool | None
    seed: int | None
    split: str | None
    exclude: "Exclude | None"
    columns: "ColumnsLike | None"
    encoding: str | None


class ExportOptions(_Choice, total=False):
    limit: int | None
    include_unsolvable: bool
    unsolvable: bool


class DealOptions(_Choice, total=False):
    targets: TargetsLike | None
    sheets: int | None
    large: int | None
    file: PathLike | None
    workers: int | None
    progress: bool


@overload
def lookup(
    cards: HandLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    db: PathLike | None = None,
    nearest: bool = False,
    **options: Unpack[LookupOptions],
) -> Puzzle: ...


@overload
def lookup(
    cards: HandLike,
    *,
    targets: TargetsLike,
    variant: str | None = None,
    db: PathLike | None = None,
    **options: Unpack[LookupOptions],
) -> list[Puzzle]: ...


def lookup(*arguments: Any, db: PathLike | None = None, **options: Any) -> Any:
    """A hand's solutions, easiest first, as `Database.lookup` gives them."""
    with Database(db) as database:
        return database.lookup(*arguments, **options)


@overload
def stats(
    target: int | None = None,
    variant: str | None = None,
    *,
    db: PathLike | None = None,
    **hands: Unpack[HandOptions],
) -> "Stats": ...


@overload
def stats(
    target: int | None = None,
    variant: Names | None = None,
    *,
    by: str,
    sort: str | None = None,
    limit: int | None = None,
    targets: TargetsLike | None = None,
    db: PathLike | None = None,
    **hands: Unpack[HandOptions],
) -> list[dict[str, Any]]: ...


def stats(*arguments: Any, db: PathLike | None = None, **options: Any) -> Any:
    """How many hands are solvable, as `Database.stats` counts them."""
    with Database(db) as database:
        return database.stats(*arguments, **options)


def export(
    targets: TargetsLike | None = None,
    variants: Names | None = None,
    *,
    db: PathLike | None = None,
    **options: Unpack[ExportOptions],
) -> Iterable[Puzzle]:
    """The stored puzzles, as `Database.export` gives them. The file is open while they are kept."""
    with ExitStack() as opened:
        puzzles = opened.enter_context(Database(db)).export(targets, variants, **options)
        weakref.finalize(puzzles, opened.pop_all().close)
    return puzzles


def deal(
    n: int | None = None,
    target: int | None = None,
    variant: str | None = None,
    *,
    db: PathLike | None = None,
    **options: Unpack[DealOptions],
) -> list[Puzzle]:
    """Different solvable puzzles, as `Database.deal` gives them."""
    with Database(db) as database:
        return database.deal(n, target, variant, **options)


def sql(
    query: str,
    params: "Params | None" = None,
    *,
    deck: str | None = None,
    db: PathLike | None = None,
) -> list[dict[str, Any]]:
    """The rows of a query that only reads."""
    with Database(db) as database:
        return database.sql(query, params, deck=deck)


def info(*, deck: str | None = None, db: PathLike | None = None) -> "Info":
    """The file's path, size, format version and coverage."""
    with Database(db) as database:
        return database.info(deck=deck)
