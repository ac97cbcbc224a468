"""Solves stored hands again with the plain solver, and compares."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from s24db.game.cards import WholeHand, hand_text
from s24db.game.decks import STANDARD_DECK
from s24db.game.forms import form_of
from s24db.game.numerals import solution_tree
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Game, Question
from s24db.game.scales import SKILLS
from s24db.game.variants import variant_named
from s24db.judge.verdict import judge_answer
from s24db.solving.all_trees import TreeSearch
from s24db.solving.cores import core
from s24db.solving.solver import solve_search
from s24db.store.reader import Reader

FEW_TARGETS = 4  # Up to here, working back from each is quicker than tabulating the hand.
MOST_PROBLEMS = 20  # Keeps a task's result small.
_ROWS = """
    SELECT p.target, solution_count, skill, difficulty_tenths, rank, expression
    FROM stored_hand h CROSS JOIN stored_puzzle p ON p.hand_id = h.id
    LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
    WHERE variant = ? AND cards = ? AND p.target BETWEEN ? AND ? ORDER BY p.target, rank
"""


class CheckTask(NamedTuple):
    path: Path
    game: Game
    hands: list[WholeHand]
    same_model: bool
    share_solved: float = 1  # Of hands with one solution.
    most_targets: int | None = None  # For each hand; a sample takes a random few.

    def sample(self, targets: list[int]) -> list[int]:
        most = self.most_targets
        return Random().sample(targets, most) if most and len(targets) > most else targets


class Compared(NamedTuple):
    hands: int
    hands_solved: int
    puzzles_solved: int
    expressions_judged: int
    problems: list[str]


def puzzle_name(variant: str, cards: str, target: int) -> str:
    return f"{variant}, cards {cards}, target {target}"


def is_solution(text: str, question: Question) -> bool:
    """Whether a stored expression is correct, and is written as a build writes it."""
    verdict = judge_answer(question, text, STANDARD_DECK)
    if not verdict.correct or not verdict.expression:
        return False
    # With a 6 and a -6, one text may have two right readings.
    return text == verdict.expression or min(question.hand) < 0


def solve_again(task: CheckTask) -> Compared:
    """How many puzzles were compared, and the differences."""
    compared, problems = 0, []
    bounds = task.game.targets.bounds
    with closing(Reader(task.path)) as reader:
        for hand in task.hands:
            rows = reader.query(_ROWS, (task.game.variant.name, hand_text(hand), *bounds))
            stored = {key: list(group) for key, group in groupby(rows, key=lambda row: row[0])}
            for puzzle in _puzzles(task, hand, set(stored)):
                compared += puzzle.solvable
                if fault := _difference(puzzle, stored.get(puzzle.target, []), task.same_model):
                    name = puzzle_name(puzzle.variant, hand_text(hand), puzzle.target)
                    problems.append(f"{name}: {fault}")
    return Compared(len(task.hands), len(task.hands), compared, 0, problems[:MOST_PROBLEMS])


def _puzzles(task: CheckTask, hand: WholeHand, stored: set[int]) -> Iterator[Puzzle]:
    search, built = TreeSearch(hand, task.game.variant), task.game.targets
    targets = built if built.size <= FEW_TARGETS else stored.union(search.whole_values())
    sample = task.sample(sorted(filter(built.__contains__, targets)))
    return (solve_search(search, target) for target in sample)


def _difference(puzzle: Puzzle, rows: list[Any], same_model: bool) -> str | None:
    if puzzle.skill is None:
        return "stored, but it has no solution" if rows else None
    if not rows:
        return "missing, but it is solvable"
    _, count, skill, tenths, _, _ = rows[0]
    solutions = {rank: expression for *_, rank, expression in rows if rank is not None}
    ranks, expressions = tuple(solutions), tuple(solutions.values())
    expected = tuple(solution.expression for solution in puzzle.solutions)
    if len(ranks) != len(expected):
        return f"stored solutions: {len(ranks)}, but it has {len(expected)}"
    if count != len(expected) or ranks != tuple(range(1, count + 1)):
        return "its solution count or ranks are wrong"
    if skill != SKILLS.index(puzzle.skill):
        return f"its skill should be {puzzle.skill}"
    if not same_model:
        return _class_difference(puzzle, expressions, expected)
    for found, wanted in zip(expressions, expected, strict=True):
        if found != wanted:
            return f"{found!r} is stored in place of {wanted!r}"
    if type(tenths) is not int or tenths / 10 != puzzle.difficulty:
        return f"its difficulty should be {puzzle.difficulty}"
    return None


def _class_difference(
    puzzle: Puzzle, expressions: tuple[str, ...], expected: tuple[str, ...]
) -> str | None:
    """Another model may choose other members and another order, but not other classes."""
    question = Question(puzzle.cards, puzzle.target, variant_named(puzzle.variant))
    for text in expressions:
        if not is_solution(text, question):
            return f"{text!r} is not a solution"
    found, wanted = (
        {core(form_of(solution_tree(text, puzzle.cards))) for text in each}
        for each in (expressions, expected)
    )
    return None if found == wanted else "its solutions are not one of each class"
