"""The public calls that solve without a database."""

from typing import Unpack, overload

from s24db.game.cards import HandLike
from s24db.game.positions import PositionLike
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.queries.lookup import Lookup, LookupOptions
from s24db.request import Request, read_depth
from s24db.solving.moves import Moves, moves_from
from s24db.store.database_file import NO_FILE
from s24db.store.location import PathLike
from s24db.store.shelf import file_for_its_deck


@overload
def solve(
    cards: HandLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    nearest: bool = False,
    **options: Unpack[LookupOptions],
) -> Puzzle: ...


@overload
def solve(
    cards: HandLike,
    *,
    targets: TargetsLike,
    variant: str | None = None,
    **options: Unpack[LookupOptions],
) -> list[Puzzle]: ...


def solve(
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
    """Solve a hand on the spot. With `targets`, a list of the puzzles that are solvable."""
    request = Request(NO_FILE, deck, target, variant, targets=targets)
    return Lookup(request, read_depth(one, dedupe, limit), nearest).answer(cards)


def moves(
    numbers: PositionLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    deck: str | None = None,
    db: PathLike | bool | None = None,
) -> Moves:
    """Every legal move from 1 to 6 rational numbers."""
    request = Request(file_for_its_deck(db, deck), deck, target, variant)
    return moves_from(*request.position(numbers))
