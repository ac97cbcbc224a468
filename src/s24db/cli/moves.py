import sys
from typing import Any

import click

import s24db
from s24db.cli import options
from s24db.files.records import write_records
from s24db.game.decks import read_deck
from s24db.game.variants import variant_named
from s24db.report.records import MOVE_COLUMNS, moves_record
from s24db.report.text import moves_lines
from s24db.solving.moves import check_has_positions


@click.command(context_settings=options.TAKES_CARDS)
@click.argument("numbers", nargs=-1)
@click.option("--file", metavar="F", help="A position on each row; - is standard input.")
@options.target
@options.variant
@options.deck_of_file
@options.file_layout
@options.format(*options.ROW_FORMATS)
def command(
    numbers: tuple[str, ...],
    file: str | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    format: str,
    **layout: Any,
) -> int:
    """Show every move from a position, the good ones first. Needs no database.

    The status is 1 if the target cannot be made; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db moves 8/3 3 8
      s24db moves -5 3 8 --target 16 --format json
    """
    typed = options.hand_argument(numbers, file)
    if file is None:
        position = s24db.moves(typed, target, variant, deck=deck)
        if format == "text":
            print(*moves_lines(position), sep="\n")
        else:
            write_records(
                [moves_record(position, format)],
                "jsonl" if format == "json" else format,
                sys.stdout,
            )
        return 0 if position.solvable else 1
    from s24db.cli.row_output import answer_rows, file_status, write_with_rows

    # Bad options are one error, and not one a row.
    check_has_positions(variant_named(variant or read_deck(deck).defaults.variant.name))
    results = answer_rows(
        file,
        lambda row: s24db.moves(row.cards, row.target, row.variant, deck=deck),
        target,
        variant,
        layout,
    )
    if format == "text":
        for _, position in results:
            print(*moves_lines(position), sep="\n")
    else:
        write_with_rows(
            ((row, moves_record(each, format)) for row, each in results), format, MOVE_COLUMNS
        )
    return file_status(results.answered, results.errors)
