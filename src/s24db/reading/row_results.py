"""Answers each row of a file, and keeps going past the bad ones."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from s24db.reading.rows import Row
from s24db.support.errors import InputError

Result = TypeVar("Result")
OnError = Callable[[InputError], object]


class RowResults(Generic[Result]):
    """Each good row with its result. A bad row goes to `on_error`, or else raises."""

    def __init__(
        self,
        rows: Iterable[Row],
        answer: Callable[[Row], Result],
        on_error: OnError | None,
        on_bad_row: Callable[[Row], object] = lambda _: None,
    ) -> None:
        self._on_bad_row = on_bad_row
        self._rows, self._answer, self._on_error = rows, answer, on_error
        self.answered = self.errors = 0

    def __iter__(self) -> Iterator[tuple[Row, Result]]:
        for row in self._rows:
            try:
                if row.error:
                    raise InputError(row.error)
                result = self._answer(row)
            except InputError as error:
                self.errors += 1
                self._on_bad_row(row)
                named = InputError(f"{row.place}: {error}")
                if self._on_error is None:
                    raise named from error
                self._on_error(named)
            else:
                self.answered += 1
                yield row, result
