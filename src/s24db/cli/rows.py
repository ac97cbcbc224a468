"""Writes the results for the rows of a file, and gives the exit status."""

import sys

from s24db.output.files import check_may_replace
from s24db.output.formats import Output
from s24db.output.layout import Layout, Lots
from s24db.output.row_layout import with_rows
from s24db.reading.rows import is_live
from s24db.support.errors import InputError
from s24db.support.progress import print_aside


def write_results(lots: Lots, file: str, layout: Layout, output: Output) -> None:
    check_may_replace(output.name, hands=[file])
    output.write(lots, with_rows(layout, is_live(file)))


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
