"""`stats`: how many hands are solvable, in all or broken down."""

from typing import Any

from s24db.commands.stats.breakdowns import Stats, broken_down, totals
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantsLike
from s24db.overloads import list_with_by
from s24db.request import read_request
from s24db.store.open_databases import DatabaseLike, opened


@list_with_by
def stats(
    target: int | None = None,
    variant: VariantsLike | None = None,
    *,
    by: str | None = None,
    sort: str | None = None,
    limit: int | None = None,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    db: DatabaseLike = None,
) -> Stats | list[dict[str, Any]]:
    """How many hands and deals are solvable or, with `by`, the rows of that breakdown.

    Raises NotBuiltError for a game that the file lacks.
    """
    with opened(db) as databases:
        file = databases.file_for(deck)
        request = read_request(
            databases.deck_for(deck), target, variant, targets, hand_size, max_card
        )
        return totals(file, request) if by is None else broken_down(file, request, by, sort, limit)
