"""Judges the answers in one row of a file."""

from collections.abc import Iterator
from functools import partial

from s24db.commands.check.rival_answers import rival_answer
from s24db.commands.check.worksheets import Worksheets
from s24db.game.cards import HandLike
from s24db.game.questions import Question
from s24db.judge.messages import answer_texts
from s24db.judge.verdict import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.reading.column_names import choosing
from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.lines import FIRST_ROWS
from s24db.reading.roles import LAST, NONE
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in
from s24db.request import Request
from s24db.store.location import PathLike
from s24db.support.errors import InputError
from s24db.support.phrases import argument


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
        self.worksheets: Worksheets | None = None
        chosen = Columns(columns, ()).chosen
        needs = ["cards", "target", "answer"]
        if cards is not None:
            request.hand(cards, MAX_JUDGED_CARDS)  # A bad hand is one error, and not one a row.
            needs = ["answer", "target"]
        if questions is not None:
            of_puzzles = {role: chosen.pop(role) for role in chosen.keys() - {"answer"}}
            asked, needs = self._read_questions(questions, of_puzzles), ["answer"]
            self.worksheets = Worksheets(asked, str(questions), sheet, request.deck)
        self._columns = Columns(chosen, needs, request, is_form=questions is not None)

    def lots(self, file: PathLike, encoding: str | None) -> Iterator[list[Row]]:
        """A fault that the first rows show is one of the whole file, and not one of each row."""
        seen = FIRST_ROWS if "answer" in self._columns.chosen else 0
        for lot in lots_in(file, self._columns, encoding):
            if self.worksheets:
                _check_counts(lot, self.worksheets)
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

    def verdicts(self, row: Row) -> list[Verdict]:
        if (texts := answer_texts(row.answer)) is None:
            raise InputError(
                "an answer must be a text, or a chat with a reply in it; choose within an object "
                f"as in {choosing('answer', 'samples.*.text')}"
            )
        if self.worksheets:
            return self.worksheets.verdicts(texts, self._judge)
        question = self._question(row)
        return [self._judge(question, text) for text in texts]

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

    def _read_questions(self, file: PathLike, columns: ColumnsLike) -> list[tuple[Row, Question]]:
        """A bad row is an error, as the later ones would get the wrong numbers."""

        def refuse(problem: object) -> None:
            raise InputError(f"{file}, {problem}")

        rows = lots_in(file, Columns(columns, ("cards", "target"), self._request), None)
        return list(RowResults(rows, each_row(self._question), refuse))


def _check_counts(lot: list[Row], worksheets: Worksheets) -> None:
    """Where each answer has a column, a wrong number of them is the same in every row."""
    for row in lot:
        is_flat = not any(isinstance(each, list | dict) for each in row.input.values())
        if is_flat and not row.error:
            worksheets.check_count(len(row.answer) if isinstance(row.answer, list) else 1)
