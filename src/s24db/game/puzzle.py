"""A solved puzzle, as the database and the solver both return it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from s24db.game.cards import Hand, cards_in_json, is_natural
from s24db.game.questions import Question
from s24db.game.scales import SKILLS, Dedupe, Grade, Skill, grade_of
from s24db.game.trees import Tree, first_step, step_text, steps, without_grouping


class Column(NamedTuple):
    """An attribute of a puzzle, in every format."""

    name: str
    kind: object  # A type; a list of one kind; a dict of kinds; or None for another puzzle.
    in_csv: bool = True
    is_optional: bool = False  # Then it is written only where it is set.


COLUMNS = (
    Column("cards", [int]),
    Column("target", int),
    Column("variant", str),
    Column("dedupe", str, in_csv=False),
    Column("source", str, in_csv=False),
    Column("solvable", bool),
    Column("skill", str),
    Column("difficulty", float),
    Column("grade", str),
    Column("solution_count", int),
    Column("solutions", [{"expression": str, "sequence": str}]),
    Column("nearest", None, is_optional=True),
    Column("split", str, is_optional=True),
    Column("sheet", int, is_optional=True),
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
    dedupe: Dedupe
    source: str
    skill: Skill | None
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
    def grade(self) -> Grade | None:
        return None if self.difficulty is None else grade_of(self.difficulty)

    @property
    def hint(self) -> str | None:
        """A first step of the easiest solution."""
        step = first_step(self.solutions[0]._tree()) if self.solutions else None
        return step_text(step) if step else None

    def to_dict(
        self, *, steps: bool = False, hint: bool = False, nearest: bool = False
    ) -> dict[str, Any]:
        """The object that `s24db lookup --format json` prints."""
        record: dict[str, Any] = {}
        for name, kind, _, is_optional in COLUMNS:
            value = getattr(self, name)
            if name == "solutions":
                if hint:
                    name, value = "hint", self.hint
                else:
                    value = [_solution_record(each, steps) for each in value]
            elif name == "cards":
                value = cards_in_json(value)
            elif kind is None and value:
                value = value.to_dict(steps=steps, hint=hint)
            if not is_optional or value is not None or (kind is None and nearest):
                record[name] = value
        return record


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
    dedupe: Dedupe = "distinct",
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
