"""Judges each answer in a file, and counts the verdicts."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from s24db.errors import InputError, shown
from s24db.files.columns import Columns, ColumnsLike, cell, find_column
from s24db.files.results import FileResults, OnError
from s24db.files.rows import Row, read_rows
from s24db.game.cards import HandLike, read_hand
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.judge.checking import MAX_JUDGED_CARDS, Verdict, judge_answer, rules_of
from s24db.judge.messages import answer_texts
from s24db.judge.showing import label, mark_book_lines, owner_of, verdict_output
from s24db.notes import OnNote, listened_to, listening, note
from s24db.phrases import counted, some_of
from s24db.progress import counted_along
from s24db.report.text import puzzle_title
from s24db.request import Request
from s24db.store.location import PathLike, path_text
from s24db.store.shelf import file_for_its_deck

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


class CheckedFile:
    """Gives each answer's row with its verdict, and counts them as they pass."""

    def __init__(
        self,
        results: FileResults[list[Verdict]],
        sources: list[str],
        by: str | None,
        is_form: bool,
        on_note: OnNote | None,
    ) -> None:
        """`sources` are the file of answers, and any of questions. A form has a row a pupil."""
        self._results, self._sources, self._by = results, sources, by
        self._is_form, self._on_note = is_form, on_note
        self._all = _Tally()
        self._groups: dict[str, _Tally] = defaultdict(_Tally)
        self._place_in_row = ""

    def __iter__(self) -> Iterator[tuple[Row, Verdict]]:
        return listened_to(self._verdicts(), self._on_note)

    def _verdicts(self) -> Iterator[tuple[Row, Verdict]]:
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
                f"{self._sources[0]} has no column {shown(self._by)} for --by, only: {found}"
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
        title = puzzle_title(verdict.cards, verdict.target, verdict.variant)
        place = f", question {verdict.question}" if verdict.question else self._place_in_row
        return f"{who}{place}: {title}: "


def check_file(
    file: PathLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    cards: HandLike | None = None,
    questions: PathLike | None = None,
    deck: str | None = None,
    explain: bool = False,
    strict: bool = False,
    by: str | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
    on_note: OnNote | None = None,
    progress: bool = False,
    db: PathLike | bool | None = None,
) -> CheckedFile:
    """Judge each answer in a file. Without `on_error`, a bad row raises InputError.

    `cards` serve the rows that have none. With `questions`, which is a file of puzzles, the nth
    answer in each row is for the nth puzzle.
    """

    def judge(row: Row) -> list[Verdict]:
        if (texts := answer_texts(row.answer)) is None:
            raise InputError(
                "an answer must be a text or a chat; choose within an object as in "
                "--column answer=samples.*.text"
            )
        if asked:
            if (row.cards, row.target, row.variant) != (None, None, None):
                note("--questions serves every row, so the rows' own are not read.")
            _check_counts(len(texts), len(asked))
            return [
                replace(judge_answer(question, text, request.deck, explain, strict), question=at)
                for at, (question, text) in enumerate(zip(asked, texts, strict=True), 1)
            ]
        if hand and row.cards is not None:
            note("The cards given have no effect on rows that have their own.")
        its_cards = hand if row.cards is None else row.cards
        question = request.question(its_cards, row.target, row.variant, MAX_JUDGED_CARDS)
        return [judge_answer(question, text, request.deck, explain, strict) for text in texts]

    if isinstance(cards, Puzzle):
        target, variant = rules_of(cards, target, variant)
    request = Request(file_for_its_deck(db, deck), deck, target, variant)
    hand = () if cards is None else read_hand(cards, request.deck.defaults.faces, MAX_JUDGED_CARDS)
    sources, asked, roles = [path_text(file)], [], dict(Columns(columns).chosen)
    if questions is not None:
        if hand:
            raise InputError("give either cards or --questions, not both")
        sources.append(path_text(questions))
        of_puzzles = {role: roles.pop(role) for role in roles.keys() - {"answer"}}
        with listening(on_note, lead=f"{sources[1]}: "):
            asked = _read_questions(sources[1], of_puzzles, request)
    is_form = bool(hand or asked)
    needs = ("answer",) if is_form else ("cards", "answer")
    rows = read_rows(file, columns=roles, encoding=encoding, needs=needs)
    rows = _with_columns_counted(rows, len(asked)) if asked else rows
    results = FileResults(counted_along(rows, "rows", progress), judge, on_error)
    return CheckedFile(results, sources, by, is_form, on_note)


def _read_questions(name: str, columns: ColumnsLike, request: Request) -> list[Question]:
    """A bad row is an error, as the later ones would get the wrong numbers."""

    def question(row: Row) -> Question:
        return request.question(row.cards, row.target, row.variant, MAX_JUDGED_CARDS)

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
            "name a column for each, as in --column answer=Q1,Q2"
        )
