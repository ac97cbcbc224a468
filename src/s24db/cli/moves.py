from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import file_status, report_row, write_results
from s24db.commands.moves import LAYOUT, Moves, check_has_positions, moves, moves_from
from s24db.output.formats import ROW_FORMATS, Output
from s24db.reading.row_results import each_row, results_in
from s24db.reading.rows import Row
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
@options.output(*ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    file: str | None,
    columns: dict[str, str],
    encoding: str | None,
    output: Output,
    **rules: Any,
) -> int:
    """Show every move from a position, the good ones first. Needs no database.

    The status is 1 if the target cannot be made; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db moves 8/3 3 8
      s24db moves -5 3 8 --target 16 --format json
    """
    typed = hand_argument(cards, file)
    if file is None:
        position = moves(typed, **rules)
        output.write([[position]], LAYOUT._replace(is_single=True))
        return 0 if position.solvable else 1
    # What is wrong with the options is one error, and not one for each row.
    request = read_request(deck_of(rules.pop("db"), rules.pop("deck")), **rules)
    check_has_positions(request.variant)
    request_for = request.by_row()

    def moves_in(row: Row) -> Moves:
        own = request_for(row.target, row.variant)
        return moves_from(own.position(row.cards), own.target, own.variant)

    results = results_in(file, each_row(moves_in), request, columns, encoding, report_row)
    write_results(results.lots(), file, LAYOUT, output)
    return file_status(results.answered, results.errors)
