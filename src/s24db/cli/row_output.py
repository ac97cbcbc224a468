"""What the commands that answer each row of a file have in common."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from s24db.errors import InputError
from s24db.files.records import Record, with_input, write_records
from s24db.files.results import FileResults, Result
from s24db.files.rows import Row, read_rows
from s24db.progress import counted_along, note


def report_row(error: InputError) -> None:
    note(f"Error: {error}")


def answer_rows(
    file: str,
    answer: Callable[[Row], Result],
    target: int | None,
    variant: str | None,
    layout: dict[str, Any],
) -> FileResults[Result]:
    rows = counted_along(read_rows(file, on_note=note, **layout), "rows", wanted=True)
    return FileResults(rows, answer, target, variant, report_row)


def write_with_rows(
    records: Iterable[tuple[Row, Record]], format: str, columns: Sequence[str]
) -> None:
    def joined() -> Iterator[Record]:
        is_plain_list = None  # Then its CSV has nothing to add.
        for row, record in records:
            if is_plain_list is None:
                is_plain_list = format == "csv" and row.input.keys() == {"cards"}
            own = (
                {name: value for name, value in row.input.items() if name != "cards"}
                if is_plain_list
                else row.input
            )
            yield with_input(record, own, format)

    write_records(joined(), format, sys.stdout, columns)


def file_status(answered: int, errors: int) -> int:
    """Say how many rows were bad, and give the exit status."""
    sys.stdout.flush()  # The summary comes last where both streams go to one place.
    if errors:
        note(f"Rows not answered, each named in an error: {errors:,} of {answered + errors:,}")
    elif not answered:
        note("The file has no rows.")
    return 2 if errors else 0
