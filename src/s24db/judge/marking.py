"""Judges each answer in a file, and counts the verdicts."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from s24db.errors import InputError, shown
from s24db.files.columns import Columns, ColumnsLike, cell, find_column
from s24db.files.results import FileResults, OnError
from s24db.files.rows import Row, read_rows
from s24db.game.cards import HandLike, hand_text
from s24db.game.puzzle import title
from s24db.game.questions import Question
from s24db.judge.checking import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.judge.messages import answer_texts
from s24db.judge.showing import label, mark_book_lines, owner_of, verdict_output
from s24db.notes import note
from s24db.phrases import argument, counted, some_of
from s24db.progress import counted_along
from s24db.request import Request
from s24db.store.location import PathLike, path_text

SUMMARY_KEYS = ("group", "answers", "correct", "hands", "hands_solved")


class _Tally:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.solved: dict[object, bool] = {}

    def add(self, verdict: Verdict) -> None:
        self.reasons[verdict.reason] += 1
        puzzle = f"{verdict.cards}{verdict.target}{verdict.variant}"
        self.solved[puzzle] = self.solved.get(puzzle, False) or verdict.correct

    def counts(self) -> dict[str, Any]:
        return {
            "answers": self.reasons.total(),
            "correct": self.reasons["correct"],
            "reasons": dict(self.reasons.most_common()),
            "hands": len(self.solved),
            "hands_solved": sum(self.solved.values()),
        }


class Marker:
    """Judges the answers of one row: to its own hand, to the hand given, or to the questions."""

    def __init__(
        self,
        request: Request,
        cards: HandLike | None,
        questions: PathLike | None,
        columns: ColumnsLike | None,
        explain: bool,
        strict: bool,
    ) -> None:
        self._request, self._cards = request, cards
        self._judge = partial(judge_answer, deck=request.deck, explain=explain, strict=strict)
        self.questions_file = None if questions is None else path_text(questions)
        self.columns = dict(Columns(columns).chosen)
        self.asked: list[Question] = []
        if cards is not None:
            request.hand(cards, MAX_JUDGED_CARDS)  # A bad hand is one error, and not one a row.
        if self.questions_file is not None:
            of_puzzles = {role: self.columns.pop(role) for role in self.columns.keys() - {"answer"}}
            self.asked = _read_questions(self.questions_file, of_puzzles, request)
        self.is_form = cards is not None or questions is not None

    def verdicts(self, row: Row) -> list[Verdict]:
        if (texts := answer_texts(row.answer)) is None:
            raise InputError(
                "an answer must be a text or a chat; choose within an object as in "
                + argument("columns", {"answer": "samples.*.text"})
            )
        if self.asked:
            _check_counts(len(texts), len(self.asked))
            return [
                replace(self._judge(question, text), question=at)
                for at, (question, text) in enumerate(zip(self.asked, texts, strict=True), 1)
            ]
        cards: Any = self._cards if row.cards is None else row.cards
        question = self._request.for_row(row.target, row.variant).question(cards, MAX_JUDGED_CARDS)
        return [self._judge(question, text) for text in texts]


class CheckedFile:
    """Gives each answer's row with its verdict, and counts them as they pass."""

    def __init__(
        self,
        marker: Marker,
        file: PathLike,
        encoding: str | None,
        by: str | None,
        on_error: OnError | None,
        progress: bool,
    ) -> None:
        self._is_form, self._by = marker.is_form, by
        self._sources = [path_text(file), *filter(None, [marker.questions_file])]
        needs = ("answer",) if marker.is_form else ("cards", "answer")
        rows = read_rows(file, columns=marker.columns, encoding=encoding, needs=needs)
        rows = _with_columns_counted(rows, len(marker.asked)) if marker.asked else rows
        self._results = FileResults(
            counted_along(rows, "rows", progress), marker.verdicts, on_error
        )
        self._all = _Tally()
        self._groups: dict[str, _Tally] = defaultdict(_Tally)
        self._place_in_row = ""

    def __iter__(self) -> Iterator[tuple[Row, Verdict]]:
        rows: Counter[str] = Counter()
        for row, verdicts in self._results:
            if group := self.group_of(row):
                rows[group] += self._is_form and row.cards is None
            for number, verdict in enumerate(verdicts, 1):
                self._all.add(verdict)
                if group is not None:
                    self._groups[group].add(verdict)
                self._place_in_row = f", answer {number}" if len(verdicts) > 1 else ""
                yield row, verdict
        self._note_repeats(rows)

    def _note_repeats(self, rows: Counter[str]) -> None:
        spellings = defaultdict(list)
        for group in rows:
            spellings[group.casefold()].append(group)
        alike = [" and ".join(map(label, each)) for each in spellings.values() if len(each) > 1]
        twice = [f"{label(group)} ({count})" for group, count in rows.items() if count > 1]
        for lead, names in (
            ("These names differ only in letter case, and are marked apart", alike),
            ("These have several rows, and all of them count", twice),
        ):
            if names:
                note(f"{lead}: {some_of(names)}.")

    def group_of(self, row: Row) -> str | None:
        """The row's value in the column `by`."""
        if self._by is None:
            return None
        column = find_column(str(self._by), tuple(row.input))
        if column is None and not self._groups:
            found = ", ".join(row.input)
            raise InputError(
                f"{self._sources[0]} has no column {shown(self._by)} "
                f"for {argument('by')}, only: {found}"
            )
        value = None if column is None else cell(row.input, column)
        return "" if value is None else " ".join(str(value).split())

    def summary(self) -> dict[str, Any]:
        """The counts so far. With `by`, `groups` has them for each value of that column."""
        groups = {name: each.counts() for name, each in self._groups.items()}
        return self._all.counts() | {"errors": self._results.errors, "groups": groups}

    def save(
        self, output: PathLike | None = None, format: str | None = None, *, summary: bool = False
    ) -> None:
        """Judge the rows, and write the verdicts or else only a mark for each group."""
        name = None if output is None else path_text(output)
        for source, content in zip(self._sources, ("answers", "questions"), strict=False):
            if name and all(map(os.path.isfile, (name, source))) and os.path.samefile(name, source):
                raise InputError(f"{name} holds the {content}; write to another file")
        with verdict_output(name, format) as printer:
            if not summary:
                printer.rows(self, self._lead)
                return
            deque(self, maxlen=0)
            tallies = sorted(self._groups.items()) if self._by else [(None, self._all)]
            marks = [{"group": group} | each.counts() for group, each in tallies]
            rows = [{key: each[key] for key in SUMMARY_KEYS} for each in marks]
            printer._replace(lines=mark_book_lines, records=iter, columns=SUMMARY_KEYS).answer(
                rows, is_list=True
            )

    def _lead(self, row: Row, verdict: Verdict) -> str:
        who = label(self.group_of(row) or owner_of(row.input)) or row.place
        puzzle = title(hand_text(verdict.cards), verdict.target, verdict.variant)
        place = f", question {verdict.question}" if verdict.question else self._place_in_row
        return f"{who}{place}: {puzzle}: "


def _read_questions(name: str, columns: ColumnsLike, request: Request) -> list[Question]:
    """A bad row is an error, as the later ones would get the wrong numbers."""

    def question(row: Row) -> Question:
        return request.for_row(row.target, row.variant).question(row.cards, MAX_JUDGED_CARDS)

    def refuse(problem: object) -> None:
        raise InputError(f"{name}, {problem}")

    rows = read_rows(name, columns=columns)
    if not (asked := [each for _, each in FileResults(rows, question, refuse)]):
        raise InputError(f"{name} has no questions")
    return asked


def _with_columns_counted(rows: Iterator[Row], questions: int) -> Iterator[Row]:
    """Where each answer has a column, a wrong number of them is one fault and not one a row."""
    for row in rows:
        if not row.error and not any(isinstance(each, list | dict) for each in row.input.values()):
            _check_counts(len(row.answer) if isinstance(row.answer, list) else 1, questions)
        yield row


def _check_counts(answers: int, questions: int) -> None:
    if answers != questions:
        raise InputError(
            f"{counted(answers, 'answer')} a row cannot go with {counted(questions, 'question')}; "
            f"name a column for each, as in {argument('columns', {'answer': 'Q1,Q2'})}"
        )
