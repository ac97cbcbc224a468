from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.deal import deal
from s24db.commands.deal.text import deal_lines
from s24db.output.documents import check_consent
from s24db.output.files import check_may_replace, text_output, would_replace
from s24db.output.formats import Output
from s24db.output.formats.xlsx import check_has_room_for
from s24db.output.puzzle_files import FORMATS, files_written, save
from s24db.output.wording import LANGUAGES

ONE_PAGE = 10


@subcommand()
@click.option(
    "-n",
    "count",
    type=int,
    metavar="N",
    help="How many puzzles. Default: 1, or 10 for a worksheet.",
)
@options.targets("24")
@options.variant
@options.filters
@click.option("--large", type=int, metavar="N", help="Only hands with N cards above 10.")
@click.option("--unsolvable", is_flag=True, help="Deal only puzzles without a solution.")
@options.one
@options.file("Deal the hands in this file, and not random ones.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deal.")
@options.split
@options.split_seed
@click.option(
    "--sheets",
    type=int,
    metavar="N",
    help="Deal N sheets of -n puzzles each, rising in difficulty.",
)
@click.option(
    "--answers", is_flag=True, help="Show the solutions in text, and on sheets in Markdown or xlsx."
)
@options.steps
@click.option("--title", metavar="TEXT", help="The worksheet's title.")
@click.option("--lang", type=click.Choice(LANGUAGES), help="The worksheet's language. Default: en.")
@options.workers
@options.db
@options.output(*FORMATS)
def command(
    count: int | None,
    answers: bool,
    steps: bool,
    title: str | None,
    lang: str | None,
    output: Output,
    **chosen: Any,
) -> None:
    """Deal solvable puzzles: a few, a printable worksheet, or a training set.

    With --max-skill, each puzzle can also be solved without a negative number.

    \b
    Examples:
      s24db deal -n 5 --grade hard
      s24db deal -n 20 --max-skill multiplication --max-card 10 -o sheet.html
      s24db deal --deck 1-100 --targets 10-100 -n 100000 --one -o puzzles.parquet
    """
    name, format, yes = output
    if chosen["unsolvable"] and format == "html":
        raise click.UsageError("A worksheet has only solvable puzzles, so drop --unsolvable.")
    for each in files_written(output):
        check_may_replace(each, hands=[chosen["file"], *chosen["exclude"]])
    is_unrepeatable = chosen["seed"] is None and (chosen["file"] is None or count is not None)
    # A document has a rule of its own, which holds with a seed too.
    if is_unrepeatable and format not in ("html", "xlsx") and name and would_replace(name):
        check_consent(f"would replace {name}, and a deal without --seed cannot be made again", yes)
    if count is None and (format == "html" or chosen["sheets"]) and chosen["file"] is None:
        count = ONE_PAGE
    if format == "xlsx":
        check_has_room_for((count or 1) * (chosen["sheets"] or 1))
    puzzles = deal(count, progress=True, **chosen)
    if format != "text":
        most = chosen["skill"] or chosen["max_skill"]
        shown: dict[str, Any] = {"answers": answers, "steps": steps, "lang": lang}
        save(puzzles, name, format, title=title, max_skill=most, yes=yes, **shown)
        return
    with text_output(name) as stream:
        lines = [*([title] if title else []), *deal_lines(puzzles, answers, steps)]
        print(*lines, sep="\n", file=stream)
