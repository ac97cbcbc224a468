import sys

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import answer_file, rules_for
from s24db.commands.moves import MOVE_COLUMNS, check_has_positions, moves, moves_lines, moves_record
from s24db.game.variants import Variant
from s24db.output.printer import Printer
from s24db.request import read_request
from s24db.store.open_databases import deck_of


@subcommand(takes_cards=True)
@click.argument("cards", nargs=-1, metavar="[NUMBERS]...")
@options.file("A position on each row; - is standard input.")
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
    variant: Variant | None,
    deck: str | None,
    db: str | None,
    columns: dict[str, str],
    encoding: str | None,
    format: str,
) -> int:
    """Show every move from a position, the good ones first. Needs no database.

    The status is 1 if the target cannot be made; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db moves 8/3 3 8
      s24db moves -5 3 8 --target 16 --format json
    """
    typed = hand_argument(cards, file)
    printer = Printer(
        format, moves_lines, lambda each: [moves_record(each, format)], MOVE_COLUMNS, sys.stdout
    )
    if file is None:
        printer.answer(position := moves(typed, target, variant, deck=deck, db=db))
        return 0 if position.solvable else 1
    # What is wrong with the options is one error, and not one for each row.
    request = read_request(deck_of(db, deck), target, variant)
    check_has_positions(request.variant)
    return answer_file(
        printer,
        file,
        lambda row: moves(
            row.cards, deck=request.deck.name, **rules_for(row, target=target, variant=variant)
        ),
        request,
        columns,
        encoding,
    )
