"""A solved puzzle, as the database and the solver both return it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from s24db.game.cards import Hand, cards_in_json, hand_text, is_natural
from s24db.game.decks import STANDARD_DECK, USUAL, USUAL_TARGET
from s24db.game.operators import BOUND
from s24db.game.questions import Question
from s24db.game.scales import SKILLS, Dedupe, Grade, Skill, grade_of
from s24db.game.trees import Tree, first_step, step_text, steps, without_grouping
from s24db.game.variants import STANDARD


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
    Column("estimated", bool, in_csv=False),
    Column("solution_count", int),
    Column("solutions", [{"expression": str, "sequence": str}]),
    Column("bound", int, in_csv=False, is_optional=True),
    Column("nearest", None, is_optional=True),
    Column("split", str, is_optional=True),
    Column("sheet", int, is_optional=True),
)
SEPARATOR = " | "  # Between a puzzle's solutions, where they share a cell.


@dataclass(frozen=True, slots=True)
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
        return [step_text(step) for step in steps(self._tree())]

    def _tree(self) -> Tree:
        from s24db.game.numerals import solution_tree  # Most lookups never need the parser.

        return solution_tree(self.expression, self.hand)


@dataclass(frozen=True, slots=True, kw_only=True)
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
            elif kind is None and value is not None:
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
    unusual_hand = None if is_natural(hand) else hand
    solutions = [
        Solution(text, without_grouping(text) if variant.left_to_right else None, unusual_hand)
        for text in expressions
    ]
    difficulty = None if tenths is None else tenths / 10
    solvable = bool(count or solutions)
    return Puzzle(
        cards=hand,
        target=target,
        variant=variant.name,
        dedupe=dedupe,
        source=source,
        solvable=solvable,
        skill=None if skill is None else SKILLS[skill],
        difficulty=difficulty,
        grade=None if difficulty is None else grade_of(difficulty),
        estimated=None
        if difficulty is None
        else not is_classic(hand, len(hand), target, variant.name),
        bound=BOUND if variant.extras and not solvable else None,
        solution_count=count,
        solutions=tuple(solutions),
    )


def is_classic(cards: Hand, hand_size: int, target: int, variant: str) -> bool:
    """Whether hands of these cards are of the one game that was compared with players' times."""
    is_usual = (hand_size, target, variant) == (USUAL.hand_size, USUAL_TARGET, STANDARD.name)
    return is_usual and STANDARD_DECK.has(cards)


def limited(puzzle: Puzzle, limit: int | None) -> Puzzle:
    """The puzzle with at most so many of its solutions."""
    if limit is None or len(puzzle.solutions) <= limit:
        return puzzle
    return replace(puzzle, solutions=puzzle.solutions[:limit])


def title(numbers: str, target: int, variant: str) -> str:
    """`3 3 8 8 for 24`, and the variant unless it is the standard one."""
    rule = "" if variant == STANDARD.name else f" ({variant})"
    return f"{numbers} for {target}{rule}"
