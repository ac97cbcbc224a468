"""Judges the answers in one row of a file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from s24db.game.cards import HandLike
from s24db.game.questions import Question
from s24db.judge.messages import answer_texts
from s24db.judge.verdict import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.reading.columns import LAST, Columns, ColumnsLike, choosing
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in
from s24db.request import Request
from s24db.store.location import PathLike
from s24db.support.errors import InputError
from s24db.support.phrases import argument, counted


class RowChecker:
    """A row's answers are for its own hand, for the hand that was given, or for the questions."""

    def __init__(
        self,
        request: Request,
        cards: HandLike | None,
        questions: PathLike | None,
        columns: ColumnsLike | None,
        explain: bool,
        strict: bool,
    ) -> None:
        self._request, self._cards, self.questions_file = request, cards, questions
        self._request_for = request.by_row()
        self._judge = partial(judge_answer, deck=request.deck, explain=explain, strict=strict)
        self._way_out = f"{argument('target')}, {choosing('target')} or {choosing('target', LAST)}"
        self._asked: list[Question] = []
        chosen = Columns(columns, ()).chosen
        needs = ["cards", "target", "answer"]
        if cards is not None:
            request.hand(cards, MAX_JUDGED_CARDS)  # A bad hand is one error, and not one a row.
            needs = ["answer", "target"]
        if questions is not None:
            of_puzzles = {role: chosen.pop(role) for role in chosen.keys() - {"answer"}}
            self._asked, needs = self._read_questions(questions, of_puzzles), ["answer"]
        self._columns = Columns(chosen, needs, request)

    def lots(self, file: PathLike, encoding: str | None) -> Iterator[list[Row]]:
        for lot in lots_in(file, self._columns, encoding):
            for row in lot if self._asked else ():
                # Where each answer has a column, a wrong number of them is a single fault.
                is_flat = not any(isinstance(each, list | dict) for each in row.input.values())
                if is_flat and not row.error:
                    self._check_count(len(row.answer) if isinstance(row.answer, list) else 1)
            yield lot

    def verdicts(self, row: Row) -> list[Verdict]:
        if (texts := answer_texts(row.answer)) is None:
            raise InputError(
                "an answer must be a text, or a chat with a reply in it; choose within an object "
                f"as in {choosing('answer', 'samples.*.text')}"
            )
        if not self._asked:
            question = self._question(row)
            return [self._judge(question, text) for text in texts]
        self._check_count(len(texts))
        return [
            replace(self._judge(question, text), question=at)
            for at, (question, text) in enumerate(zip(self._asked, texts, strict=True), 1)
        ]

    def _question(self, row: Row) -> Question:
        cards = self._cards if row.cards is None and self._cards is not None else row.cards
        request = self._request_for(row.target, row.variant)
        return request.question_to_mark(cards, MAX_JUDGED_CARDS, self._way_out)

    def _read_questions(self, file: PathLike, columns: ColumnsLike) -> list[Question]:
        """A bad row is an error, as the later ones would get the wrong numbers."""

        def refuse(problem: object) -> None:
            raise InputError(f"{file}, {problem}")

        rows = lots_in(file, Columns(columns, ("cards", "target"), self._request), None)
        if not (asked := [each for _, each in RowResults(rows, each_row(self._question), refuse)]):
            raise InputError(f"{file} has no questions")
        return asked

    def _check_count(self, answers: int) -> None:
        if answers != len(self._asked):
            raise InputError(
                f"{counted(answers, 'answer')} a row cannot go with "
                f"{counted(len(self._asked), 'question')}; name a column for each, as in "
                f"{choosing('answer', 'Q1,Q2')}"
            )
