"""Answers questions about one hand: from the file if it has them, else on the spot."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle, limited, puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.game.targets import Targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.puzzles.stored import solvable_puzzles, stored_puzzle
from s24db.store.database_file import DatabaseFile
from s24db.support.errors import InputError

if TYPE_CHECKING:
    from s24db.solving.all_trees import TreeSearch

# The searches are imported where they are used, because start-up is most of a lookup's time.

MOST_TRIED_IN_TURN = 1000


@dataclass(frozen=True)
class TargetsMade:
    """A puzzle for each of the targets that a hand makes. Each is found when it is needed."""

    hand: Hand
    targets: Targets
    puzzles: Iterator[Puzzle]

    def __iter__(self) -> Iterator[Puzzle]:
        yield from self.puzzles


class Finder:
    def __init__(self, file: DatabaseFile, depth: Depth) -> None:
        self._file, self._depth = file, depth
        self._search: TreeSearch | None = None

    def targets_made(self, hand: Hand, targets: Targets, variant: Variant) -> TargetsMade:
        from s24db.solving.reach import worth_trying

        if variant.extras:
            return TargetsMade(hand, targets, self._solvable_with_extras(hand, targets, variant))
        # The full search sees at once that a target cannot be made, so few need no sifting.
        is_few = targets.size <= MOST_TRIED_IN_TURN and not self._depth.one
        tried = targets if is_few else worth_trying(hand, targets, variant)
        puzzles = (self.puzzle(Question(hand, target, variant)) for target in tried)
        return TargetsMade(hand, targets, (each for each in puzzles if each.solvable))

    def _solvable_with_extras(
        self, hand: Hand, targets: Targets, variant: Variant
    ) -> Iterator[Puzzle]:
        """One search serves many of the targets that the file lacks."""
        from heapq import merge

        _, deck, reader, _ = self._file
        stored: Iterable[Puzzle] = ()
        if reader and deck.has(hand):
            built = targets & self._file.built(Game(deck, variant, len(hand), targets, one=True))
            stored = solvable_puzzles(reader, hand, built, variant, one=True)
            targets -= built
        variant.check_hand_size(len(hand))
        solved = self._solved_with_extras(hand, targets, variant)
        puzzles = merge(stored, solved, key=lambda puzzle: puzzle.target)
        return (limited(each, self._depth.limit) for each in puzzles)

    def _solved_with_extras(
        self, hand: Hand, targets: Targets, variant: Variant
    ) -> Iterator[Puzzle]:
        from s24db.solving.one_solution import made_with_extras, one_solution_each

        for some in (
            [targets]
            if targets.size <= MOST_TRIED_IN_TURN
            else made_with_extras(hand, targets, variant)
        ):
            if some is not targets and self._depth.limit == 0:
                puzzles = (puzzle_from(Question(hand, each, variant), "solver") for each in some)
                yield from (replace(each, solvable=True, bound=None) for each in puzzles)
                continue
            for target, tree in one_solution_each(hand, some, variant).items():
                yield puzzle_from(Question(hand, target, variant), "solver", [write(tree)])

    def with_nearest(self, puzzle: Puzzle, question: Question) -> Puzzle:
        if puzzle.solvable:
            return puzzle
        from s24db.solving.one_solution import nearest_target

        if (target := nearest_target(question)) is None:
            return puzzle
        other = question._replace(target=target)
        try:
            return replace(puzzle, nearest=self.puzzle(other))
        except InputError:  # Too many trees to list.
            return replace(puzzle, nearest=_solve_one(other))

    def puzzle(self, question: Question) -> Puzzle:
        reader = self._file.reader
        depth = Depth(one=True) if self._depth.one or question.variant.extras else self._depth
        stored = stored_puzzle(reader, question, depth) if reader else None
        if depth.one:
            return limited(_solve_one(question) if stored is None else stored, self._depth.limit)
        if stored is not None:
            return stored
        from s24db.solving.all_trees import TreeSearch
        from s24db.solving.solver import solve_search

        hand, target, variant = question
        if not self._search or (self._search.hand, self._search.variant) != (hand, variant):
            self._search = TreeSearch(hand, variant)  # It serves all the hand's targets.
        self._search.forget_trees()
        return solve_search(self._search, target, self._depth.dedupe, self._depth.limit)


def _solve_one(question: Question) -> Puzzle:
    from s24db.solving.one_solution import one_solution

    tree = one_solution(question)
    return puzzle_from(question, "solver", [write(tree)] if tree else [])
