"""Puzzles and positions as text for a terminal."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from s24db.game.cards import Hand, hand_text
from s24db.game.puzzle import Puzzle, Solution
from s24db.game.targets import ALL_TARGETS, MAX_TARGET, Targets
from s24db.game.trees import with_school_signs
from s24db.game.variants import Variant, variant_named
from s24db.support.phrases import counted, some_of

if TYPE_CHECKING:
    from s24db.puzzles.finder import TargetsMade
    from s24db.solving.moves import Moves

MOST_GAPS = 250  # Runs of targets. The 900 of Countdown seldom have more.
MOST_GOOD_MOVES, MOST_LOSING_MOVES = 12, 4


def within_bound(variant: Variant) -> str:
    """What "no solution" means where extras could make numbers grow without end."""
    return " with numbers up to 10^18" if variant.extras else ""


def rating(puzzle: Puzzle) -> str:
    estimate = ", an estimate" if puzzle.estimated else ""
    graded = f"{puzzle.grade} ({puzzle.difficulty}{estimate}), " if puzzle.grade else ""
    return f"{graded}needs {puzzle.skill}"


def _step_lines(solution: Solution) -> Iterator[str]:
    return (f"    {with_school_signs(step)}" for step in solution.steps)


def puzzle_lines(puzzle: Puzzle, steps: bool = False, hint: bool = False) -> Iterator[str]:
    """A heading, then the hint or one solution a line."""
    title = str(puzzle)
    split = f" [{puzzle.split}]" if puzzle.split else ""
    if not puzzle.solvable:
        yield f"{title}: no solution{within_bound(variant_named(puzzle.variant))}{split}"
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
            yield from _step_lines(solution)
    if left_out := (puzzle.solution_count or 1) - len(puzzle.solutions):
        yield f"... and {left_out:,} more"


def targets_lines(made: "TargetsMade", steps: bool, hint: bool, only_count: bool) -> Iterator[str]:
    """Each puzzle as it is found, and then a line on the targets that the hand does not make."""
    spans = []
    for puzzle in made:
        spans.append((puzzle.target, puzzle.target))
        if not only_count:
            yield from puzzle_lines(puzzle, steps, hint)
    yield _made_line(made.hand, len(spans), made.targets - Targets(spans), made.targets)


def _made_line(hand: Hand, count: int, missed: Targets, asked: Targets) -> str:
    is_all = asked == ALL_TARGETS
    of_all = counted(count, "target") if is_all else f"{count:,} of {counted(asked.size, 'target')}"
    missed &= (of_note := asked.with_gaps_of_note)
    gaps = str(Targets(missed.spans[:MOST_GAPS])).replace(f"-{MAX_TARGET}", " and up")
    more = ", and more" if len(missed.spans) > MOST_GAPS else ""
    lead = "It" if of_note is asked else "Of those from 1, it"
    misses = f" {lead} does not make {gaps.replace(',', ', ')}{more}." if missed else ""
    return f"{hand_text(hand)} makes {of_all}.{misses}"


def deal_lines(puzzles: list[Puzzle], answers: bool, steps: bool) -> Iterator[str]:
    """Numbered puzzles, sheet by sheet. The skill is left out, because it would be a hint."""
    for sheet, group in groupby(puzzles, lambda puzzle: puzzle.sheet):
        its_puzzles = list(group)
        titles = list(map(str, its_puzzles))
        digits, width = len(str(len(titles))), max(map(len, titles))
        if sheet:
            yield f"Sheet {sheet}"
        for number, (title, puzzle) in enumerate(zip(titles, its_puzzles, strict=True), 1):
            cells = [
                f"{number:>{digits}}. {title:<{width}}",
                puzzle.grade and f"{puzzle.grade:<6}",
                "(an estimate)" if puzzle.estimated else None,
                puzzle.split and f"[{puzzle.split}]",
                puzzle.solutions[0].expression if answers or steps else None,
            ]
            yield "  ".join(filter(None, cells)).rstrip()
            if steps:
                yield from _step_lines(puzzle.solutions[0])


def moves_lines(position: "Moves") -> Iterator[str]:
    """The good moves, and a taste of the others."""
    good = [move for move in position.moves if move.solvable]
    losing = [with_school_signs(move.step) for move in position.moves if not move.solvable]
    title = str(position)
    if not good:
        yield f"{title}: {'made' if position.solvable else 'cannot be made'}"
        return
    yield f"{title}: {counted(len(good), 'good move')} of {len(position.moves)}"
    width = max(len(move.step) for move in good[:MOST_GOOD_MOVES])
    for move in good[:MOST_GOOD_MOVES]:
        yield f"{with_school_signs(move.step):<{width}}  leaves {' '.join(move.numbers)}"
    if len(good) > MOST_GOOD_MOVES:
        yield f"... and {len(good) - MOST_GOOD_MOVES} more"
    if losing:
        yield f"Losing: {some_of(losing, MOST_LOSING_MOVES)}"
