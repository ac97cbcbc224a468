"""Answers questions about one hand: from the file if it has them, else on the spot."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from s24db.errors import InputError
from s24db.game.cards import Hand, HandLike
from s24db.game.puzzle import Puzzle, limited, puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.game.targets import Targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.notes import listening, note
from s24db.queries.stored import solvable_puzzles, stored_puzzle
from s24db.request import Request

if TYPE_CHECKING:
    from s24db.solving.all_trees import TreeSearch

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
        self._search: TreeSearch | None = None

    def answer(self, cards: HandLike) -> Puzzle | list[Puzzle]:
        """What `solve` and `Database.lookup` return."""
        if self.request.lists_targets:
            with listening():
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
            note("--targets serves every row, so the rows' own targets are not read.")
        (hand, rules), targets = self.request.hand(cards, variant), self.request.targets
        self.request.note_defaults(rules, len(hand), None, variant)
        if rules.extras:
            return self._solvable_with_extras(hand, rules)
        # The full search sees at once that a target cannot be made, so few need no sifting.
        is_few = targets.size <= MOST_TRIED_IN_TURN and not self._depth.one
        tried = targets if is_few else worth_trying(hand, targets, rules)
        puzzles = (self._found(Question(hand, target, rules)) for target in tried)
        return (puzzle for puzzle in puzzles if puzzle.solvable)

    def _solvable_with_extras(self, hand: Hand, variant: Variant) -> Iterator[Puzzle]:
        """A search serves many of the targets that the file lacks."""
        from heapq import merge

        _, deck, reader, _ = file = self.request.file
        targets = self.request.targets
        stored: Iterable[Puzzle] = ()
        if reader and deck.has(hand):
            built = targets & file.built(Game(deck, variant, len(hand), targets, one=True))
            stored = solvable_puzzles(reader, hand, built, variant, one=True)
            targets -= built
        variant.check_hand_size(len(hand))
        solved = self._solved_with_extras(hand, targets, variant)
        return map(self._with_one, merge(stored, solved, key=lambda puzzle: puzzle.target))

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
                yield from (replace(each, _withheld=True) for each in puzzles)
                continue
            for target, tree in one_solution_each(hand, some, variant).items():
                yield puzzle_from(Question(hand, target, variant), "solver", [write(tree)])

    def _with_one(self, puzzle: Puzzle) -> Puzzle:
        if self._depth.dedupe != "distinct":
            given = "no" if self._depth.limit == 0 else "a single"
            note(f"--dedupe has no effect, as {given} solution is given.")
        return limited(puzzle, self._depth.limit)

    def with_nearest(self, puzzle: Puzzle, question: Question) -> Puzzle:
        if puzzle.solvable:
            return puzzle
        from s24db.solving.one_solution import nearest_target

        if (target := nearest_target(question)) is None:
            return puzzle
        other = question._replace(target=target)
        try:
            return replace(puzzle, nearest=self._found(other))
        except InputError:  # Too many trees to list.
            return replace(puzzle, nearest=_solve_one(other))

    def _found(self, question: Question) -> Puzzle:
        reader = self.request.file.reader
        depth = Depth(one=True) if self._depth.one or question.variant.extras else self._depth
        stored = reader and stored_puzzle(reader, question, depth)
        if depth.one:
            return self._with_one(stored or _solve_one(question))
        if stored:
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
