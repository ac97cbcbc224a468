"""Puzzles as text for a terminal."""

from collections.abc import Iterator

from s24db.game.puzzle import Puzzle, Solution
from s24db.game.trees import with_school_signs
from s24db.game.variants import variant_named
from s24db.support.phrases import counted


def rating(puzzle: Puzzle) -> str:
    estimate = ", an estimate" if puzzle.estimated else ""
    graded = f"{puzzle.grade} ({puzzle.difficulty}{estimate}), " if puzzle.grade else ""
    return f"{graded}needs {puzzle.skill}"


def step_lines(solution: Solution) -> Iterator[str]:
    return (f"    {with_school_signs(step)}" for step in solution.steps)


def puzzle_lines(puzzle: Puzzle, steps: bool = False, hint: bool = False) -> Iterator[str]:
    """A heading, then the hint or one solution a line."""
    title = str(puzzle)
    split = f" [{puzzle.split}]" if puzzle.split else ""
    if not puzzle.solvable:
        yield f"{title}: no solution{variant_named(puzzle.variant).within_bound}{split}"
        if puzzle.nearest:
            heading, *rest = puzzle_lines(puzzle.nearest, steps, hint)
            away = abs(puzzle.nearest.target - puzzle.target)
            yield from (f"Nearest, {away:,} away: {heading}", *rest)
        return
    if puzzle.solution_count is None:
        yield f"{title}: solvable{split}"
    else:
        yield f"{title}: {counted(puzzle.solution_count, 'solution')}, {rating(puzzle)}{split}"
    if hint:
        step = puzzle.hint
        yield f"Hint: start with {with_school_signs(step)}" if step else "Hint: one card is enough"
        return
    for solution in puzzle.solutions:
        sequence = f"   left to right: {solution.sequence}" if solution.sequence else ""
        yield solution.expression + sequence
        if steps:
            yield from step_lines(solution)
    if left_out := (puzzle.solution_count or 1) - len(puzzle.solutions):
        yield f"... and {left_out:,} more"
