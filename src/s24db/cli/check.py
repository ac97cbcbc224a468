import sys
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.rows import file_status, report_row
from s24db.commands.check import check, check_file
from s24db.commands.check.text import VERDICT_LAYOUT, marks_lines
from s24db.output.formats import ROW_FORMATS, Output
from s24db.support.progress import print_aside


@subcommand(takes_cards=True, apart=[("answer", "questions")])
@options.cards
@click.option("--answer", metavar="TEXT", help="An expression, steps, any text, or 'no solution'.")
@options.file("Judge a file with an answer column; - is standard input.")
@click.option(
    "--questions",
    type=options.FILE,
    metavar="F",
    help="A worksheet or a list of puzzles. Each row of --file answers them in order.",
)
@click.option(
    "--sheet",
    type=int,
    metavar="N",
    help="The sheet of --questions that all rows answer. Default: each row's cards tell.",
)
@options.target
@options.variant
@options.deck
@options.db_for_its_deck
@click.option(
    "--explain",
    is_flag=True,
    help="Show the step that went wrong, or which solution a right answer is.",
)
@click.option("--strict", is_flag=True, help="Judge only a closed <answer> tag or \\boxed{}.")
@click.option(
    "--by",
    metavar="KEY",
    multiple=True,
    help="With --file, give marks by a column such as the name, or by question, skill, grade or "
    "worksheet. May be repeated.",
)
@click.option("--summary", is_flag=True, help="With --file, give the marks and not each verdict.")
@options.file_layout
@options.output(*ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    answer: str | None,
    file: str | None,
    questions: str | None,
    sheet: int | None,
    by: tuple[str, ...],
    columns: dict[str, str],
    encoding: str | None,
    summary: bool,
    output: Output,
    **rules: Any,
) -> int:
    """Judge answers exactly. Needs no database.

    The status is 1 for a wrong answer; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db check 3 3 8 8 --answer "8 ÷ (3 − 8 ÷ 3)"
      s24db check 1 4 6 8 --answer "8-4=4, 4x6=24, 24x1=24" --explain
      s24db check --file answers.jsonl --column answer=output --by model
      s24db check --file term.xlsx --questions term.html --summary --by Name --by skill
    """
    if file is None:
        hand = hand_argument(cards, file)
        if answer is None:
            raise click.UsageError("Give the answer with --answer, as in --answer '4*6'.")
        if by:
            raise click.UsageError("--by groups the rows of a --file.")
        verdict = check(hand, answer, **rules)
        output.write([[verdict]], VERDICT_LAYOUT._replace(is_single=True))
        return 0 if verdict.correct else 1
    if answer is not None:
        raise click.UsageError("A --file has its own answers, so drop --answer.")
    checked = check_file(
        file,
        cards=" ".join(cards) or None,
        questions=questions,
        sheet=sheet,
        by=by,
        on_error=report_row,
        progress=True,
        columns=columns,
        encoding=encoding,
        **rules,
    )
    checked.save(output.name, output.format, summary=summary, yes=output.yes)
    counts = checked.summary()
    sys.stdout.flush()
    print_aside("\n".join(marks_lines(counts, questions is not None)), wanted=not summary)
    return file_status(counts["answers"], counts["errors"])
