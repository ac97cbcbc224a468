"""Answers each row of a file, and gives the exit status."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from s24db.output.printer import Printer
from s24db.request import Request
from s24db.support.errors import InputError
from s24db.support.progress import counted_along, print_aside

if TYPE_CHECKING:
    from s24db.reading.rows import Row


def answer_file(
    printer: Printer,
    file: str,
    answer: Callable[["Row"], object],
    request: Request,
    columns: dict[str, str],
    encoding: str | None,
) -> int:
    from s24db.reading.columns import Columns  # A lookup of one hand needs none of these.
    from s24db.reading.row_results import RowResults
    from s24db.reading.rows import rows_in

    roles = Columns(columns, ("cards", "target"), request)
    rows = counted_along(rows_in(file, roles, encoding), "rows", wanted=True)
    printer.rows(results := RowResults(rows, answer, report_row))
    return file_status(results.answered, results.errors)


def rules_for(row: "Row", **given: object) -> dict[str, Any]:
    """A row's own target and variant come before those of the options."""
    own = {name: getattr(row, name) for name in given}
    return {name: given[name] if value is None else value for name, value in own.items()}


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
