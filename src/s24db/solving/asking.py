"""The questions that `lookup` answers about one hand, on the spot or with a file's help."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, overload

from s24db.errors import InputError
from s24db.game.cards import Hand, HandLike
from s24db.game.decks import read_deck
from s24db.game.puzzle import Puzzle, check_limit, with_one_solution
from s24db.game.scales import DEDUPE_LEVELS, check_choice
from s24db.game.targets import TargetsLike, one_or_many, read_targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.solving.reach import nearest_target, one_tree, worth_trying

if TYPE_CHECKING:
    from s24db.solving.search import Search

Stored = Callable[[int], Puzzle | None]
"""The puzzle for a target, if a file has it."""


def solve_one(hand: Hand, target: int, variant: Variant) -> Puzzle:
    tree = one_tree(hand, target, variant)
    return with_one_solution(hand, target, variant, write(tree) if tree else None, "solver")


class Asking:
    """One hand, with the wishes that hold for each of its targets."""

    def __init__(
        self,
        hand: Hand,
        variant: Variant,
        dedupe: str,
        limit: int | None,
        one: bool,
        stored: Stored = lambda _: None,
    ) -> None:
        check_choice("level of sameness", dedupe, DEDUPE_LEVELS)
        check_limit(limit)
        self._hand, self._variant, self._stored = hand, variant, stored
        self._dedupe, self._limit, self._one = dedupe, limit, one
        self._search: Search | None = None

    def answer(
        self, target: int, targets: TargetsLike | None, nearest: bool
    ) -> Puzzle | list[Puzzle]:
        if targets is not None:
            if nearest:
                raise InputError("--nearest is for one target, so it cannot go with --targets")
            tried = worth_trying(self._hand, read_targets(targets), self._variant)
            return [puzzle for puzzle in map(self._puzzle, tried) if puzzle.solvable]
        puzzle = self._puzzle(target)
        if not nearest or puzzle.solvable:
            return puzzle
        other = nearest_target(self._hand, target, self._variant)
        if other is None:
            return puzzle
        try:
            return replace(puzzle, nearest=self._puzzle(other))
        except InputError:  # Too many trees to list.
            return replace(puzzle, nearest=solve_one(self._hand, other, self._variant))

    def _puzzle(self, target: int) -> Puzzle:
        if found := self._stored(target):
            return found
        if self._one:
            return solve_one(self._hand, target, self._variant)
        from s24db.solving.search import Search  # One solution needs neither.
        from s24db.solving.solver import solve_search

        self._search = self._search or Search(self._hand, self._variant)
        return solve_search(self._search, target, self._dedupe, self._limit)


@overload
def solve(
    cards: HandLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
) -> Puzzle: ...


@overload
def solve(
    cards: HandLike,
    *,
    targets: TargetsLike,
    variant: str | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
) -> list[Puzzle]: ...


def solve(
    cards: HandLike,
    target: int | None = None,
    variant: str | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
) -> Puzzle | list[Puzzle]:
    """Solve a hand on the spot. With `targets`, a list of the puzzles that are solvable."""
    one_or_many(target, targets)
    hand, target, rules = read_deck(deck).puzzle(cards, target if targets is None else 0, variant)
    return Asking(hand, rules, dedupe, limit, one).answer(target, targets, nearest)
