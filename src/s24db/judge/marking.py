"""Judges each answer in a file, and counts the verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from s24db.errors import InputError, shown
from s24db.files.columns import ColumnsLike, cell, find_column
from s24db.files.results import FileResults, OnError
from s24db.files.rows import Row, read_rows
from s24db.judge.checking import MAX_JUDGED_CARDS, Verdict, answer_text, judge_answer
from s24db.notes import OnNote, warn
from s24db.progress import counted_along
from s24db.request import Request
from s24db.store.location import PathLike, path_text
from s24db.store.shelf import file_for_its_deck


class CheckedFile:
    """Gives each good row with its verdict, and counts them as they pass."""

    def __init__(self, results: FileResults[Verdict], name: str, by: str | None) -> None:
        self._results, self._name, self._by = results, name, by
        self._reasons: dict[str | None, Counter[str]] = defaultdict(Counter)
        self._solved: dict[str, bool] = {}

    def __iter__(self) -> Iterator[tuple[Row, Verdict]]:
        for row, verdict in self._results:
            self._reasons[self.group_of(row)][verdict.reason] += 1
            puzzle = f"{verdict.cards}{verdict.target}{verdict.variant}"
            self._solved[puzzle] = self._solved.get(puzzle, False) or verdict.correct
            yield row, verdict

    def group_of(self, row: Row) -> str | None:
        """The row's value in the column `by`."""
        if self._by is None:
            return None
        column = find_column(self._by, tuple(row.input))
        if column is None and not self._reasons:
            found = ", ".join(row.input)
            raise InputError(
                f"{self._name} has no column {shown(self._by)} for --by, only: {found}"
            )
        value = None if column is None else cell(row.input, column)
        return "" if value is None else " ".join(str(value).split())

    def summary(self) -> dict[str, Any]:
        """The counts so far. With `by`, `groups` has them for each value of that column."""
        reasons = sum(self._reasons.values(), Counter[str]())
        groups = {name: _counts(each) for name, each in self._reasons.items() if name is not None}
        hands = {"hands": len(self._solved), "hands_solved": sum(self._solved.values())}
        return _counts(reasons) | hands | {"errors": self._results.errors, "groups": groups}


def _counts(reasons: Counter[str]) -> dict[str, Any]:
    listed = dict(reasons.most_common())
    return {"answers": reasons.total(), "correct": reasons["correct"], "reasons": listed}


def check_file(
    file: PathLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    deck: str | None = None,
    explain: bool = False,
    strict: bool = False,
    by: str | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
    on_note: OnNote = warn,
    progress: bool = False,
    db: PathLike | bool | None = None,
) -> CheckedFile:
    """Judge each row of a file. Without `on_error`, a bad row raises InputError."""

    def judge(row: Row) -> Verdict:
        question = request.question(row.cards, row.target, row.variant, MAX_JUDGED_CARDS)
        return judge_answer(question, _one_text(row.answer), request.deck, explain, strict)

    request = Request(file_for_its_deck(db, deck), deck, target, variant, on_note=on_note)
    rows = read_rows(
        file, columns=columns, encoding=encoding, needs=("cards", "answer"), on_note=on_note
    )
    results = FileResults(counted_along(rows, "rows", progress), judge, on_error)
    return CheckedFile(results, path_text(file), by)


def _one_text(answer: object) -> str:
    while isinstance(answer, list) and len(answer) == 1 and isinstance(answer[0], str | list):
        answer = answer[0]
    if not isinstance(answer, list | dict):
        return "" if answer is None else str(answer)
    text = answer_text(answer)
    if text is None:
        raise InputError(
            "the answer must be one text or a chat; choose within a list or an object as in "
            "--column answer=generations.0"
        )
    return text
