"""A solved puzzle, as the database and the solver both return it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from s24db.game.cards import Hand, cards_in_json, hand_text, is_natural
from s24db.game.decks import DECKS
from s24db.game.operators import BOUND
from s24db.game.questions import EVERY_SOLUTION, Depth
from s24db.game.scales import SKILLS, Dedupe, Grade, Skill, grade_of
from s24db.game.trees import first_step, step_text, without_grouping
from s24db.game.variants import STANDARD, Variant

Facts = tuple[Sequence[str], int | None, int | None, int | None]
"""What the file or a search tells of a puzzle: expressions, their count, skill and difficulty.

The difficulty is in tenths. Where only one solution was looked for, all three numbers are None.
"""
NO_SOLUTIONS: Facts = (), 0, None, None
NO_ONE_SOLUTION: Facts = (), None, None, None
SEPARATOR = " | "  # Between a puzzle's solutions, where they share a cell.


# These two are not frozen, as that would double the time that it takes to make one.
@dataclass(unsafe_hash=True, slots=True)
class Solution:
    """One solution: `expression` in ordinary notation and, if played left to right, `sequence`.

    `hand` is set where a card is negative or a fraction, as only the hand tells whether `(1/2)` is
    a card or a step.
    """

    expression: str
    sequence: str | None = None
    hand: Hand | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.expression

    @property
    def steps(self) -> list[str]:
        """The working, one line a step."""
        from s24db.game.working import working_of  # Most lookups never need the parser.

        return [step.line for step in working_of(self.expression, self.hand)]


@dataclass(unsafe_hash=True, slots=True)
class Puzzle:
    """A hand, a target and a variant, with the solutions easiest first. It is true if solvable."""

    cards: Hand
    target: int
    variant: str
    dedupe: Dedupe
    source: str
    solvable: bool
    skill: Skill | None
    difficulty: float | None
    grade: Grade | None
    solution_count: int | None  # None, like skill and difficulty, where one solution was asked for.
    solutions: tuple[Solution, ...]
    estimated: bool | None = None  # Whether the grade is outside what the model was validated on.
    bound: int | None = None  # With extras and no solution: how large the numbers searched were.
    nearest: "Puzzle | None" = None
    split: str | None = None
    sheet: int | None = None
    deck: str | None = field(default=None, compare=False)  # The one that dealt it, if any did.

    def __bool__(self) -> bool:
        return self.solvable

    def __str__(self) -> str:
        return title(hand_text(self.cards), self.target, self.variant)

    @property
    def hint(self) -> str | None:
        """A first step of the easiest solution."""
        from s24db.game.numerals import solution_tree  # Most lookups never need the parser.

        for easiest in self.solutions[:1]:
            if step := first_step(solution_tree(easiest.expression, easiest.hand)):
                return step_text(step)
        return None

    def to_dict(
        self, *, steps: bool = False, hint: bool = False, nearest: bool = False
    ) -> dict[str, Any]:
        """The object that `s24db lookup --format json` prints."""
        record: dict[str, Any] = {
            "cards": cards_in_json(self.cards),
            "target": self.target,
            "variant": self.variant,
            "dedupe": self.dedupe,
            "source": self.source,
            "solvable": self.solvable,
            "skill": self.skill,
            "difficulty": self.difficulty,
            "grade": self.grade,
            "estimated": self.estimated,
            "solution_count": self.solution_count,
        }
        if hint:
            record["hint"] = self.hint
        else:
            solutions: list[dict[str, Any]] = []
            record["solutions"] = solutions
            for solution in self.solutions:
                entry: dict[str, Any] = {"expression": solution.expression}
                solutions.append(entry)
                if solution.sequence is not None:
                    entry["sequence"] = solution.sequence
                if steps:
                    entry["steps"] = solution.steps
        if self.bound is not None:
            record["bound"] = self.bound
        if self.nearest is not None:
            record["nearest"] = self.nearest.to_dict(steps=steps, hint=hint)
        elif nearest:
            record["nearest"] = None
        if self.split is not None:
            record["split"] = self.split
        if self.sheet is not None:
            record["sheet"] = self.sheet
        return record


def facts_of_one(expression: str) -> Facts:
    """Those of a solvable puzzle for which only one solution was looked for."""
    return [expression], None, None, None


def puzzle_from(
    question: tuple[Hand, int, Variant],
    source: str,
    facts: Facts,
    depth: Depth = EVERY_SOLUTION,
) -> Puzzle:
    """The answer to a question."""
    hand, target, variant = question
    expressions, count, skill, tenths = facts
    solvable = bool(count or expressions)
    difficulty = None if tenths is None else tenths / 10
    return Puzzle(
        hand,
        target,
        variant.name,
        depth.dedupe,
        source,
        solvable,
        None if skill is None else SKILLS[skill],
        difficulty,
        None if difficulty is None else grade_of(difficulty),
        count,
        _solutions(expressions[: depth.limit], hand, variant) if expressions else (),
        None if difficulty is None else not is_validated(hand, len(hand), target, variant.name),
        BOUND if variant.extras and not solvable else None,
    )


def _solutions(expressions: Sequence[str], hand: Hand, variant: Variant) -> tuple[Solution, ...]:
    unusual_hand = None if is_natural(hand) else hand
    sequences = map(without_grouping, expressions) if variant.left_to_right else repeat(None)
    return tuple(map(Solution, expressions, sequences, repeat(unusual_hand)))


def is_validated(cards: Hand, hand_size: int, target: int, variant: str) -> bool:
    """Whether hands of these cards are of a game whose grades were fitted to people's results."""
    deck = DECKS.get(variant)  # Each of those two games has a deck and a variant of its name.
    if deck is None or hand_size != deck.defaults.hand_size:
        return False
    return target in deck.defaults.targets and deck.has(cards)


def title(numbers: str, target: int, variant: str) -> str:
    """`3 3 8 8 for 24`, and the variant unless it is the standard one."""
    rule = "" if variant == STANDARD.name else f" ({variant})"
    return f"{numbers} for {target}{rule}"
