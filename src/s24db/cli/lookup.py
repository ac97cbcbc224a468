import sys
from contextlib import closing
from itertools import chain, islice
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import answer_file
from s24db.game.operators import BANS, EXTRAS
from s24db.game.scales import DEDUPE_LEVELS
from s24db.game.variants import VARIANTS
from s24db.notes import no_effect
from s24db.queries.lookup import Lookup
from s24db.report.printing import Printer, flushed
from s24db.report.text import Found, lookup_lines
from s24db.request import Request, read_depth
from s24db.store.database_file import NO_FILE
from s24db.store.shelf import Shelf

RULES = "\n\n".join(
    [
        "Variants:",
        *(f"{name}: {each.base.sentence}" for name, each in VARIANTS.items()),
        *(f"+{name}: {each.sentence}" for name, each in (EXTRAS | BANS).items()),
    ]
)


@subcommand(takes_cards=True, epilog=RULES)
@options.cards
@click.option("--file", metavar="F", help="Look up each hand in this file; - is standard input.")
@options.target
@click.option(
    "--targets",
    metavar="SPEC",
    multiple=True,
    callback=options.joined,
    help="Show which of these targets the hand makes.",
)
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
@options.limit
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
    hand; with --file it is 2 if a row is bad, else 0. Difficulty is out of 100: about the share
    of solvable hands that are easier. Beyond four cards and 24 it is an estimate.

    \b
    Examples:
      s24db lookup 3 3 8 8
      s24db lookup A 5 5 5 --hint
      s24db lookup 8 4 2 18 -t 24 -v left-to-right --steps
      s24db lookup 25 50 75 100 3 6 -t 952 -v countdown --one
      s24db lookup --file hands.csv --format jsonl
    """
    layout: dict[str, Any] = {"columns": columns, "encoding": encoding}
    hand = hand_argument(cards, file, layout)
    if hint:
        no_effect("--hint gives only the first step", steps=steps, limit=limit)
    if no_db:
        no_effect("--no-db solves on the spot", db=db)
    only_count = format == "text" and limit == 0 and not hint and asked["targets"] is not None
    printer = Printer(
        format, lambda found: lookup_lines(found, steps, hint, only_count), iter, (), sys.stdout
    )
    if format != "text":
        from s24db.report.records import Keys

        keys = Keys(steps, hint, frozenset({"nearest"} if nearest else ()))
        printer = printer._replace(
            records=lambda found: (keys.record(each, format) for each in found.puzzles),
            columns=keys.csv_header,
        )
    with closing(Shelf(None if no_db else db)) as shelf:
        request = Request(NO_FILE if no_db else shelf.file_for(asked["deck"]), **asked)
        # One solution is enough to count a target, and far quicker.
        depth = read_depth(one or only_count, dedupe, 1 if hint else limit)
        lookup = Lookup(request, depth, nearest)

        def find(cards: Any, target: Any = None, variant: Any = None) -> Found:
            if request.lists_targets:
                puzzles = list(lookup.solvable(cards, target, variant))
                return Found(request.hand(cards, variant)[0], puzzles, request.targets)
            question = request.question(cards, target, variant)
            puzzle = lookup.puzzle(question)
            if format == "text" and question.variant.scores_nearest and not nearest:
                puzzle = lookup.with_nearest(puzzle, question)
            return Found(question.hand, [puzzle])

        if file is not None:
            return answer_file(
                printer, file, lambda row: find(row.cards, row.target, row.variant), **layout
            )
        if request.lists_targets:  # Each is printed as it is found.
            first = list(islice(puzzles := lookup.solvable(hand), 1))
            found = Found(request.hand(hand)[0], flushed(chain(first, puzzles)), request.targets)
            printer.answer(found, is_list=True)
            return 0 if first else 1
        printer.answer(found := find(hand))
    if any(puzzle.solvable for puzzle in found.puzzles):
        return 0
    from s24db.queries.loosening import looser_rule  # A stored solution needs no search.

    if format == "text" and (rule := looser_rule(request.question(hand))):
        print(f"With {rule[0]} it has one, as --variant {rule[1].name} allows.")
    return 1
