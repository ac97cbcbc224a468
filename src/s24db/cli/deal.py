import click

import s24db
from s24db.cli import options
from s24db.files.output import output_format, text_output
from s24db.report.text import deal_lines

FORMATS = (*options.FILE_FORMATS, "html")
ONE_PAGE = 10


@click.command()
@click.option("-n", "count", type=int, metavar="N", help="Default: 1; for a worksheet, 10.")
@options.target
@options.variant
@options.deck
@options.hand_size
@options.max_card
@options.grade
@options.max_skill
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deal.")
@click.option("--answers", is_flag=True, help="In text, show a solution beside each puzzle.")
@click.option("--title", metavar="TEXT", help="The worksheet's title.")
@options.output
@options.db
@options.form(*FORMATS, default=None)
def command(
    count: int | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    hand_size: int | None,
    max_card: int | None,
    grade: str | None,
    max_skill: str | None,
    seed: int | None,
    answers: bool,
    title: str | None,
    output: str | None,
    db: str | None,
    form: str | None,
) -> None:
    """Deal solvable puzzles, or a printable worksheet.

    With --max-skill, no puzzle's first solution has a negative step.

    \b
    Examples:
      s24db deal -n 5 --grade hard
      s24db deal -n 20 --max-skill multiplication --max-card 10 -o sheet.html
    """
    form = output_format(form, output, FORMATS, "text")
    if count is None:
        count = ONE_PAGE if form == "html" else 1
    with s24db.Database(db) as database:
        puzzles = database.deal(
            count,
            target,
            variant,
            deck=deck,
            hand_size=hand_size,
            max_card=max_card,
            grade=grade,
            max_skill=max_skill,
            seed=seed,
        )
    if form != "text":
        s24db.save(puzzles, output, form, title=title, max_skill=max_skill)
        return
    with text_output(output) as stream:
        print(*([title] if title else []), *deal_lines(puzzles, answers), sep="\n", file=stream)
