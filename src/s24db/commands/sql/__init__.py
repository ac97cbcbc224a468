"""`sql`: any question, in a query that only reads."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from s24db.commands.sql.query import Params, reader_to_query, run_query
from s24db.commands.sql.scope import Scope
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantsLike
from s24db.overloads import iterable_with_lazy
from s24db.request import one_or_several, read_request
from s24db.store.open_databases import DatabaseLike, kept_open, opened


@iterable_with_lazy
def sql(
    query: str,
    params: Params | None = None,
    *,
    variant: VariantsLike | None = None,
    hand_size: int | None = None,
    target: int | None = None,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    lazy: bool = False,
    db: DatabaseLike = None,
) -> Iterable[dict[str, Any]]:
    """The rows of a query that only reads. `params` has the value of each `:name` in it.

    `variant`, `hand_size` and `targets` narrow the views. A query that leaves the variant or the
    hand size open sees the deck's, and with `variant="all"` it sees every variant.

    The result is a list or, with `lazy`, an iterable that reads the rows as they are needed.
    """
    sees_all_variants = one_or_several(variant) == ["all"]
    variant = None if sees_all_variants else variant
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        reader = reader_to_query(databases, deck)
        request = read_request(databases.deck_for(deck), target, variant, targets, hand_size)
        scope = Scope(databases.file_for(deck), request)
        rows = stack.enter_context(run_query(reader, scope, sees_all_variants, query, params))
        return kept_open(rows, stack) if lazy else list(rows)
