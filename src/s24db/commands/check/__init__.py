"""`check`: the verdict on one answer, or on each in a file."""

from collections.abc import Iterable

from s24db.commands.check.checked_file import CheckedFile
from s24db.commands.check.mark_book import MarkBook
from s24db.commands.check.row_checker import RowChecker
from s24db.game.cards import HandLike
from s24db.game.variants import VariantLike
from s24db.judge.messages import Answer
from s24db.judge.verdict import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.reading.columns import ColumnsLike
from s24db.reading.row_results import OnError
from s24db.request import check_apart, check_count, one_or_several, read_request, rules_of
from s24db.store.location import PathLike
from s24db.store.open_databases import DatabaseLike, deck_of
from s24db.support.errors import InputError
from s24db.support.phrases import argument


def check(
    cards: HandLike,
    answer: Answer,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    deck: str | None = None,
    explain: bool = False,
    strict: bool = False,
    db: DatabaseLike = None,
) -> Verdict:
    """Judge an answer. A bad hand, target or variant raises InputError; no answer text raises.

    A `Puzzle` as the cards brings its target and variant. `db` only supplies its deck.
    """
    request = read_request(deck_of(db, deck), *rules_of(cards, target, variant))
    question = request.question(cards, MAX_JUDGED_CARDS)
    return judge_answer(question, answer, request.deck, explain, strict)


def check_file(
    file: PathLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    cards: HandLike | None = None,
    questions: PathLike | None = None,
    sheet: int | None = None,
    deck: str | None = None,
    explain: bool = False,
    strict: bool = False,
    by: str | Iterable[str] | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
    progress: bool = False,
    db: DatabaseLike = None,
) -> CheckedFile:
    """Judge each answer in a file. Without `on_error`, a bad row raises InputError.

    `cards` serve the rows that have none. With `questions`, which is a file of puzzles, the nth
    answer in each row is for the nth puzzle of the sheet whose cards it uses, or of that `sheet`.
    `by` is one or more of the file's columns, `question`, `worksheet`, `skill` and `grade`. `db`
    only supplies its deck.
    """
    check_apart(cards=cards, questions=questions)
    request = read_request(deck_of(db, deck), *rules_of(cards, target, variant))
    check_count("the sheet", sheet)
    if sheet is not None and questions is None:
        raise InputError(f"{argument('sheet')} chooses among the sheets of {argument('questions')}")
    checker = RowChecker(request, cards, questions, sheet, columns, explain, strict)
    keys = list(dict.fromkeys(map(str, one_or_several(by))))
    has_worksheets = bool(checker.worksheets and checker.worksheets.has_sheets)
    marks = MarkBook(keys, questions is not None, has_worksheets, str(file))
    return CheckedFile(checker, file, encoding, marks, on_error, progress)
