"""`sql`: any question, in a query that only reads."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from s24db.commands.sql.overloads import rows_as_needed_with_lazy
from s24db.commands.sql.query import Params, reader_to_query, run_query
from s24db.store.open_databases import DatabaseLike, kept_open, opened


@rows_as_needed_with_lazy
def sql(
    query: str,
    params: Params | None = None,
    *,
    deck: str | None = None,
    lazy: bool = False,
    db: DatabaseLike = None,
) -> Iterable[dict[str, Any]]:
    """The rows of a query that only reads. `params` has the value of each `:name` in it.

    The result is a list or, with `lazy`, an iterable that reads the rows as they are needed.
    """
    with ExitStack() as stack:
        reader = reader_to_query(stack.enter_context(opened(db)), deck)
        rows = stack.enter_context(run_query(reader, query, params))
        return kept_open(rows, stack) if lazy else list(rows)
