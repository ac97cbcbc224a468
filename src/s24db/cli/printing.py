"""Prints the answer to one hand, or to each row of a file, in any format."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from s24db.errors import InputError
from s24db.notes import note
from s24db.progress import counted_along

if TYPE_CHECKING:
    from s24db.files.rows import Row

# Only files and records import more, which keeps a plain lookup quick.


Item = TypeVar("Item")


class Printer(NamedTuple):
    format: str
    lines: Callable[[Any], Iterable[str]]
    records: Callable[[Any], Iterable[dict[str, Any]]]
    columns: Sequence[str]  # For a CSV without rows.

    def answer(self, answer: object, is_list: bool = False) -> None:
        if self.format == "text":
            sys.stdout.writelines(f"{line}\n" for line in self.lines(answer))
            return
        from s24db.files.records import write_records

        # A single result is one object and not a list, which is what JSON Lines gives.
        format = "jsonl" if self.format == "json" and not is_list else self.format
        write_records(self.records(answer), format, sys.stdout, self.columns)

    def rows(
        self,
        answers: Iterable[tuple["Row", object]],
        lead: Callable[["Row", Any], str] = lambda *_: "",
    ) -> None:
        """In text, `lead` gives the words that stand before each answer."""
        from s24db.files.records import with_inputs, write_records

        answers = flushed(answers)
        if self.format == "text":
            for row, answer in answers:
                sys.stdout.write(lead(row, answer))
                self.answer(answer)
        else:
            pairs = (
                (record, row.input) for row, answer in answers for record in self.records(answer)
            )
            write_records(with_inputs(pairs, self.format), self.format, sys.stdout, self.columns)

    def file(self, file: str, answer: Callable[["Row"], object], **layout: Any) -> int:
        """Answer each row, and give the exit status."""
        from s24db.files.results import FileResults
        from s24db.files.rows import read_rows

        rows = counted_along(read_rows(file, on_note=note, **layout), "rows", wanted=True)
        self.rows(results := FileResults(rows, answer, report_row))
        return file_status(results.answered, results.errors)


def flushed(items: Iterable[Item]) -> Iterator[Item]:
    """Sends what was printed for each item on its way before the next is worked out."""
    for item in items:
        yield item
        sys.stdout.flush()


def report_row(error: InputError) -> None:
    note(f"Error: {error}")


def file_status(answered: int, errors: int) -> int:
    """Say how many rows were bad, and give the exit status."""
    sys.stdout.flush()  # The summary comes last where both streams go to one place.
    if errors:
        note(f"Rows not answered, each named in an error: {errors:,} of {answered + errors:,}")
    elif not answered:
        note("The file has no rows.")
    return 2 if errors else 0
