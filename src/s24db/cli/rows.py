"""Answers each row of a file, and gives the exit status."""

import sys

from s24db.output.files import check_may_replace
from s24db.reading.columns import Columns
from s24db.reading.row_results import AnswerLot, Result, RowResults
from s24db.reading.rows import is_live, lots_in
from s24db.request import Request
from s24db.support.errors import InputError
from s24db.support.progress import counted_along, print_aside


def results_in(
    file: str,
    answer: AnswerLot[Result],
    request: Request,
    columns: dict[str, str],
    encoding: str | None,
    output: str | None,
) -> RowResults[Result]:
    check_may_replace(output, hands=[file])
    lots = lots_in(file, Columns(columns, ("cards", "target"), request), encoding)
    return RowResults(counted_along(lots, wanted=True), answer, report_row, is_live=is_live(file))


def report_row(error: InputError) -> None:
    print_aside(f"Error: {error}")


def file_status(answered: int, errors: int) -> int:
    """Say how many rows were bad, and give the exit status."""
    sys.stdout.flush()  # The summary comes last where both streams go to one place.
    if errors:
        print_aside(
            f"Rows not answered, each named in an error: {errors:,} of {answered + errors:,}"
        )
    elif not answered:
        print_aside("The file has no rows.")
    return 2 if errors else 0
