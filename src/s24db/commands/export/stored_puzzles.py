"""Chooses the puzzles of an export."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from s24db.game.puzzle import NO_ONE_SOLUTION, NO_SOLUTIONS, Puzzle, puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.puzzles.filters import Filter
from s24db.puzzles.splits import Splits
from s24db.puzzles.stored import SOURCE, one_to_show
from s24db.store.coverage import covered, section_of
from s24db.store.database_file import listed_targets
from s24db.store.reader import Reader


class Export(NamedTuple):
    """What a file holds of some games: hand by hand, and within each hand target by target."""

    reader: Reader
    games: list[Game]
    wanted: Filter
    lists_unsolvable: bool
    one: bool  # Whether a puzzle that has all its solutions shows just one, with whole steps.
    limit: int | None
    splits: Splits | None

    def puzzles(self) -> Iterator[Puzzle]:
        puzzles: Iterator[Puzzle] = chain.from_iterable(map(self._puzzles, self.games))
        return map(self.splits.label, puzzles) if self.splits else puzzles

    @property
    def optional_keys(self) -> frozenset[str]:
        has = {
            "bound": self.lists_unsolvable and any(each.variant.extras for each in self.games),
            "split": self.splits,
            "sequence": any(each.variant.left_to_right for each in self.games),
        }
        return frozenset(filter(has.get, has))

    def _puzzles(self, game: Game) -> Iterator[Puzzle]:
        variant, targets = game.variant, game.targets
        with_all = targets & covered(self.reader.coverage, section_of(game.with_all))
        listed = (
            listed_targets(self.reader, section_of(game), targets) if self.lists_unsolvable else []
        )
        unsolvable = {
            each: NO_SOLUTIONS if each in with_all else NO_ONE_SOLUTION for each in listed
        }
        limit = 1 if self.one or not self.wanted.solvable else self.limit
        depth = Depth(limit=self.limit)
        for hand in game.hands():
            if self.wanted.excludes(hand):
                continue
            stored = self.reader.facts_by_target(hand, targets, variant, limit)
            if self.one and self.wanted.solvable:
                for target, facts in stored.items():
                    easiest = one_to_show(Question(hand, target, variant), facts)
                    stored[target] = [easiest], *facts[1:]
            puzzles = [
                puzzle_from((hand, target, variant), SOURCE, facts, depth)
                for target, facts in (unsolvable | stored).items()
            ]
            if not self.wanted.solvable or self.wanted.is_rated:
                puzzles = list(filter(self._is_listed, puzzles))
            yield from puzzles

    def _is_listed(self, puzzle: Puzzle) -> bool:
        return not puzzle.solvable or (self.wanted.solvable and not self.wanted.failed(puzzle))
