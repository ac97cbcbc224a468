"""The verdicts on a file of answers: their rows and their summary."""

from collections import Counter
from collections.abc import Iterator

from s24db.answers.judge import Verdict
from s24db.files.records import Record, as_spreadsheet_text
from s24db.game.cards import Hand, hand_text
from s24db.report.views import Share

VERDICT_COLUMNS = ("cards", "target", "variant", "correct", "reason", "expression", "message")


def verdict_line(verdict: Verdict) -> str:
    judgement = "Correct" if verdict.correct else f"Wrong ({verdict.reason})"
    read_as = f" Read as {verdict.expression}" if verdict.expression else ""
    return f"{judgement}: {verdict.message}.{read_as}"


def verdict_record(verdict: Verdict, row: Record | None, form: str) -> Record:
    """The `check` object with its row or, for CSV, the verdict and then the row's own columns."""
    record = verdict.to_dict()
    if form != "csv":
        return record if row is None else record | {"input": row}
    record["cards"] = hand_text(verdict.cards)
    for name, value in (row or {}).items():
        column = as_spreadsheet_text(name)
        while column in record:
            column = f"input_{column}"
        record[column] = value
    return {name: as_spreadsheet_text(value) for name, value in record.items()}


class Tally:
    """Counts verdicts as they pass."""

    def __init__(self) -> None:
        self._reasons: Counter[str] = Counter()
        self._solved: dict[tuple[Hand, int, str], bool] = {}

    def add(self, verdict: Verdict) -> None:
        self._reasons[verdict.reason] += 1
        puzzle = verdict.cards, verdict.target, verdict.variant
        self._solved[puzzle] = self._solved.get(puzzle, False) or verdict.correct

    def lines(self) -> Iterator[str]:
        answers = Share(self._reasons["correct"], self._reasons.total())
        hands = Share(sum(self._solved.values()), len(self._solved))
        yield f"Correct answers: {answers} ({answers.percent_text()})"
        yield f"Hands with at least one correct answer: {hands} ({hands.percent_text()})"
        for reason, count in self._reasons.most_common():
            yield f"  {reason}: {count:,}"
