"""Prints the answer to one hand, or to each row of a file, in any format."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO, TypeVar

if TYPE_CHECKING:
    from s24db.reading.rows import Row

# Only files and records import more, which keeps a plain lookup quick.


Item = TypeVar("Item")


class Printer(NamedTuple):
    format: str
    lines: Callable[[Any], Iterable[str]]
    records: Callable[[Any], Iterable[dict[str, Any]]]
    columns: Sequence[str]  # For a CSV without rows.
    stream: TextIO

    def answer(self, answer: object, is_list: bool = False) -> None:
        if self.format == "text":
            self.stream.writelines(f"{line}\n" for line in self.lines(answer))
            return
        from s24db.output.formats import write_records

        # A single result is one object and not a list, which is what JSON Lines gives.
        format = "jsonl" if self.format == "json" and not is_list else self.format
        write_records(self.records(answer), format, self.stream, self.columns)

    def rows(
        self,
        answers: Iterable[tuple["Row", object]],
        lead: Callable[["Row", Any], str] = lambda *_: "",
    ) -> None:
        """In text, `lead` gives the words that stand before each answer."""
        from s24db.output.formats import with_inputs, write_records

        answers = flushed(answers)
        if self.format == "text":
            for row, answer in answers:
                self.stream.write(lead(row, answer))
                self.answer(answer)
        else:
            pairs = (
                (record, row.input) for row, answer in answers for record in self.records(answer)
            )
            write_records(with_inputs(pairs, self.format), self.format, self.stream, self.columns)


def flushed(items: Iterable[Item]) -> Iterator[Item]:
    """Sends what was printed for each item on its way before the next is worked out."""
    for item in items:
        yield item
        sys.stdout.flush()
