"""`export`: the puzzles that a file holds."""

from collections.abc import Iterable
from contextlib import ExitStack

from s24db.commands.export.stored_puzzles import Export
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantsLike
from s24db.output.puzzle_files import PuzzleSource
from s24db.puzzles.excluded_hands import Exclude, read_excluded
from s24db.puzzles.filters import Filter, Grades
from s24db.puzzles.splits import read_splits
from s24db.reading.columns import ColumnsLike
from s24db.request import check_apart, check_count, either, read_request
from s24db.store.open_databases import DatabaseLike, kept_open, opened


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
    check_apart(unsolvable=unsolvable, include_unsolvable=include_unsolvable)
    check_count("the limit", limit, least=0)
    variants = either(variant=variant, variants=variants)
    splits = read_splits(split, split_seed)
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        request = read_request(
            databases.deck_for(deck), target, variants, targets, hand_size, max_card
        )
        excluded = read_excluded(exclude, request, columns, encoding)
        wanted = Filter(grade, skill, max_skill, excluded, unsolvable)
        needs_all = wanted.is_rated or (one is not None and not one)
        games = request.games(one=not needs_all)
        wanted.check_excludes_any({request.hand_size})
        reader = databases.file_for(deck).reader_of(request.deck, games)
        lists_unsolvable = unsolvable or include_unsolvable
        chosen = Export(reader, games, wanted, lists_unsolvable, bool(one), limit, splits)
        return kept_open(PuzzleSource(chosen.puzzles, chosen.optional_keys, wanted.files), stack)
