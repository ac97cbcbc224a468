"""`check`: the verdict on one answer, or on each in a file."""

from s24db.commands.check.checked_file import CheckedFile
from s24db.commands.check.row_checker import RowChecker
from s24db.game.cards import HandLike
from s24db.game.variants import VariantLike
from s24db.judge.messages import Answer
from s24db.judge.verdict import MAX_JUDGED_CARDS, Verdict, judge_answer
from s24db.reading.columns import ColumnsLike
from s24db.reading.row_results import OnError
from s24db.request import check_apart, read_request, rules_of
from s24db.store.location import PathLike
from s24db.store.open_databases import DatabaseLike, deck_of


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
    deck: str | None = None,
    explain: bool = False,
    strict: bool = False,
    by: str | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
    progress: bool = False,
    db: DatabaseLike = None,
) -> CheckedFile:
    """Judge each answer in a file. Without `on_error`, a bad row raises InputError.

    `cards` serve the rows that have none. With `questions`, which is a file of puzzles, the nth
    answer in each row is for the nth puzzle. `db` only supplies its deck.
    """
    check_apart(cards=cards, questions=questions)
    request = read_request(deck_of(db, deck), *rules_of(cards, target, variant))
    checker = RowChecker(request, cards, questions, columns, explain, strict)
    return CheckedFile(checker, file, encoding, by, on_error, progress)
