"""A function for each command. The command line and the methods of `Database` call these.

Each function imports what only it needs, because start-up is most of a lookup's time.
"""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from s24db.game.decks import STANDARD_DECK, read_deck
from s24db.game.puzzle import Puzzle
from s24db.overloads import list_with_by, list_with_targets, rows_as_needed_with_lazy
from s24db.puzzles.finder import Finder, check_deck_does_not_matter
from s24db.request import check_apart, check_count, read_depth, read_request
from s24db.store.location import locate
from s24db.store.open_databases import NoDatabase, deck_of, opened

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from pathlib import Path

    from s24db.commands.build.job import BuildReport
    from s24db.commands.check.check_file import CheckedFile
    from s24db.commands.info import Info
    from s24db.commands.sql.query import Params
    from s24db.commands.stats.breakdowns import Stats
    from s24db.commands.verify.job import Findings
    from s24db.game.cards import HandLike
    from s24db.game.targets import TargetsLike
    from s24db.game.variants import VariantLike, VariantsLike
    from s24db.judge.messages import Answer
    from s24db.judge.verdict import Verdict
    from s24db.puzzles.filters import Exclude, Grades
    from s24db.reading.columns import ColumnsLike
    from s24db.reading.row_results import OnError
    from s24db.solving.moves import Moves
    from s24db.store.location import PathLike
    from s24db.store.open_databases import DatabaseLike

Result = TypeVar("Result")


def build(
    path: PathLike | None = None,
    *,
    target: int | None = None,
    targets: TargetsLike | None = None,
    variant: VariantsLike | None = None,
    variants: VariantsLike | None = None,
    hand_size: int | None = None,
    deck: str | None = None,
    one: bool | None = None,
    workers: int | None = None,
    rebuild: bool = False,
    repair: bool = False,
    yes: bool | Callable[[str], bool] = False,
    progress: bool = False,
    db: PathLike | None = None,
) -> BuildReport:
    """Add to the database at `path` or `db` what it lacks, creating it if need be.

    The default is targets 0-100 in every variant that uses all cards; for larger hands, 24 in
    `standard`; for a named deck, its own game. `repair` makes a damaged file again, and keeps the
    user's tables. A job above 1 GB needs `yes`: True, or a function that is told the size and
    decides. `progress` shows a bar on standard error.
    """
    from s24db.commands.build.job import run_build
    from s24db.commands.build.plan import Order

    variants = _either(variant=variant, variants=variants)
    # A repair solves again all that the file covers, so it takes no choice of parts.
    check_apart(repair=repair, target=target, targets=targets, variant=variants)
    check_apart(repair=repair, hand_size=hand_size, one=one is not None)
    request = read_request(read_deck(deck), target, variants, targets, hand_size)
    file = locate(_either(path=path, db=db), request.deck)
    order = Order(file, request, deck is not None, one, rebuild, repair)
    return run_build(order, workers, yes, progress)


@list_with_targets
def lookup(
    cards: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
    lazy: bool = False,
    db: DatabaseLike = None,
) -> Puzzle | Iterable[Puzzle]:
    """A hand's solutions, easiest first. What the file does not cover is solved on the spot.

    With `targets`, the result is a list with a puzzle for each of them that the hand makes. With
    `lazy` as well, it is an iterable that finds each puzzle when it is needed.
    """
    check_apart(targets=targets, nearest=nearest)
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        file = databases.file_for(deck)
        request = read_request(databases.deck_for(deck), target, variant, targets)
        if deck is None and not databases.given and file.deck is not STANDARD_DECK:
            check_deck_does_not_matter(request, cards, file)
        finder = Finder(file, read_depth(one, dedupe, limit))
        if targets is not None:
            made = finder.targets_made(request.hand(cards), request.targets, request.variant)
            return _kept_open(made, stack) if lazy else list(made)
        question = request.question(cards)
        puzzle = finder.puzzle(question)
        return finder.with_nearest(puzzle, question) if nearest else puzzle


@list_with_targets
def solve(
    cards: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
    lazy: bool = False,
) -> Puzzle | Iterable[Puzzle]:
    """What `lookup` gives, but solved on the spot. No database is opened."""
    found: Puzzle | Iterable[Puzzle] = lookup(**locals(), db=NoDatabase())
    return found


