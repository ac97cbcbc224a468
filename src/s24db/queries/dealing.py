"""The filters that `deal` and `export` share, and dealing itself."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import starmap
from random import Random

from s24db.errors import InputError
from s24db.game.cards import Hand
from s24db.game.notation import parse
from s24db.game.puzzle import Puzzle
from s24db.game.scales import GRADES, SKILLS, check_choice
from s24db.game.shuffling import shuffled_puzzles
from s24db.game.trees import evaluate, steps
from s24db.store.scope import Scope


@dataclass(frozen=True)
class Filter:
    """Solvable puzzles of exactly one grade, and of at most one skill. None allows any."""

    grade: str | None = None
    max_skill: str | None = None

    def __post_init__(self) -> None:
        if self.grade is not None:
            check_choice("grade", self.grade, GRADES)
        if self.max_skill is not None:
            check_choice("skill", self.max_skill, SKILLS)

    def accepts(self, puzzle: Puzzle) -> bool:
        if puzzle.skill is None or self.grade not in (None, puzzle.grade):
            return False
        return self.max_skill is None or SKILLS.index(puzzle.skill) <= SKILLS.index(self.max_skill)

    def may_deal(self, puzzle: Puzzle) -> bool:
        """A player who is held to a skill is also spared negative numbers."""
        if not self.accepts(puzzle):
            return False
        return self.max_skill is None or all(
            evaluate(step)[0] >= 0 for step in steps(parse(puzzle.solutions[0].expression))
        )


def deal(
    scope: Scope, solve: Callable[[Hand, int], Puzzle], wanted: Filter, n: int, seed: int | None
) -> list[Puzzle]:
    """The first `n` matching puzzles of the shuffled hands; no others need to be solved."""
    if type(n) is not int or n < 1:
        raise InputError(f"the number of puzzles must be a whole number from 1, not {n!r}")
    random = Random(None if seed is None else str(seed))  # As text, 1 and -1 differ.
    drawn = shuffled_puzzles(
        scope.deck, scope.hand_size, scope.variant.ordered, scope.targets, random
    )
    dealt = []
    for puzzle in filter(wanted.may_deal, starmap(solve, drawn)):
        dealt.append(puzzle)
        if len(dealt) == n:
            return dealt
    matching = "1 puzzle matches" if len(dealt) == 1 else f"{len(dealt)} puzzles match"
    raise InputError(f"only {matching}, not {n}; ask for fewer, or loosen the filters")
