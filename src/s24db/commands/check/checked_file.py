"""Goes through a file of answers, and writes its verdicts or its marks."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from s24db.commands.check.mark_book import COUNTS, MarkBook
from s24db.commands.check.row_checker import RowChecker
from s24db.commands.check.text import (
    VERDICT_LAYOUT,
    label,
    mark_book_lines,
    owner_of,
    verdict_lines,
)
from s24db.game.cards import hand_text
from s24db.game.puzzle import title
from s24db.judge.verdict import Verdict
from s24db.output.documents import Consent
from s24db.output.files import check_may_replace
from s24db.output.formats import ROW_FORMATS, read_output
from s24db.output.layout import Layout, table_of
from s24db.output.row_layout import with_rows
from s24db.reading.row_results import OnError, RowResults, each_row
from s24db.reading.rows import Row, is_live
from s24db.store.location import PathLike
from s24db.support.progress import counted_along

_Marked = tuple[Row, Verdict, str, int]
"""A row, a verdict, the name of its group, and its number if the row has several answers."""


class CheckedFile:
    """Gives each answer's row with its verdict, and counts them as they pass."""

    def __init__(
        self,
        checker: RowChecker,
        file: PathLike,
        encoding: str | None,
        marks: MarkBook,
        on_error: OnError | None,
        progress: bool,
    ) -> None:
        self._file, self._checker, self._marks = file, checker, marks
        lots = counted_along(checker.lots(file, encoding), progress)
        answer = each_row(checker.verdicts)
        results = RowResults(lots, answer, on_error, marks.add_error, is_live(file))
        self._lots = (list(self._counted(lot)) for lot in results.lots())
        self._pairs = (each[:2] for lot in self._lots for each in lot)

    def __iter__(self) -> Iterator[tuple[Row, Verdict]]:
        return self._pairs

    def _counted(self, lot: list[tuple[Row, list[Verdict]]]) -> Iterator[_Marked]:
        for (row, verdicts), name in zip(lot, self._marks.add(lot), strict=True):
            for number, verdict in enumerate(verdicts, len(verdicts) > 1):
                yield row, verdict, name, number

    def summary(self) -> dict[str, Any]:
        """The counts, once any unread rows are judged. `groups` has them for each group."""
        deque(self._lots, maxlen=0)
        return self._marks.all.counts() | {"groups": self._marks.groups()}

    def save(
        self,
        output: PathLike | None = None,
        format: str | None = None,
        *,
        summary: bool = False,
        yes: Consent = False,
    ) -> None:
        """Judge the rows, and write the verdicts or else only a mark for each group."""
        written = read_output(output, format, ROW_FORMATS, "text", yes)
        check_may_replace(output, answers=[self._file], questions=[self._checker.questions_file])
        if not summary:
            layout = with_rows(VERDICT_LAYOUT, is_live(self._file))._replace(lines=_lines)
            written.write(self._lots, layout)
            return
        deque(self._lots, maxlen=0)
        rows = list(self._marks.rows())
        table = partial(table_of, names=() if rows else ("group", *COUNTS))
        groups = self._marks.groups() or {"All": self._marks.all.counts()}
        lines = mark_book_lines(groups, is_form=bool(self._checker.worksheets))
        written.write([rows], Layout(lambda _: lines, list, table, is_for_excel=True))


def _lines(lot: Sequence[_Marked]) -> list[str]:
    """Each verdict, after whose answer it is and to which puzzle."""
    lines: list[str] = []
    for row, verdict, name, number in lot:
        who = label(name or owner_of(row.input)) or row.place
        if verdict.worksheet:
            who += f", worksheet {verdict.worksheet}"
        if verdict.question:
            who += f", question {verdict.question}"
        elif number:
            who += f", answer {number}"
        first, *rest = verdict_lines(verdict)
        puzzle = title(hand_text(verdict.cards), verdict.target, verdict.variant)
        lines += f"{who}: {puzzle}: {first}" if verdict.cards else f"{who}: {first}", *rest
    return lines
