"""`lookup --file`: a result for each row of a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from s24db.commands.lookup.asking import Asking
from s24db.commands.lookup.many import puzzles_of_rows
from s24db.commands.lookup.targets_made import TargetsMade, targets_made
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.puzzles.finder import Finder
from s24db.reading.columns import ColumnsLike
from s24db.reading.row_results import AnswerLot, OnError, RowResults, each_row, results_in
from s24db.reading.rows import Row
from s24db.request import read_depth
from s24db.store.open_databases import OpenDatabases


@contextmanager
def lookup_file(
    file: str,
    columns: ColumnsLike | None,
    encoding: str | None,
    on_error: OnError,
    workers: int | None,
    databases: OpenDatabases,
    is_text: bool,
    *,
    target: int | None,
    variant: VariantLike | None,
    targets: TargetsLike | None,
    deck: str | None,
    dedupe: str,
    limit: int | None,
    one: bool,
    nearest: bool,
) -> Iterator[RowResults[Any]]:
    """Each result is a `Puzzle` or, with `targets`, the `TargetsMade` by the row's hand."""
    asking = Asking(databases, deck, target, variant, targets)
    depth = read_depth(one, dedupe, limit)
    # One search serves all the targets of a hand, so those are not shared between workers.
    with Finder(databases.file_for(deck), depth, 1 if targets else workers) as finder:

        def targets_of(row: Row) -> TargetsMade:
            request = asking.request_for(row.cards, variant=row.variant)
            made = targets_made(finder, request.hand(row.cards), request.targets, request.variant)
            return replace(made, puzzles=iter(list(made)))  # A bad row must fail before it prints.

        answer: AnswerLot[Any] = each_row(targets_of)
        if not targets:
            answer = puzzles_of_rows(asking, finder, nearest, is_text)
        yield results_in(file, answer, asking.request, columns, encoding, on_error)
