"""What the text of `lookup` adds for a hand without a solution, and for a list of targets."""

from collections.abc import Iterable, Iterator

from s24db.game.cards import Hand, hand_text
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.game.targets import ALL_TARGETS, MAX_TARGET, Targets
from s24db.game.trees import Tree, step_text, steps, with_school_signs, write
from s24db.game.variants import variant_named
from s24db.output.text import puzzle_lines
from s24db.puzzles.finder import TargetsMade
from s24db.support.phrases import counted

MOST_GAPS = 250  # Runs of targets. The 900 of Countdown seldom have more.


def rescue_lines(puzzle: Puzzle, shows_solutions: bool, shows_steps: bool) -> Iterator[str]:
    """A looser rule that would solve it, and the nearest number that the hand makes."""
    # A stored solution needs no search, and start-up is most of a lookup's time.
    from s24db.commands.lookup.near_misses import near_miss, rescue

    question = Question(puzzle.cards, puzzle.target, variant_named(puzzle.variant))

    def solution_lines(solution: Tree, target: int) -> Iterator[str]:
        if shows_solutions:
            yield f"{write(solution)} = {target}"
            for step in steps(solution) if shows_steps else ():
                yield f"    {with_school_signs(step_text(step))}"

    if found := rescue(question):
        need, looser, solution = found
        yield f"With {need} it has one, as --variant {looser.name} allows."
        yield from solution_lines(solution, puzzle.target)
    if puzzle.nearest is None and (miss := near_miss(question)):
        nearest, solution = miss
        yield f"As the rules stand, the nearest number is {nearest}."
        yield from solution_lines(solution, nearest)


def targets_lines(
    steps: bool, hint: bool, only_count: bool, hands: Iterable[TargetsMade]
) -> Iterator[str]:
    """Each puzzle as it is found, and then a line on the targets that its hand does not make."""
    for made in hands:
        (hand, targets, _), spans = made.survey, []
        for puzzle in made:
            spans.append((puzzle.target, puzzle.target))
            if not only_count:
                yield from puzzle_lines(puzzle, steps, hint)
        yield _made_line(hand, len(spans), targets - Targets(spans), targets)


def _made_line(hand: Hand, count: int, missed: Targets, asked: Targets) -> str:
    is_all = asked == ALL_TARGETS
    of_all = counted(count, "target") if is_all else f"{count:,} of {counted(asked.size, 'target')}"
    missed &= (of_note := asked.with_gaps_of_note)
    gaps = str(Targets(missed.spans[:MOST_GAPS])).replace(f"-{MAX_TARGET}", " and up")
    more = ", and more" if len(missed.spans) > MOST_GAPS else ""
    lead = "It" if of_note is asked else "Of those from 1, it"
    misses = f" {lead} does not make {gaps.replace(',', ', ')}{more}." if missed else ""
    return f"{hand_text(hand)} makes {of_all}.{misses}"
