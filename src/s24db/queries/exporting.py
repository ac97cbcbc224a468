"""Chooses the puzzles of an export."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import chain

from s24db.game.cards import WholeHand
from s24db.game.puzzle import Puzzle, limited, puzzle_from
from s24db.game.questions import Game, Question
from s24db.queries.filters import Filter
from s24db.queries.splits import Splits
from s24db.queries.stored import solvable_puzzles
from s24db.store.coverage import section_of
from s24db.store.database_file import listed_targets
from s24db.store.reader import Reader, StoredRow


@dataclass(frozen=True)
class Export:
    """Puzzles hand by hand, and within each hand target by target."""

    reader: Reader
    games: list[Game]
    wanted: Filter
    solvable: Set[bool]  # The kinds of puzzle that are listed.
    splits: Splits | None
    limit: int | None

    def __iter__(self) -> Iterator[Puzzle]:
        puzzles: Iterator[Puzzle] = chain.from_iterable(map(self._puzzles, self.games))
        if self.limit is not None:
            puzzles = (limited(each, self.limit) for each in puzzles)
        return map(self.splits.label, puzzles) if self.splits else puzzles

    @property
    def is_as_stored(self) -> bool:
        """Whether `stored_rows` says all there is to say, which is far quicker than objects."""
        return not (
            self.limit is not None
            or self.wanted.is_rated
            or False in self.solvable
            or any(each.one for each in self.games)
        )

    def stored_rows(self) -> Iterator[tuple[WholeHand, str, list[StoredRow]]]:
        """Each hand, with its variant's name and its rows."""
        for game in self.games:
            for hand in self._hands(game):
                yield (
                    hand,
                    game.variant.name,
                    self.reader.solvable_rows(hand, game.targets, game.variant),
                )

    def _hands(self, game: Game) -> Iterator[WholeHand]:
        return (hand for hand in game.hands() if not self.wanted.excludes(hand))

    def _puzzles(self, game: Game) -> Iterator[Puzzle]:
        _, variant, _, targets, one = game
        no_count = None if one else 0
        section = section_of(game)
        listed = listed_targets(self.reader, section, targets) if False in self.solvable else None
        for hand in self._hands(game):
            puzzles = solvable_puzzles(self.reader, hand, targets, variant, one)
            if listed is not None:
                solvable = {each.target: each for each in puzzles}
                puzzles = (
                    solvable.get(each)
                    or puzzle_from(Question(hand, each, variant), "database", count=no_count)
                    for each in listed
                    if (each in solvable) in self.solvable
                )
            if self.wanted.is_rated:
                puzzles = (
                    each for each in puzzles if not (each.solvable and self.wanted.failed(each))
                )
            yield from puzzles
