"""Judges the answers in one row of a file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from s24db.commands.check.rival_answers import rival_answer
from s24db.game.cards import HandLike
from s24db.game.questions import Question
from s24db.judge.messages import answer_texts
from s24db.judge.verdict import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.reading.column_names import choosing
from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.lines import FIRST_ROWS
from s24db.reading.roles import LAST, NONE
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in, sheet_in_list
from s24db.request import Request
from s24db.store.location import PathLike
from s24db.support.errors import InputError
from s24db.support.phrases import argument, counted, some_of


class RowChecker:
    """A row's answers are for its own hand, for the hand that was given, or for the questions."""

    def __init__(
        self,
        request: Request,
        cards: HandLike | None,
        questions: PathLike | None,
        sheet: int | None,
        columns: ColumnsLike | None,
        explain: bool,
        strict: bool,
    ) -> None:
        self._request, self._cards, self.questions_file = request, cards, questions
        self._request_for = request.by_row()
        self._judge = partial(judge_answer, deck=request.deck, explain=explain, strict=strict)
        self._way_out = f"{argument('target')}, {choosing('target')} or {choosing('target', LAST)}"
        self._asked: list[Question] = []
        self._sheet_count = 1  # Of the questions.
        chosen = Columns(columns, ()).chosen
        needs = ["cards", "target", "answer"]
        if cards is not None:
            request.hand(cards, MAX_JUDGED_CARDS)  # A bad hand is one error, and not one a row.
            needs = ["answer", "target"]
        if questions is not None:
            of_puzzles = {role: chosen.pop(role) for role in chosen.keys() - {"answer"}}
            self._asked, needs = self._read_questions(questions, sheet, of_puzzles), ["answer"]
        self._columns = Columns(chosen, needs, request)

    def lots(self, file: PathLike, encoding: str | None) -> Iterator[list[Row]]:
        """A fault that the first rows show is one of the whole file, and not one of each row."""
        seen = FIRST_ROWS if "answer" in self._columns.chosen else 0
        for lot in lots_in(file, self._columns, encoding):
            if self._asked:
                self._check_counts(lot)
            elif seen < FIRST_ROWS:
                self._check_no_rival(lot[: FIRST_ROWS - seen], file)
                seen += len(lot)
            yield lot

    def _check_no_rival(self, rows: list[Row], file: PathLike) -> None:
        for row, question in zip(rows, each_row(self._question)(rows), strict=True):
            if isinstance(question, Question):
                roles = self._columns.roles_in(tuple(row.input))
                if fault := rival_answer(row.input, roles, question, self._request.deck):
                    raise InputError(f"{'standard input' if file == '-' else file} {fault}")

    def _check_counts(self, lot: list[Row]) -> None:
        """Where each answer has a column, a wrong number of them is the same in every row."""
        for row in lot:
            is_flat = not any(isinstance(each, list | dict) for each in row.input.values())
            if is_flat and not row.error:
                self._check_count(len(row.answer) if isinstance(row.answer, list) else 1)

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
        try:
            request = self._request_for(row.target, row.variant)
        except InputError as error:
            way_out = choosing(self._role_at_fault(row), NONE)
            raise InputError(f"{error}; to ignore that column, add {way_out}") from error
        return request.question_to_mark(cards, MAX_JUDGED_CARDS, self._way_out)

    def _role_at_fault(self, row: Row) -> str:
        """Which of a row's target and variant cannot be read. The target is read first."""
        try:
            self._request_for(row.target, None)
        except InputError:
            return "target"
        return "variant"

    def _read_questions(
        self, file: PathLike, sheet: int | None, columns: ColumnsLike
    ) -> list[Question]:
        """A bad row is an error, as the later ones would get the wrong numbers."""

        def refuse(problem: object) -> None:
            raise InputError(f"{file}, {problem}")

        rows = lots_in(file, Columns(columns, ("cards", "target"), self._request), None)
        asked = list(RowResults(rows, each_row(self._question), refuse))
        if not asked:
            raise InputError(f"{file} has no questions")
        sheets: dict[str | None, list[Question]] = {}
        for row, question in asked:
            sheets.setdefault(sheet_in_list(row) or row.sheet, []).append(question)
        if sheet is None:
            self._sheet_count = len(sheets)
            return [question for _, question in asked]
        # Sheets that have names, and no numbers, are counted from 1.
        if not all(name and name.isdecimal() for name in sheets):
            sheets = {str(number): each for number, each in enumerate(sheets.values(), 1)}
        if str(sheet) not in sheets:
            raise InputError(f"{file} has no sheet {sheet}, only {some_of(list(map(str, sheets)))}")
        return sheets[str(sheet)]

    def _check_count(self, answers: int) -> None:
        if answers == len(self._asked):
            return
        questions = counted(len(self._asked), "question")
        advice = f"name a column for each, as in {choosing('answer', 'Q1,Q2')}"
        if self._sheet_count > 1:
            questions += f" on {self._sheet_count} sheets"
            advice = f"choose the sheet, as in {argument('sheet', 1)}"
        raise InputError(f"{counted(answers, 'answer')} a row cannot go with {questions}; {advice}")
