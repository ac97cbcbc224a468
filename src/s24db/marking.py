"""Judges a whole file of answers."""

from s24db.answers.judge import Verdict, check
from s24db.errors import InputError
from s24db.files.results import FileResults, OnError
from s24db.files.rows import Row, column_key, read_rows


def check_file(
    file: str,
    target: int | None = None,
    variant: str | None = None,
    *,
    deck: str | None = None,
    on_error: OnError | None = None,
) -> FileResults[Verdict]:
    """Each row of a file with its verdict."""

    def judge(row: Row) -> Verdict:
        cards, *rules = row.puzzle(target, variant)
        if "answer" not in map(column_key, row.fields):
            raise InputError("no answer; it goes under the name answer")
        answer = row.value("answer")
        if isinstance(answer, list | dict):
            raise InputError("the answer must be one text, not a list or an object")
        return check(cards, "" if answer is None else str(answer), *rules, deck=deck)

    return FileResults(read_rows(file, needs_answer=True), judge, on_error)