@list_with_by
def stats(
    target: int | None = None,
    variant: VariantsLike | None = None,
    *,
    by: str | None = None,
    sort: str | None = None,
    limit: int | None = None,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    db: DatabaseLike = None,
) -> Stats | list[dict[str, Any]]:
    """How many hands and deals are solvable or, with `by`, the rows of that breakdown.

    Raises NotBuiltError for a game that the file lacks.
    """
    from s24db.commands.stats.breakdowns import broken_down, totals

    with opened(db) as databases:
        file = databases.file_for(deck)
        request = read_request(
            databases.deck_for(deck), target, variant, targets, hand_size, max_card
        )
        return totals(file, request) if by is None else broken_down(file, request, by, sort, limit)


@rows_as_needed_with_lazy
def sql(
    query: str,
    params: Params | None = None,
    *,
    deck: str | None = None,
    lazy: bool = False,
    db: DatabaseLike = None,
) -> Iterable[dict[str, Any]]:
    """The rows of a query that only reads. `params` has the value of each `:name` in it.

    The result is a list or, with `lazy`, an iterable that reads the rows as they are needed.
    """
    from s24db.commands.sql.query import reader_to_query, run_query

    with ExitStack() as stack:
        reader = reader_to_query(stack.enter_context(opened(db)), deck)
        rows = stack.enter_context(run_query(reader, query, params))
        return _kept_open(rows, stack) if lazy else list(rows)


def export(
    targets: TargetsLike | None = None,
    variants: VariantsLike | None = None,
    *,
    target: int | None = None,
    variant: VariantsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    grade: Grades | None = None,
    skill: str | None = None,
    max_skill: str | None = None,
    one: bool | None = None,
    limit: int | None = None,
    include_unsolvable: bool = False,
    unsolvable: bool = False,
    split: str | None = None,
    split_seed: int | None = None,
    exclude: Exclude | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    db: DatabaseLike = None,
) -> Iterable[Puzzle]:
    """The puzzles as they are stored, hand by hand, and read as they are needed.

    `one=True` keeps one solution of each, and `one=False` insists on all of them.
    """
    from s24db.commands.export.stored_puzzles import Export
    from s24db.puzzles.filters import read_filter
    from s24db.puzzles.splits import read_splits

    check_apart(unsolvable=unsolvable, include_unsolvable=include_unsolvable)
    check_apart(unsolvable=unsolvable, grade=grade or None, skill=skill, max_skill=max_skill)
    check_count("the limit", limit, least=0)
    variants = _either(variant=variant, variants=variants)
    splits = read_splits(split, split_seed)
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        request = read_request(
            databases.deck_for(deck), target, variants, targets, hand_size, max_card
        )
        wanted = read_filter(request, grade, skill, max_skill, exclude, columns, encoding)
        needs_all = wanted.is_rated or (one is not None and not one)
        games = request.games(one=not needs_all)
        wanted.check_excludes_any({request.hand_size})
        puzzles = Export(
            reader=databases.file_for(deck).reader_of(request.deck, games),
            games=games,
            wanted=wanted,
            lists_solvable=not unsolvable,
            lists_unsolvable=unsolvable or include_unsolvable,
            one=bool(one),
            limit=limit,
            splits=splits,
        )
        return _kept_open(puzzles, stack)


def deal(
    n: int | None = None,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    grade: Grades | None = None,
    skill: str | None = None,
    max_skill: str | None = None,
    one: bool | None = None,
    seed: int | None = None,
    split: str | None = None,
    split_seed: int | None = None,
    sheets: int | None = None,
    large: int | None = None,
    exclude: Exclude | None = None,
    file: PathLike | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    progress: bool = False,
    db: DatabaseLike = None,
) -> list[Puzzle]:
    """`n` different solvable puzzles, or so many for each of the `sheets`.

    The default is one or, with `file`, all of that file's. A seed gives the same puzzles with or
    without a database.
    """
    from s24db.commands.deal.dealer import Dealer, file_to_deal_from, game_to_deal, in_sheets
    from s24db.puzzles.filters import read_filter
    from s24db.puzzles.splits import read_splits

    check_count("the number of puzzles", n)
    check_count("the number of sheets", sheets)
    check_count("the number of large cards", large, least=0)
    check_count("the number of workers", workers)
    splits = read_splits(split, split_seed)
    total = None if n is None else n * (sheets or 1)
    with opened(db) as databases:
        request = read_request(
            databases.deck_for(deck), target, variant, targets, hand_size, max_card
        )
        wanted = read_filter(request, grade, skill, max_skill, exclude, columns, encoding)
        game = game_to_deal(request, wanted, one, in_sheets=bool(sheets))
        stored = file_to_deal_from(databases.file_for(deck))
        dealer = Dealer(stored, request, game, wanted, deck is not None, large, workers, progress)
        if file is None:
            dealt = dealer.draw(total or sheets or 1, seed)
        else:
            dealt = dealer.take(file, columns, encoding, total, seed)
    dealt = [replace(each, deck=request.deck.name) for each in dealt]
    if sheets:
        # A whole file keeps its order, so that the same file can mark the answers.
        dealt = in_sheets(dealt, sheets, keeps_order=file is not None and n is None)
    return list(map(splits.label, dealt)) if splits else dealt


