"""A solved puzzle, as the database and the solver both return it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from s24db.game.cards import Hand, cards_in_json, is_natural
from s24db.game.questions import Question
from s24db.game.scales import SKILLS, grade_of
from s24db.game.trees import Tree, first_step, step_text, steps, without_grouping

PUZZLE_KEYS = (
    *("cards", "target", "variant", "dedupe", "source"),
    *("solvable", "skill", "difficulty", "grade", "solution_count"),
)
SEPARATOR = " | "  # Between a puzzle's solutions, where they share a cell.


@dataclass(frozen=True)
class Solution:
    """One solution: `expression` in ordinary notation and, if played left to right, `sequence`."""

    expression: str
    sequence: str | None = None
    # Set for a hand that is not natural, as only that tells whether (1/2) is a card or a step.
    _hand: ClassVar[Hand] = (0,)

    @property
    def steps(self) -> list[str]:
        """The working, one line a step."""
        return [step_text(step) for step in steps(self._tree())]

    def _tree(self) -> Tree:
        from s24db.game.numerals import solution_tree  # Most lookups never need the parser.

        return solution_tree(self.expression, self._hand)


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """A hand, a target and a variant, with the solutions easiest first."""

    cards: Hand
    target: int
    variant: str
    dedupe: str
    source: str
    skill: str | None
    difficulty: float | None
    solution_count: int | None  # None, like skill and difficulty, where one solution was asked for.
    solutions: tuple[Solution, ...]
    nearest: "Puzzle | None" = None
    split: str | None = None
    sheet: int | None = None
    _withheld: bool = field(default=False, repr=False)  # A limit of 0 took its one solution.
    _deck: str | None = field(default=None, repr=False, compare=False)  # The one that dealt it.

    @property
    def solvable(self) -> bool:
        return bool(self.solution_count or self.solutions or self._withheld)

    @property
    def grade(self) -> str | None:
        return None if self.difficulty is None else grade_of(self.difficulty)

    @property
    def hint(self) -> str | None:
        """A first step of the easiest solution."""
        step = first_step(self.solutions[0]._tree()) if self.solutions else None
        return step_text(step) if step else None

    @property
    def labels(self) -> dict[str, Any]:
        """Those of `split` and `sheet` that are set."""
        labels = {"split": self.split, "sheet": self.sheet}
        return {name: value for name, value in labels.items() if value is not None}

    def to_dict(
        self, *, steps: bool = False, hint: bool = False, nearest: bool = False
    ) -> dict[str, Any]:
        """The object that `s24db lookup --format json` prints."""
        record = {key: getattr(self, key) for key in PUZZLE_KEYS} | {
            "cards": cards_in_json(self.cards)
        }
        if hint:
            record["hint"] = self.hint
        else:
            record["solutions"] = [_solution_record(each, steps) for each in self.solutions]
        if nearest or self.nearest:
            record["nearest"] = self.nearest and self.nearest.to_dict(steps=steps, hint=hint)
        return record | self.labels


def _solution_record(solution: Solution, with_steps: bool) -> dict[str, Any]:
    record: dict[str, Any] = {"expression": solution.expression}
    if solution.sequence is not None:
        record["sequence"] = solution.sequence
    if with_steps:
        record["steps"] = solution.steps
    return record


def puzzle_from(
    question: Question,
    source: str,
    expressions: Iterable[str] = (),
    count: int | None = None,
    skill: int | None = None,
    tenths: int | None = None,
    dedupe: str = "distinct",
) -> Puzzle:
    """The answer to a question. Without `count`, only one solution was looked for."""
    hand, target, variant = question
    if variant.left_to_right:
        solutions = [Solution(text, without_grouping(text)) for text in expressions]
    else:
        solutions = list(map(Solution, expressions))
    for solution in () if is_natural(hand) else solutions:
        object.__setattr__(solution, "_hand", hand)
    return Puzzle(
        cards=hand,
        target=target,
        variant=variant.name,
        dedupe=dedupe,
        source=source,
        skill=None if skill is None else SKILLS[skill],
        difficulty=None if tenths is None else tenths / 10,
        solution_count=count,
        solutions=tuple(solutions),
    )


def limited(puzzle: Puzzle, limit: int | None) -> Puzzle:
    """With at most so many solutions. It is solvable all the same."""
    if limit is None or len(puzzle.solutions) <= limit:
        return puzzle
    is_emptied = puzzle.solution_count is None
    return replace(puzzle, solutions=puzzle.solutions[:limit], _withheld=is_emptied)
