"""Chooses the puzzles of an export."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle
from s24db.queries.filters import Filter
from s24db.queries.splits import Splits
from s24db.queries.stored import solvable_puzzles, unsolvable
from s24db.store.reader import Reader, StoredRow
from s24db.store.scope import Scope, listed_targets


@dataclass(frozen=True)
class Export:
    """Puzzles hand by hand, and within each hand target by target."""

    reader: Reader
    scopes: list[Scope]
    wanted: Filter
    excluded: set[Hand]
    include_unsolvable: bool
    splits: Splits | None

    def __iter__(self) -> Iterator[Puzzle]:
        puzzles = chain.from_iterable(map(self._puzzles, self.scopes))
        return map(self.splits.label, puzzles) if self.splits else puzzles

    @property
    def is_as_stored(self) -> bool:
        """Whether `stored_rows` says all there is to say, which is far quicker than objects."""
        return not (self.wanted or self.include_unsolvable or any(each.one for each in self.scopes))

    def stored_rows(self) -> Iterator[tuple[Hand, str, list[StoredRow]]]:
        """Each hand, with its variant's name and its rows."""
        for scope in self.scopes:
            for hand in self._hands(scope):
                yield (
                    hand,
                    scope.variant.name,
                    self.reader.solvable_rows(hand, scope.targets, scope.variant),
                )

    def _hands(self, scope: Scope) -> Iterator[Hand]:
        hands = scope.deck.hands(scope.hand_size, scope.variant.ordered)
        return (hand for hand in hands if tuple(sorted(hand)) not in self.excluded)

    def _puzzles(self, scope: Scope) -> Iterator[Puzzle]:
        variant, _, _, targets, one = scope
        listed = listed_targets(self.reader, scope) if self.include_unsolvable else None
        for hand in self._hands(scope):
            puzzles = solvable_puzzles(self.reader, hand, targets, variant, one)
            if listed:
                solvable = {each.target: each for each in puzzles}
                puzzles = (
                    solvable.get(each) or unsolvable(hand, each, variant, one) for each in listed
                )
            if self.wanted:
                puzzles = (
                    each for each in puzzles if not (each.solvable and self.wanted.failed(each))
                )
            yield from puzzles
