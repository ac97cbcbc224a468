"""`deal`: random solvable puzzles, for a game, a worksheet or a training set."""

from s24db.commands.deal.dealer import Dealer, file_to_deal_from, game_to_deal, in_sheets
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.puzzles.excluded_hands import Exclude, read_excluded
from s24db.puzzles.filters import Filter, Grades
from s24db.puzzles.splits import read_splits
from s24db.reading.columns import ColumnsLike
from s24db.request import check_apart, check_count, read_request
from s24db.store.location import PathLike
from s24db.store.open_databases import DatabaseLike, opened
from s24db.support.worker_count import worker_count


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
    unsolvable: bool = False,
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
    without a database. With `unsolvable`, they are those that have no solution.
    """
    check_count("the number of puzzles", n)
    check_count("the number of sheets", sheets)
    check_count("the number of large cards", large, least=0)
    workers = worker_count(workers)
    check_apart(unsolvable=unsolvable, sheets=sheets)
    splits = read_splits(split, split_seed)
    total = None if n is None else n * (sheets or 1)
    with opened(db) as databases:
        request = read_request(
            databases.deck_for(deck), target, variant, targets, hand_size, max_card
        )
        excluded = read_excluded(exclude, request, columns, encoding)
        wanted = Filter(grade, skill, max_skill, excluded, unsolvable)
        game = game_to_deal(request, wanted, one, in_sheets=bool(sheets))
        stored = file_to_deal_from(databases.file_for(deck))
        dealer = Dealer(stored, request, game, wanted, deck is not None, large, workers, progress)
        if file is None:
            dealt = dealer.draw(total or sheets or 1, seed)
        else:
            dealt = dealer.take(file, columns, encoding, total, seed)
    for puzzle in dealt:
        puzzle.deck = request.deck.name
        if unsolvable and not game.one:  # To find no solution is to count them all.
            puzzle.solution_count = 0
    if sheets:
        # A whole file keeps its order, so that the same file can mark the answers.
        dealt = in_sheets(dealt, sheets, keeps_order=file is not None and n is None)
    return list(map(splits.label, dealt)) if splits else dealt
