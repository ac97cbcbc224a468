import sys
from typing import Any

import click

import s24db
from s24db.cli import options
from s24db.cli.arguments import hand_argument, subcommand
from s24db.cli.printing import Printer, file_status, report_row
from s24db.files.columns import Columns
from s24db.files.rows import Row
from s24db.judge.checking import VERDICT_KEYS
from s24db.judge.showing import label, marks_lines, verdict_lines, verdict_record
from s24db.notes import note
from s24db.report.text import puzzle_title

WHO = ("name", "pupil", "student", "player", "model", "id")


@subcommand(takes_cards=True)
@options.cards
@click.option("--answer", metavar="TEXT", help="An expression, steps, any text, or 'no solution'.")
@click.option(
    "--file", metavar="F", help="Judge a file with an answer column; - is standard input."
)
@options.target
@options.variant
@options.deck
@options.db_for_its_deck
@click.option(
    "--explain", is_flag=True, help="Show where the game was lost, or which solution it is."
)
@click.option("--strict", is_flag=True, help="Judge only a closed <answer> tag or \\boxed{}.")
@click.option(
    "--by", metavar="COLUMN", help="With --file, give the accuracy of each pupil or model."
)
@options.file_layout
@options.format(*options.ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    answer: str | None,
    file: str | None,
    by: str | None,
    columns: dict[str, str],
    encoding: str | None,
    format: str,
    **rules: Any,
) -> int:
    """Judge answers exactly. Needs no database.

    The status is 1 for a wrong answer; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db check 3 3 8 8 --answer "8 ÷ (3 − 8 ÷ 3)"
      s24db check 1 4 6 8 --answer "8-4=4, 4x6=24, 24x1=24" --explain
      s24db check --file answers.jsonl --column answer=output --by model
    """
    hand = hand_argument(cards, file, {"columns": columns, "encoding": encoding})
    if (answer is None) == (file is None):
        raise click.UsageError(
            "With --file, the answers are in it: drop --answer."
            if file
            else "Give the answer with --answer, as in --answer '4*6'."
        )
    printer = Printer(
        format, verdict_lines, lambda each: [verdict_record(each, format)], VERDICT_KEYS
    )
    if file is not None:
        return _check_file(file, printer, by=by, columns=columns, encoding=encoding, **rules)
    if by is not None:
        raise click.UsageError("--by groups the rows of a --file.")
    printer.answer(verdict := s24db.check(hand, answer or "", **rules))
    return 0 if verdict.correct else 1


def _check_file(file: str, printer: Printer, **chosen: Any) -> int:
    checked = s24db.check_file(file, on_error=report_row, on_note=note, progress=True, **chosen)
    roles = Columns(chosen["columns"])

    def lead(row: Row, verdict: s24db.Verdict) -> str:
        who = label(checked.group_of(row) or _owner(row, roles))
        title = puzzle_title(verdict.cards, verdict.target, verdict.variant)
        return f"{who}: {title}: " if who else f"{title}: "

    printer.rows(checked, lead)
    summary = checked.summary()
    sys.stdout.flush()
    note("\n".join(marks_lines(summary)))
    return file_status(summary["answers"], summary["errors"])


def _owner(row: Row, roles: Columns) -> object:
    """Whose row it is: by a column that says so, else by the first short one without a role."""
    used = {
        name for each in roles.roles_in(tuple(row.input)).values() for one in each for name in one
    }
    own = {
        name.strip().lower(): value
        for name, value in row.input.items()
        if name not in used and type(value) in (str, int) and len(str(value)) <= 40
    }
    return next((own[name] for name in (*WHO, *own) if name in own), "")
