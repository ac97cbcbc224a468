import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import click

import s24db
from s24db.cli import options
from s24db.game.decks import read_deck
from s24db.game.puzzle import Puzzle
from s24db.game.scales import DEDUPE_LEVELS
from s24db.game.targets import one_or_many, read_targets
from s24db.game.variants import VARIANTS
from s24db.report.text import puzzle_lines


@click.command(context_settings=options.TAKES_CARDS)
@options.cards
@click.option("--file", metavar="F", help="Look up each hand in this file; - is standard input.")
@options.target
@click.option("--targets", metavar="SPEC", help="Show each of these targets that the hand makes.")
@options.variant
@options.deck
@click.option(
    "--dedupe",
    type=click.Choice(DEDUPE_LEVELS, case_sensitive=False),
    default="distinct",
    help="When two solutions count as one. Default: distinct.",
)
@click.option("--one", is_flag=True, help="Give one solution, which is far quicker than all.")
@click.option("--nearest", is_flag=True, help="If there is no solution, give the closest target.")
@options.steps
@click.option("--hint", is_flag=True, help="Give only the first step of the easiest solution.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Show at most N solutions.")
@click.option("--no-db", is_flag=True, help="Solve on the spot, without a database.")
@options.file_layout
@options.db
@options.format(*options.ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    file: str | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    targets: str | None,
    dedupe: str,
    one: bool,
    nearest: bool,
    steps: bool,
    hint: bool,
    limit: int | None,
    no_db: bool,
    db: str | None,
    format: str,
    **layout: Any,
) -> int:
    """Show a hand's solutions, easiest first.

    What the database does not cover is solved on the spot. The status is 1 for an unsolvable
    hand; with --file it is 2 if a row is bad, else 0. Grades beyond four cards and 24 are
    estimates.

    \b
    Examples:
      s24db lookup 3 3 8 8
      s24db lookup A 5 5 5 --hint
      s24db lookup 8 4 2 18 -v left-to-right --steps
      s24db lookup 25 50 75 100 3 6 -t 952 -v countdown --one
      s24db lookup --file hands.csv --format jsonl
    """
    hand = options.hand_argument(cards, file)
    # Bad options are one error, and not one a row.
    read_deck(deck)
    if targets is not None and (one_or_many(target, read_targets(targets)) and nearest):
        raise click.UsageError("--nearest is for one target, so it cannot go with --targets.")
    with ExitStack() as stack:
        source: Callable[..., Any] = (
            s24db.solve if no_db else stack.enter_context(s24db.Database(db)).lookup
        )
        solve = partial(source, deck=deck, dedupe=dedupe, limit=1 if hint else limit, one=one)

        def find(cards: Any, target: Any, variant: Any) -> list[Puzzle]:
            if targets is not None:
                return list(solve(cards, variant=variant, targets=targets))
            puzzle = solve(cards, target, variant, nearest=nearest)
            if (
                format == "text"
                and VARIANTS[puzzle.variant].scores_nearest
                and not (puzzle.solvable or nearest)
            ):
                puzzle = solve(cards, target, variant, nearest=True)
            return [puzzle]

        shown = _Shown(format, steps, hint, nearest)
        if file is not None:
            from s24db.cli.row_output import answer_rows, file_status

            results = answer_rows(
                file, lambda row: find(row.cards, row.target, row.variant), target, variant, layout
            )
            shown.print_rows(results)
            return file_status(results.answered, results.errors)
        puzzles = find(hand, target, variant)
    shown.print(puzzles, is_list=targets is not None)
    return 0 if any(puzzle.solvable for puzzle in puzzles) else 1


class _Shown(NamedTuple):
    """How puzzles are printed. Text imports nothing more, which keeps a lookup quick."""

    format: str
    steps: bool
    hint: bool
    nearest: bool

    def print(self, puzzles: list[Puzzle], is_list: bool = True) -> None:
        if self.format == "text":
            lines = [line for each in puzzles for line in puzzle_lines(each, self.steps, self.hint)]
            print(*lines or ["The hand makes none of those targets."], sep="\n")
            return
        from s24db.files.records import write_records
        from s24db.report.records import puzzle_columns, puzzle_record

        # A single puzzle is one object and not a list, which is what JSON Lines gives.
        format = "jsonl" if self.format == "json" and not is_list else self.format
        records = (puzzle_record(each, *self) for each in puzzles)
        write_records(records, format, sys.stdout, puzzle_columns(self.steps, self.hint))

    def print_rows(self, results: Iterable[tuple[Any, list[Puzzle]]]) -> None:
        from s24db.cli.row_output import write_with_rows
        from s24db.report.records import puzzle_columns, puzzle_record

        if self.format == "text":
            for _, puzzles in results:
                self.print(puzzles)
        else:
            records = (
                (row, puzzle_record(each, *self)) for row, found in results for each in found
            )
            write_with_rows(records, self.format, puzzle_columns(self.steps, self.hint))
