"""Chooses the puzzles of an export."""

from collections.abc import Iterator

from s24db.game.puzzle import Puzzle
from s24db.queries.dealing import Filter
from s24db.store.reader import Reader, unsolvable_puzzle
from s24db.store.scope import Scope, listed_targets


def exported_puzzles(
    reader: Reader, scope: Scope, wanted: Filter, include_unsolvable: bool
) -> Iterator[Puzzle]:
    """Hand by hand, and within each hand target by target."""
    variant, hand_size, deck, targets, _ = scope
    listed = listed_targets(reader, scope) if include_unsolvable else None
    for hand in deck.hands(hand_size, variant.ordered):
        solvable = {each.target: each for each in reader.solvable_puzzles(hand, targets, variant)}
        for target in listed or solvable:
            if target not in solvable:
                yield unsolvable_puzzle(hand, target, variant)
            elif wanted.accepts(solvable[target]):
                yield solvable[target]
