"""`lookup --file`."""

from dataclasses import replace
from typing import Any

from s24db.cli.rows import file_status, results_in
from s24db.commands.lookup.asking import Asking
from s24db.commands.lookup.many import puzzles_of_rows
from s24db.commands.lookup.targets_made import TargetsMade, targets_made
from s24db.output.formats import write
from s24db.output.layout import Layout, Lots
from s24db.output.row_layout import with_rows
from s24db.puzzles.finder import Finder
from s24db.reading.row_results import AnswerLot, each_row
from s24db.reading.rows import Row, is_live
from s24db.request import read_depth
from s24db.store.open_databases import OpenDatabases


def look_up_file(
    file: str,
    columns: dict[str, str],
    encoding: str | None,
    databases: OpenDatabases,
    workers: int | None,
    layout: Layout,
    format: str,
    output: str | None,
    **asked: Any,
) -> int:
    """`asked` has the arguments of `lookup`. Gives the exit status."""
    deck, targets = asked["deck"], asked["targets"]
    asking = Asking(databases, deck, asked["target"], asked["variant"], targets)
    depth = read_depth(asked["one"], asked["dedupe"], asked["limit"])
    # One search serves all the targets of a hand, so those are not shared between workers.
    with Finder(databases.file_for(deck), depth, 1 if targets else workers) as finder:

        def targets_of(row: Row) -> TargetsMade:
            request = asking.request_for(row.cards, variant=row.variant)
            made = targets_made(finder, request.hand(row.cards), request.targets, request.variant)
            return replace(made, puzzles=iter(list(made)))  # A bad row must fail before it prints.

        answer: AnswerLot[Any] = each_row(targets_of)
        if not targets:
            answer = puzzles_of_rows(asking, finder, asked["nearest"], format == "text")
        results = results_in(file, answer, asking.request, columns, encoding, output)
        lots: Lots = results.lots()
        if targets and format != "text":
            lots = ([(row, puzzle) for row, made in lot for puzzle in made] for lot in lots)
        write(lots, with_rows(layout, is_live(file)), format, output)
    return file_status(results.answered, results.errors)
