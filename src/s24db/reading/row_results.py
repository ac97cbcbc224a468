"""Answers the rows of a file a lot at a time, and keeps going past the bad ones."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any, Generic, TypeVar

from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.lines import FIRST_ROWS
from s24db.reading.rows import Row, is_live, lots_in
from s24db.request import Request
from s24db.support.errors import InputError
from s24db.support.lots import as_they_come, one_ahead
from s24db.support.progress import counted_along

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

    A source that `is_live` waits for our answers, so nothing of it is read ahead or held back.
    """

    def __init__(
        self,
        lots: Iterable[list[Row]],
        answer: AnswerLot[Result],
        on_error: OnError | None,
        on_bad_row: Callable[[Row], object] = lambda _: None,
        is_live: bool = True,
    ) -> None:
        started = (zip(rows, answer(rows), strict=True) for rows in lots)
        self._started: Iterator[Iterator[tuple[Row, Result | InputError]]] = started
        if not is_live:
            self._started = _unless_all_are_bad(one_ahead(started))
        self._on_error, self._on_bad_row = on_error, on_bad_row
        self.answered = self.errors = 0

    def __iter__(self) -> Iterator[tuple[Row, Result]]:
        return chain.from_iterable(self.lots())

    def lots(self) -> Iterator[list[tuple[Row, Result]]]:
        """A lot ends before a bad row, so that results and errors come in the file's order."""
        for ready in chain.from_iterable(map(as_they_come, self._started)):
            for are_bad, run in groupby(ready, lambda each: isinstance(each[1], InputError)):
                rows: list[Any] = list(run)
                if are_bad:
                    for row, error in rows:
                        self._report(row, error)
                else:
                    self.answered += len(rows)
                    yield rows

    def _report(self, row: Row, error: InputError) -> None:
        self.errors += 1
        self._on_bad_row(row)
        named = InputError(f"{row.place}: {error}")
        if self._on_error is None:
            raise named from error
        self._on_error(named)


def results_in(
    file: str,
    answer: AnswerLot[Result],
    request: Request,
    columns: ColumnsLike | None,
    encoding: str | None,
    on_error: OnError,
) -> RowResults[Result]:
    """Those for a file of puzzles, with a count of its rows on a terminal."""
    lots = lots_in(file, Columns(columns, ("cards", "target"), request), encoding)
    return RowResults(counted_along(lots, wanted=True), answer, on_error, is_live=is_live(file))


def _unless_all_are_bad(
    lots: Iterator[Iterator[tuple[Row, Any]]],
) -> Iterator[Iterator[tuple[Row, Any]]]:
    """The same lots, but a file whose first rows are all bad gets one error and not thousands."""
    first: list[tuple[Row, Any]] = []
    for lot in lots:
        for row, result in lot:
            first.append((row, result))
            if not isinstance(result, InputError):
                yield chain(first, lot)
                yield from lots
                return
            if len(first) == FIRST_ROWS:
                row, error = first[0]
                raise InputError(f"the first {FIRST_ROWS} rows are all bad. {row.place}: {error}")
    yield iter(first)
