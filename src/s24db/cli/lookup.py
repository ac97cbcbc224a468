import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import answer_file, rules_for
from s24db.commands.lookup import lookup
from s24db.commands.lookup.targets_made import TargetsMade
from s24db.commands.lookup.text import rescue_lines, targets_lines
from s24db.game.operators import BANS, EXTRAS
from s24db.game.puzzle import Puzzle
from s24db.game.scales import DEDUPE_LEVELS
from s24db.game.variants import VARIANTS, Variant, variant_named
from s24db.output.printer import Printer, flushed
from s24db.output.text import puzzle_lines
from s24db.request import read_request
from s24db.store.open_databases import NoDatabase, OpenDatabases

if TYPE_CHECKING:
    from s24db.reading.rows import Row

RULES = "\n\n".join(
    [
        "Variants:",
        *(f"{name}: {each.base.sentence}" for name, each in VARIANTS.items()),
        *(f"+{name}: {each.sentence}" for name, each in (EXTRAS | BANS).items()),
    ]
)
CONTRADICTIONS = (("target", "targets"), ("nearest", "targets"), ("hint", "steps"), ("no_db", "db"))


@subcommand(takes_cards=True, apart=CONTRADICTIONS, epilog=RULES)
@options.cards
@options.file("Look up each hand in this file; - is standard input.")
@options.target
@click.option(
    "--targets",
    metavar="SPEC",
    multiple=True,
    callback=options.all_targets,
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
    target: int | None,
    variant: Variant | None,
    no_db: bool,
    columns: dict[str, str],
    encoding: str | None,
    db: str | None,
    format: str,
    **asked: Any,
) -> int:
    """Show a hand's solutions, easiest first.

    What the database does not cover is solved on the spot. The status is 1 for an unsolvable
    hand; with --file it is 2 if a row is bad, else 0.

    Difficulty is out of 100. In the classic game, four cards from 1 to 13 for 24, it is about the
    share of solvable hands that are easier. Other games are put on that same scale, as an estimate,
    so most of their hands may be easy, or hard. Countdown has a scale of its own.

    \b
    Examples:
      s24db lookup 3 3 8 8
      s24db lookup A 5 5 5 --hint
      s24db lookup 8 4 2 18 -t 24 -v left-to-right --steps
      s24db lookup 25 50 75 100 3 6 -t 952 -v countdown --one
      s24db lookup --file hands.csv --format jsonl
    """
    hand = hand_argument(cards, file)
    lists_targets = asked["targets"] is not None
    only_count = format == "text" and lists_targets and asked["limit"] == 0 and not hint
    if only_count:
        asked["one"] = True  # One solution is enough to count a target, and far quicker.
    if hint:
        asked["limit"] = 1
    printer = _printer(format, steps, hint, asked["nearest"], only_count)
    with closing(NoDatabase() if no_db else OpenDatabases(db)) as databases:
        look_up: Callable[..., Any] = partial(lookup, db=databases, **asked)

        def puzzle_for(cards: Any, **rules: Any) -> Puzzle:
            puzzle: Puzzle = look_up(cards, **rules)
            if not puzzle and format == "text" and variant_named(puzzle.variant).scores_nearest:
                puzzle = look_up(cards, **rules, nearest=True)  # A near miss scores here.
            return puzzle

        def answer_to(row: "Row") -> Puzzle | TargetsMade:
            if not lists_targets:
                return puzzle_for(row.cards, **rules_for(row, target=target, variant=variant))
            made: TargetsMade = look_up(row.cards, lazy=True, **rules_for(row, variant=variant))
            return replace(made, puzzles=iter(list(made)))  # A bad row must fail before it prints.

        if file is not None:
            request = read_request(
                databases.deck_for(asked["deck"]), target, variant, asked["targets"]
            )
            return answer_file(printer, file, answer_to, request, columns, encoding)
        if lists_targets:
            made = look_up(hand, lazy=True, variant=variant)
            first = list(islice(made.puzzles, 1))
            printer.answer(replace(made, puzzles=flushed(chain(first, made))), is_list=True)
            return 0 if first else 1
        printer.answer(puzzle := puzzle_for(hand, target=target, variant=variant))
    if not puzzle.solvable and format == "text":
        for line in rescue_lines(puzzle, not hint and asked["limit"] != 0, steps):
            print(line)
    return 0 if puzzle.solvable else 1


def _printer(format: str, steps: bool, hint: bool, nearest: bool, only_count: bool) -> Printer:
    def lines(found: Puzzle | TargetsMade) -> Iterator[str]:
        if isinstance(found, Puzzle):
            return puzzle_lines(found, steps, hint)
        return targets_lines(found, steps, hint, only_count)

    if format == "text":
        return Printer(format, lines, iter, (), sys.stdout)
    from s24db.output.records import Keys

    keys = Keys(steps, hint, frozenset({"nearest"} if nearest else ()))

    def records(found: Puzzle | TargetsMade) -> Iterable[dict[str, Any]]:
        puzzles = [found] if isinstance(found, Puzzle) else found
        return (keys.record(each, format) for each in puzzles)

    return Printer(format, lines, records, keys.csv_header, sys.stdout)
