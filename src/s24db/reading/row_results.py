"""Answers the rows of a file a lot at a time, and keeps going past the bad ones."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Generic, TypeVar

from s24db.reading.rows import Row
from s24db.support.errors import InputError
from s24db.support.lots import as_they_come, one_ahead

Result = TypeVar("Result")
OnError = Callable[[InputError], object]
AnswerLot = Callable[[list[Row]], Iterable[Result | InputError]]
"""Gives each row's result in order, or else what is wrong with that row."""


def each_row(answer: Callable[[Row], Result]) -> AnswerLot[Result]:
    """Answers a lot row by row, as the results are asked for."""

    def results(rows: list[Row]) -> Iterator[Result | InputError]:
        for row in rows:
            try:
                yield InputError(row.error) if row.error else answer(row)
            except InputError as error:
                yield error

    return results


class RowResults(Generic[Result]):
    """Each good row with its result. A bad row goes to `on_error`, or else raises.

    Only a source that never waits for our answers may be one that it `reads_ahead` of.
    """

    def __init__(
        self,
        lots: Iterable[list[Row]],
        answer: AnswerLot[Result],
        on_error: OnError | None,
        on_bad_row: Callable[[Row], object] = lambda _: None,
        reads_ahead: bool = False,
    ) -> None:
        started = (zip(rows, answer(rows), strict=True) for rows in lots)
        self._started = one_ahead(started) if reads_ahead else started
        self._on_error, self._on_bad_row = on_error, on_bad_row
        self.answered = self.errors = 0

    def __iter__(self) -> Iterator[tuple[Row, Result]]:
        return chain.from_iterable(self.lots())

    def lots(self) -> Iterator[list[tuple[Row, Result]]]:
        """A lot ends before a bad row, so that results and errors come in the file's order."""
        for ready in chain.from_iterable(map(as_they_come, self._started)):
            good: list[tuple[Row, Result]] = []
            for row, result in ready:
                if not isinstance(result, InputError):
                    good.append((row, result))
                    continue
                yield from self._counted(good)
                good = []
                self._report(row, result)
            yield from self._counted(good)

    def _counted(self, good: list[tuple[Row, Result]]) -> Iterator[list[tuple[Row, Result]]]:
        if good:
            self.answered += len(good)
            yield good

    def _report(self, row: Row, error: InputError) -> None:
        self.errors += 1
        self._on_bad_row(row)
        named = InputError(f"{row.place}: {error}")
        if self._on_error is None:
            raise named from error
        self._on_error(named)
