"""What the text of `lookup` adds for a hand that has no solution."""

from collections.abc import Iterator

from s24db.commands.lookup.near_misses import near_miss, rescue
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.game.trees import Tree, step_text, steps, with_school_signs, write
from s24db.game.variants import variant_named


def rescue_lines(puzzle: Puzzle, shows_solutions: bool, shows_steps: bool) -> Iterator[str]:
    """A looser rule that would solve it, and the nearest number that the hand makes."""
    question = Question(puzzle.cards, puzzle.target, variant_named(puzzle.variant))

    def solution_lines(solution: Tree, target: int) -> Iterator[str]:
        if shows_solutions:
            yield f"{write(solution)} = {target}"
            for step in steps(solution) if shows_steps else ():
                yield f"    {with_school_signs(step_text(step))}"

    if found := rescue(question):
        yield f"With {found.need} it has one, as --variant {found.variant.name} allows."
        yield from solution_lines(found.solution, puzzle.target)
    if puzzle.nearest is None and (miss := near_miss(question)):
        nearest, solution = miss
        yield f"As the rules stand, the nearest number is {nearest}."
        yield from solution_lines(solution, nearest)
