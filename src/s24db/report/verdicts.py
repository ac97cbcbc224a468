"""Verdicts and positions as text for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from s24db.files.records import Record
from s24db.game.variants import STANDARD
from s24db.report.text import counted
from s24db.report.views import Share

if TYPE_CHECKING:
    from s24db.answers.judge import Verdict
    from s24db.solving.moves import Moves

MOST_GOOD_MOVES, MOST_LOSING_MOVES = 12, 4


def verdict_lines(verdict: "Verdict") -> Iterator[str]:
    judgement = "Correct" if verdict.correct else f"Wrong ({verdict.reason})"
    read_as = f" Read as {verdict.expression}" if verdict.expression else ""
    yield f"{judgement}: {verdict.message}.{read_as}"
    steps = verdict.steps or ()
    width = max((len(step.step) for step in steps), default=0)
    lost = next((step for step in steps if step.solvable is False), None)
    for step in steps:
        remark = f"  <- from here, {verdict.target} cannot be made" if step is lost else ""
        yield f"    {step.step:<{width}}  leaves {' '.join(step.numbers)}{remark}"
    if verdict.solution_rank:
        yield f"This is solution {verdict.solution_rank} of {verdict.solution_count}."
    elif verdict.solution_count is not None and not verdict.correct:
        yield f"The puzzle has {counted(verdict.solution_count, 'solution')}."


def summary_lines(summary: Record) -> Iterator[str]:
    answers = Share(summary["correct"], summary["answers"])
    hands = Share(summary["hands_solved"], summary["hands"])
    yield f"Correct answers: {answers} ({answers.percent_text()})"
    yield f"Hands with at least one correct answer: {hands} ({hands.percent_text()})"
    for reason, count in summary["reasons"].items():
        yield f"  {reason}: {count:,}"
    for name, group in sorted(summary["groups"].items()):
        share = Share(group["correct"], group["answers"])
        yield f"{label(name) or '(blank)'}: {share} ({share.percent_text()})"


def label(value: object) -> str:
    """A user's value as a short name on one line, with no control characters."""
    return "".join(filter(str.isprintable, " ".join(str(value)[:60].split())))


def moves_lines(position: "Moves") -> Iterator[str]:
    """The good moves, and a taste of the others."""
    good = [move for move in position.moves if move.solvable]
    losing = [move.step for move in position.moves if not move.solvable]
    rule = "" if position.variant == STANDARD.name else f" ({position.variant})"
    title = f"{' '.join(position.numbers)} for {position.target}{rule}"
    if not good:
        yield f"{title}: {'made' if position.solvable else 'cannot be made'}"
        return
    yield f"{title}: {counted(len(good), 'good move')} of {len(position.moves)}"
    width = max(len(move.step) for move in good[:MOST_GOOD_MOVES])
    for move in good[:MOST_GOOD_MOVES]:
        yield f"{move.step:<{width}}  leaves {' '.join(move.numbers)}"
    if len(good) > MOST_GOOD_MOVES:
        yield f"... and {len(good) - MOST_GOOD_MOVES} more"
    if losing:
        more = (
            f" and {len(losing) - MOST_LOSING_MOVES} more"
            if len(losing) > MOST_LOSING_MOVES
            else ""
        )
        yield f"Losing: {', '.join(losing[:MOST_LOSING_MOVES])}{more}"