def play(
    output: PathLike | None = None,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    grade: Grades | None = None,
    skill: str | None = None,
    max_skill: str | None = None,
    exclude: Exclude | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    seed: int = 0,
    title: str | None = None,
    lang: str | None = None,
    progress: bool = False,
    db: DatabaseLike = None,
) -> Path:
    """Write the game as one HTML file, and return its path. Without `output`, also open it.

    The filters choose the puzzles that are set; any hand of the deck can be looked up. `db` only
    supplies its deck.
    """
    from s24db.commands.play.page_file import DEFAULT_NAME, open_page, playable_game, write_page
    from s24db.commands.play.tables import game_tables
    from s24db.output.files import check_may_replace
    from s24db.output.wording import check_language
    from s24db.puzzles.filters import read_filter

    if lang is not None:
        check_language(lang)
    request = read_request(deck_of(db, deck), target, variant, targets, hand_size, max_card)
    game = playable_game(request)
    wanted = read_filter(request, grade, skill, max_skill, exclude, columns, encoding)
    wanted.check_excludes_any({game.hand_size})
    name = DEFAULT_NAME if output is None else output
    check_may_replace(name, hands=wanted.files)
    path = write_page(game_tables(game, wanted, seed, progress), name, title, lang)
    if output is None:
        open_page(path)
    return path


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
    import s24db.judge.verdict as checking  # This form of import is several times quicker.

    request = read_request(deck_of(db, deck), *_rules_of(cards, target, variant))
    question = request.question(cards, checking.MAX_JUDGED_CARDS)
    return checking.judge_answer(question, answer, request.deck, explain, strict)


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
    from s24db.commands.check.check_file import CheckedFile
    from s24db.commands.check.check_row import RowChecker

    check_apart(cards=cards, questions=questions)
    request = read_request(deck_of(db, deck), *_rules_of(cards, target, variant))
    checker = RowChecker(request, cards, questions, columns, explain, strict)
    return CheckedFile(checker, file, encoding, by, on_error, progress)


def moves(
    numbers: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    deck: str | None = None,
    db: DatabaseLike = None,
) -> Moves:
    """Every legal move from 1 to 6 rational numbers. `db` only supplies its deck."""
    from s24db.solving.moves import moves_from

    request = read_request(deck_of(db, deck), target, variant)
    return moves_from(request.position(numbers), request.target, request.variant)


def verify(
    path: PathLike | None = None,
    *,
    deck: str | None = None,
    full: bool = False,
    workers: int | None = None,
    progress: bool = False,
    db: PathLike | None = None,
) -> Findings:
    """Check the database at `path` or `db`. Damage is a finding, and a foreign file an error."""
    from s24db.commands.verify.job import run_checks

    file = locate(_either(path=path, db=db), read_deck(deck))
    return run_checks(file, deck, full, workers, progress)


def info(*, deck: str | None = None, db: DatabaseLike = None) -> Info:
    """The file's path, size, format version and coverage."""
    from s24db.commands.info import read_info

    with opened(db) as databases:
        return read_info(databases.whole_file(deck))


def _either(**spellings: Result | None) -> Result | None:
    """The value of an argument that may be given by its option's name or by the call's own."""
    check_apart(**spellings)
    return next((value for value in spellings.values() if value is not None), None)


def _rules_of(
    cards: HandLike | None, target: int | None, variant: VariantLike | None
) -> tuple[int | None, VariantLike | None]:
    """A puzzle has its own target and variant, unless others are given."""
    if not isinstance(cards, Puzzle):
        return target, variant
    return cards.target if target is None else target, variant or cards.variant


def _kept_open(result: Result, stack: ExitStack) -> Result:
    """A result that is read later needs its file for as long as the caller keeps it."""
    import weakref

    weakref.finalize(result, stack.pop_all().close)
    return result
