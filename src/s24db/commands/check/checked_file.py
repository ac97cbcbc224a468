"""Goes through a file of answers, and counts the verdicts for all and for each pupil or model."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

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
from s24db.output.files import check_may_replace
from s24db.output.formats import ROW_FORMATS, output_format, write
from s24db.output.layout import Layout, table_of
from s24db.output.row_layout import with_rows
from s24db.reading.columns import cell, find_column
from s24db.reading.row_results import OnError, RowResults, each_row
from s24db.reading.rows import Row, is_live
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument
from s24db.support.progress import counted_along

SUMMARY_KEYS = ("group", "answers", "correct", "hands", "hands_solved", "errors")


_Marked = tuple[Row, Verdict, str, int]
"""A row, a verdict, the name of its group, and its number if the row has several answers."""


class _Tally:
    def __init__(self, name: str = "", place: str = "") -> None:
        self.name, self.place = name, place  # As the group's first row has them.
        self.errors = 0
        self._reasons: Counter[str] = Counter()
        self._solved: dict[object, bool] = {}

    def add(self, verdict: Verdict) -> None:
        self._reasons[verdict.reason] += 1
        puzzle = verdict.cards, verdict.target, verdict.variant
        self._solved[puzzle] = self._solved.get(puzzle, False) or verdict.correct

    def counts(self) -> dict[str, Any]:
        return {
            "answers": self._reasons.total(),
            "correct": self._reasons["correct"],
            "reasons": dict(self._reasons.most_common()),
            "hands": len(self._solved),
            "hands_solved": sum(self._solved.values()),
            "errors": self.errors,
        }


def _alike(name: str) -> str:
    """Names that differ only in letter case or in spaces are one name."""
    return "".join(name.casefold().split())


class CheckedFile:
    """Gives each answer's row with its verdict, and counts them as they pass."""

    def __init__(
        self,
        checker: RowChecker,
        file: PathLike,
        encoding: str | None,
        by: str | None,
        on_error: OnError | None,
        progress: bool,
    ) -> None:
        self._file, self._questions_file, self._by = file, checker.questions_file, by
        self._lots = counted_along(checker.lots(file, encoding), progress)
        self._checker, self._on_error = checker, on_error
        # Each row of a form is one pupil's, even if two have the same name or none.
        self._is_form = checker.questions_file is not None
        self._all = _Tally()
        self._groups: dict[object, _Tally] = {}
        self._groups_named: Counter[str] = Counter()
        self._has_column = False  # Whether some row has had the column `by`.

    def __iter__(self) -> Iterator[tuple[Row, Verdict]]:
        return (each[:2] for lot in self._marked_lots() for each in lot)

    def _marked_lots(self) -> Iterator[Iterator[_Marked]]:
        answer = each_row(self._checker.verdicts)
        return map(
            self._counted, RowResults(self._lots, answer, self._on_error, self._count_error).lots()
        )

    def _counted(self, lot: list[tuple[Row, list[Verdict]]]) -> Iterator[_Marked]:
        for row, verdicts in lot:
            group = self._group_of(row)
            if self._by is not None and not self._has_column:
                raise InputError(
                    f"{self._file} has no column {shown(self._by)} for {argument('by')}, "
                    f"only: {', '.join(row.input)}"
                )
            name = self._name_of(group) if group else ""
            for number, verdict in enumerate(verdicts, 1):
                self._all.add(verdict)
                if group:
                    group.add(verdict)
                yield row, verdict, name, number if len(verdicts) > 1 else 0

    def _count_error(self, row: Row) -> None:
        for tally in filter(None, (self._all, self._group_of(row))):
            tally.errors += 1

    def _group_of(self, row: Row) -> _Tally | None:
        if self._by is None and not self._is_form:
            return None
        value = owner_of(row.input) if self._by is None else None
        if self._by is not None and (column := find_column(str(self._by), tuple(row.input))):
            value, self._has_column = cell(row.input, column), True
        name = "" if value is None else " ".join(str(value).split())
        key = len(self._groups) if self._is_form else _alike(name)
        if key not in self._groups:
            self._groups[key] = _Tally(name, row.place)
            self._groups_named[_alike(name)] += 1
        return self._groups[key]

    def _name_of(self, group: _Tally) -> str:
        if self._is_form and not group.name:
            return group.place
        is_repeated = self._groups_named[_alike(group.name)] > 1
        return f"{group.name} ({group.place})" if is_repeated else group.name

    def summary(self) -> dict[str, Any]:
        """The counts so far. `groups` has them for each value of `by`, or for each form."""
        groups = sorted(self._groups.values(), key=lambda group: group.name)
        return self._all.counts() | {
            "groups": {self._name_of(each): each.counts() for each in groups}
        }

    def save(
        self, output: PathLike | None = None, format: str | None = None, *, summary: bool = False
    ) -> None:
        """Judge the rows, and write the verdicts or else only a mark for each group."""
        name = None if output is None else path_text(output)
        check_may_replace(name, answers=[self._file], questions=[self._questions_file])
        format = output_format(format, name, ROW_FORMATS, "text")
        if not summary:
            layout = with_rows(VERDICT_LAYOUT, is_live(self._file))._replace(lines=_lines)
            write(map(list, self._marked_lots()), layout, format, name)
            return
        deque(self, maxlen=0)
        counts = self.summary()
        groups = counts["groups"] if self._by or self._is_form else {None: counts}
        marks = [each | {"group": group} for group, each in groups.items()]
        rows = [{key: each[key] for key in SUMMARY_KEYS} for each in marks]
        layout = Layout(
            mark_book_lines, list, partial(table_of, names=SUMMARY_KEYS), is_for_excel=True
        )
        write([rows], layout, format, name)


def _lines(lot: Sequence[_Marked]) -> list[str]:
    """Each verdict, after whose answer it is and to which puzzle."""
    lines: list[str] = []
    for row, verdict, name, number in lot:
        who = label(name or owner_of(row.input)) or row.place
        if verdict.question:
            who += f", question {verdict.question}"
        elif number:
            who += f", answer {number}"
        first, *rest = verdict_lines(verdict)
        puzzle = title(hand_text(verdict.cards), verdict.target, verdict.variant)
        lines += f"{who}: {puzzle}: {first}", *rest
    return lines
