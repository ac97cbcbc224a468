import sys

import click

import s24db
from s24db.answers.judge import check
from s24db.cli import options
from s24db.files.records import write_records
from s24db.progress import note
from s24db.report.text import puzzle_title
from s24db.report.verdicts import VERDICT_COLUMNS, Tally, verdict_line, verdict_record


@click.command(context_settings=options.TAKES_CARDS)
@options.cards
@click.option("--answer", metavar="TEXT", help="An expression, a longer text, or 'no solution'.")
@click.option(
    "--file", metavar="F", help="Judge a file with an answer column; - is standard input."
)
@options.target
@options.variant
@options.deck
@click.option("--db", hidden=True, expose_value=False)  # Every command takes it.
@options.form(*options.ROW_FORMATS)
def command(
    cards: tuple[str, ...],
    answer: str | None,
    file: str | None,
    target: int | None,
    variant: str | None,
    deck: str | None,
    form: str,
) -> int:
    """Judge answers exactly. Needs no database.

    The status is 1 for a wrong answer; with --file it is 2 if a row is bad, else 0.

    \b
    Examples:
      s24db check 3 3 8 8 --answer "8 ÷ (3 − 8 ÷ 3)"
      s24db check --file answers.jsonl --format jsonl
    """
    hand = options.hand_argument(cards, file)
    if (answer is None) == (file is None):
        raise click.UsageError("Give cards with --answer, or else --file.")
    if file is not None:
        return _check_file(file, target, variant, deck, form)
    verdict = check(hand, answer or "", target, variant, deck=deck)
    if form == "text":
        print(verdict_line(verdict))
    else:
        record = verdict_record(verdict, None, form)
        write_records([record], "jsonl" if form == "json" else form, sys.stdout)
    return 0 if verdict.correct else 1


def _check_file(
    file: str, target: int | None, variant: str | None, deck: str | None, form: str
) -> int:
    tally = Tally()

    checked = s24db.check_file(file, target, variant, deck=deck, on_error=options.report_row)
    results = (tally.add(verdict) or (row, verdict) for row, verdict in checked)  # type: ignore[func-returns-value]
    if form == "text":
        for _, verdict in results:
            title = puzzle_title(verdict.cards, verdict.target, verdict.variant)
            print(f"{title}: {verdict_line(verdict)}")
    else:
        records = (verdict_record(verdict, row.fields, form) for row, verdict in results)
        write_records(records, form, sys.stdout, VERDICT_COLUMNS)
    sys.stdout.flush()  # The summary comes last where both streams go to one place.
    note("\n".join(tally.lines()))
    return options.file_status(checked.answered, checked.errors)
