"""`lookup`: a hand's solutions, from the file or solved on the spot."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, cast

from s24db.commands.lookup.asking import Asking
from s24db.game.cards import HandLike
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.overloads import list_with_targets
from s24db.puzzles.finder import Finder, TargetsMade
from s24db.request import check_apart, read_depth
from s24db.store.open_databases import DatabaseLike, NoDatabase, kept_open, opened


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
        asked = Asking(databases, deck, target, variant, targets).asked(cards)
        finder = Finder(databases.file_for(deck), read_depth(one, dedupe, limit))
        found: Any = finder.answer(asked)
        if isinstance(asked, Question):
            return finder.with_nearest(found, asked) if nearest else cast(Puzzle, found)
        return kept_open(cast(TargetsMade, found), stack) if lazy else list(found)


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
    return cast("Puzzle | Iterable[Puzzle]", lookup(**locals(), db=NoDatabase()))
