import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.commands.lookup import lookup
from s24db.commands.lookup.text import rescue_lines, targets_lines
from s24db.game.operators import BANS, EXTRAS
from s24db.game.puzzle import Puzzle
from s24db.game.scales import DEDUPE_LEVELS
from s24db.game.variants import VARIANTS, variant_named
from s24db.output.formats import ROW_FORMATS, Output
from s24db.output.layout import Lots
from s24db.output.puzzle_layout import Keys
from s24db.store.open_databases import NoDatabase, OpenDatabases
from s24db.support.lots import as_they_come
from s24db.support.worker_count import worker_count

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
    help="Which solutions count as the same; distinct lists the fewest. Default: distinct.",
)
@click.option("--one", is_flag=True, help="Give one solution, which is quicker than all.")
@click.option("--nearest", is_flag=True, help="If there is no solution, give the closest target.")
@options.steps
@click.option("--hint", is_flag=True, help="Give only the first step of the easiest solution.")
@options.limit
@click.option("--no-db", is_flag=True, help="Solve on the spot, without a database.")
@options.file_layout
@options.workers
@options.db
@options.output(*ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    file: str | None,
    steps: bool,
    hint: bool,
    no_db: bool,
    columns: dict[str, str],
    encoding: str | None,
    workers: int | None,
    output: Output,
    db: str | None,
    **asked: Any,
) -> int:
    """Show a hand's solutions, easiest first.

    What the database does not cover is solved on the spot. The status is 1 for an unsolvable
    hand; with --file it is 2 if a row is bad, else 0.

    Difficulty is out of 100. In the classic game, four cards from 1 to 13 for 24, it is about the
    share of solvable hands that are easier. Other games are put on that same scale, as an estimate,
    so most of their hands may be easy, or hard. Countdown has a model of its own.

    \b
    Examples:
      s24db lookup 3 3 8 8
      s24db lookup A 5 5 5 --hint
      s24db lookup 8 4 2 18 -t 24 -v left-to-right --steps
      s24db lookup 25 50 75 100 3 6 -t 952 -v countdown --one
      s24db lookup --file hands.csv --format jsonl
    """
    hand = hand_argument(cards, file)
    workers = worker_count(workers)
    is_text, lists_targets = output.format == "text", asked["targets"] is not None
    only_count = is_text and lists_targets and asked["limit"] == 0 and not hint
    if only_count:
        asked["one"] = True  # One solution is enough to count a target, and far quicker.
    if hint:
        asked["limit"] = 1
    layout = Keys(steps, hint, frozenset({"nearest"} if asked["nearest"] else ())).layout
    if lists_targets and is_text:  # Then each result is all the targets of a hand.
        layout = layout._replace(lines=partial(targets_lines, steps, hint, only_count))
    with closing(NoDatabase() if no_db else OpenDatabases(db)) as databases:
        if file is not None:
            # One hand needs no reader of files.
            from s24db.cli.rows import file_status, report_row, write_results
            from s24db.commands.lookup.many import lookup_file

            with lookup_file(
                file, columns, encoding, report_row, workers, databases, is_text, **asked
            ) as results:
                lots: Lots = results.lots()
                if lists_targets and not is_text:
                    pairs = (((row, each) for row, made in lot for each in made) for lot in lots)
                    lots = chain.from_iterable(map(as_they_come, pairs))
                write_results(lots, file, layout, output)
            return file_status(results.answered, results.errors)
        look_up: Callable[..., Any] = partial(lookup, hand, db=databases, **asked)
        if lists_targets:
            made = look_up(lazy=True)
            first = list(islice(made.puzzles, 1))
            made.puzzles = _flushed(chain(first, made.puzzles))
            output.write([[made]] if is_text else ([each] for each in made), layout)
            return 0 if first else 1
        puzzle = look_up()
        if not puzzle and is_text and variant_named(puzzle.variant).scores_nearest:
            puzzle = look_up(nearest=True)  # A near miss scores here.
    lines = layout.lines([puzzle]) if is_text else ()
    if is_text and not puzzle:
        lines = chain(lines, rescue_lines(puzzle, not hint and asked["limit"] != 0, steps))
    output.write([[puzzle]], layout._replace(lines=lambda _: lines, is_single=True))
    return 0 if puzzle.solvable else 1


def _flushed(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Sends what was printed for each puzzle on its way before the next is worked out."""
    for puzzle in puzzles:
        yield puzzle
        sys.stdout.flush()
