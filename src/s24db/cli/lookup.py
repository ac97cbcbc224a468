import sys
from contextlib import ExitStack
from functools import partial
from typing import Any

import click

import s24db
from s24db.cli import options
from s24db.game.decks import read_deck
from s24db.game.scales import DEDUPE_LEVELS
from s24db.report.text import puzzle_lines


@click.command(context_settings=options.TAKES_CARDS)
@options.cards
@click.option("--file", metavar="F", help="Look up each hand in this file; - is standard input.")
@options.target
@options.variant
@options.deck
@click.option(
    "--dedupe",
    type=click.Choice(DEDUPE_LEVELS, case_sensitive=False),
    default="distinct",
    help="When two solutions count as one. Default: distinct.",
)
@click.option("--steps", is_flag=True, help="Show the working.")
@click.option("--hint", is_flag=True, help="Give only the first step of the easiest solution.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Show at most N solutions.")
@click.option("--no-db", is_flag=True, help="Solve on the spot, without a database.")
@options.file_layout
@options.db
@options.form(*options.ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    file: str | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    dedupe: str,
    steps: bool,
    hint: bool,
    limit: int | None,
    no_db: bool,
    db: str | None,
    form: str,
    **layout: Any,
) -> int:
    """Show a hand's solutions, easiest first.

    What the database does not cover is solved on the spot. The status is 1 for an unsolvable
    hand; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db lookup 3 3 8 8
      s24db lookup A 5 5 5 --hint
      s24db lookup 8 4 2 18 -v left-to-right --steps
      s24db lookup --file hands.csv --format jsonl
    """
    hand = options.hand_argument(cards, file)
    read_deck(deck)  # A bad one is one error, and not one a row.
    with ExitStack() as stack:
        source = s24db.solve if no_db else stack.enter_context(s24db.Database(db)).lookup
        find = partial(source, deck=deck, dedupe=dedupe, limit=1 if hint else limit)
        if file is not None:
            from s24db.cli.row_output import answer_rows, file_status, write_with_rows
            from s24db.report.records import puzzle_columns, puzzle_record

            results = answer_rows(
                file, lambda row: find(row.cards, row.target, row.variant), target, variant, layout
            )
            if form == "text":
                for _, puzzle in results:
                    print(*puzzle_lines(puzzle, steps, hint), sep="\n")
            else:
                records = ((row, puzzle_record(each, form, steps, hint)) for row, each in results)
                write_with_rows(records, form, puzzle_columns(steps, hint))
            return file_status(results.answered, results.errors)
        puzzle = find(hand, target, variant)
    if form == "text":
        print(*puzzle_lines(puzzle, steps, hint), sep="\n")
    else:
        from s24db.files.records import write_records
        from s24db.report.records import puzzle_record

        # A single hand is one object and not a list, which is what JSON Lines gives.
        write_records(
            [puzzle_record(puzzle, form, steps, hint)],
            "jsonl" if form == "json" else form,
            sys.stdout,
        )
    return 0 if puzzle.solvable else 1
