"""Chooses the puzzles of an export."""

from collections.abc import Iterator

from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle
from s24db.queries.filters import Filter
from s24db.queries.stored import solvable_puzzles, unsolvable
from s24db.store.reader import Reader
from s24db.store.scope import Scope, listed_targets


def exported_puzzles(
    reader: Reader, scope: Scope, wanted: Filter, excluded: set[Hand], include_unsolvable: bool
) -> Iterator[Puzzle]:
    """Hand by hand, and within each hand target by target."""
    variant, hand_size, deck, targets, one = scope
    listed = listed_targets(reader, scope) if include_unsolvable else None
    for hand in deck.hands(hand_size, variant.ordered):
        if excluded and tuple(sorted(hand)) in excluded:
            continue
        puzzles = solvable_puzzles(reader, hand, targets, variant, one)
        if listed:
            solvable = {each.target: each for each in puzzles}
            puzzles = (
                solvable.get(each) or unsolvable(hand, each, variant, one) for each in listed
            )
        if wanted:
            puzzles = (each for each in puzzles if not (each.solvable and wanted.failed(each)))
        yield from puzzles
