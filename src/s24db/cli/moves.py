import sys
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import answer_file
from s24db.report.printing import Printer
from s24db.report.records import MOVE_COLUMNS, moves_record
from s24db.report.text import moves_lines
from s24db.request import Request
from s24db.solving.moves import check_has_positions, moves_from
from s24db.store.shelf import file_for_its_deck


@subcommand(takes_cards=True)
@click.argument("cards", nargs=-1, metavar="[NUMBERS]...")
@click.option("--file", metavar="F", help="A position on each row; - is standard input.")
@options.target
@options.variant
@options.deck
@options.db_for_its_deck
@options.file_layout
@options.format(*options.ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    file: str | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    db: str | bool,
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
    typed = hand_argument(cards, file, layout)
    request = Request(file_for_its_deck(db, deck), deck, target, variant)
    check_has_positions(request.variants[0])  # One error, and not one a row.
    printer = Printer(
        format, moves_lines, lambda each: [moves_record(each, format)], MOVE_COLUMNS, sys.stdout
    )
    if file is not None:
        return answer_file(
            printer,
            file,
            lambda row: moves_from(*request.position(row.cards, row.target, row.variant)),
            **layout,
        )
    printer.answer(position := moves_from(*request.position(typed)))
    return 0 if position.solvable else 1
