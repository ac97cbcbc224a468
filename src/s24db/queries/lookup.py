"""Answers questions about one hand: from the file if it has them, else on the spot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from s24db.errors import InputError
from s24db.game.cards import HandLike
from s24db.game.puzzle import Puzzle, puzzle_from
from s24db.game.questions import Depth, Question
from s24db.game.trees import write
from s24db.game.variants import ANY_BRACKETS, STANDARD
from s24db.queries.stored import stored_puzzle
from s24db.request import Request

if TYPE_CHECKING:
    from s24db.solving.search import Search

# The searches are imported where they are used, because start-up is most of a lookup's time.


MOST_TRIED_IN_TURN = 1000


class LookupOptions(TypedDict, total=False):
    """For the signatures of `solve` and `Database.lookup`."""

    deck: str | None
    dedupe: str
    limit: int | None
    one: bool


class Lookup:
    def __init__(self, request: Request, depth: Depth, nearest: bool = False) -> None:
        if nearest and request.lists_targets:
            raise InputError("--nearest is for one target, so it cannot go with --targets")
        self.request, self._depth, self._nearest = request, depth, nearest
        self._search: Search | None = None

    def answer(self, cards: HandLike) -> Puzzle | list[Puzzle]:
        """What `solve` and `Database.lookup` return."""
        if self.request.lists_targets:
            return list(self.solvable(cards))
        return self.puzzle(self.request.question(cards))

    def puzzle(self, question: Question) -> Puzzle:
        puzzle = self._found(question)
        return self.with_nearest(puzzle, question) if self._nearest else puzzle

    def solvable(
        self, cards: HandLike, own_target: int | None = None, variant: str | None = None
    ) -> Iterator[Puzzle]:
        """The puzzle for each of the request's targets that the hand makes, as it is found."""
        from s24db.solving.reach import worth_trying

        if own_target is not None:
            self.request.say_once(
                "--targets serves every row, so the rows' own targets are not read."
            )
        (hand, rules), targets = self.request.hand(cards, variant), self.request.targets
        # The full search sees at once that a target cannot be made, so few need no sifting.
        is_few = targets.size <= MOST_TRIED_IN_TURN and not self._depth.one
        tried = targets if is_few else worth_trying(hand, targets, rules)
        puzzles = (self._found(Question(hand, target, rules)) for target in tried)
        return (puzzle for puzzle in puzzles if puzzle.solvable)

    def with_nearest(self, puzzle: Puzzle, question: Question) -> Puzzle:
        if puzzle.solvable:
            return puzzle
        from s24db.solving.reach import nearest_target

        if (target := nearest_target(*question)) is None:
            return puzzle
        other = question._replace(target=target)
        try:
            return replace(puzzle, nearest=self._found(other))
        except InputError:  # Too many trees to list.
            return replace(puzzle, nearest=_solve_one(other))

    def _found(self, question: Question) -> Puzzle:
        reader = self.request.file.reader
        stored = reader and stored_puzzle(reader, question, self._depth)
        if self._depth.one:
            puzzle = stored or _solve_one(question)
            is_withheld = self._depth.limit == 0 and puzzle.solvable
            return replace(puzzle, solutions=(), _withheld=True) if is_withheld else puzzle
        if stored:
            return stored
        from s24db.solving.search import Search
        from s24db.solving.solver import solve_search

        hand, target, variant = question
        if not self._search or (self._search.hand, self._search.variant) != (hand, variant):
            self._search = Search(hand, variant)  # It serves all the hand's targets.
        self._search.forget_trees()
        return solve_search(self._search, target, self._depth.dedupe, self._depth.limit)


def _solve_one(question: Question) -> Puzzle:
    from s24db.solving.reach import one_tree

    tree = one_tree(*question)
    return puzzle_from(question, "solver", [write(tree)] if tree else [])


def looser_rule(question: Question) -> str | None:
    """For a puzzle without a solution: what the standard rules allow that would solve it."""
    hand, target, variant = question
    if variant is STANDARD or not variant.uses_every_card:
        return None
    if not _solve_one(Question(STANDARD.key(hand), target, STANDARD)).solvable:
        return None
    if variant.least_step is not None:
        return "fractions" if target >= 0 else "negative numbers"
    freedoms = {"another order": variant.ordered, "any brackets": variant.shape is not ANY_BRACKETS}
    return " and ".join(name for name, is_new in freedoms.items() if is_new)
