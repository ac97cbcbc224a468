from contextlib import closing
from typing import Any

import click

from s24db.cli import options
from s24db.cli.printing import Printer
from s24db.game.puzzle import Puzzle
from s24db.game.scales import DEDUPE_LEVELS
from s24db.queries.lookup import Lookup
from s24db.report.records import puzzle_columns, puzzle_record
from s24db.report.text import lookup_lines
from s24db.request import Request, read_depth
from s24db.store.database_file import NO_FILE
from s24db.store.shelf import Shelf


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
    steps: bool,
    hint: bool,
    limit: int | None,
    no_db: bool,
    columns: dict[str, str],
    encoding: str | None,
    db: str | None,
    format: str,
    one: bool,
    dedupe: str,
    nearest: bool,
    **asked: Any,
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
    printer = Printer(
        format,
        lambda puzzles: lookup_lines(puzzles, steps, hint),
        lambda puzzles: (puzzle_record(each, format, steps, hint, nearest) for each in puzzles),
        puzzle_columns(steps, hint),
    )
    with closing(Shelf(None if no_db else db)) as shelf:
        request = Request(NO_FILE if no_db else shelf.file_for(asked["deck"]), **asked)
        lookup = Lookup(request, read_depth(one, dedupe, 1 if hint else limit), nearest)

        def find(cards: Any, target: Any = None, variant: Any = None) -> list[Puzzle]:
            if request.lists_targets:
                return list(lookup.solvable(cards, variant))
            question = request.question(cards, target, variant)
            puzzle = lookup.puzzle(question)
            shows_nearest = format == "text" and question.variant.scores_nearest and not nearest
            return [lookup.with_nearest(puzzle, question) if shows_nearest else puzzle]

        if file is not None:
            return printer.file(
                file,
                lambda row: find(row.cards, row.target, row.variant),
                columns=columns,
                encoding=encoding,
            )
        printer.answer(puzzles := find(hand), is_list=request.lists_targets)
    return 0 if any(puzzle.solvable for puzzle in puzzles) else 1
