"""Verdicts as text for a terminal, and as records."""

from collections.abc import Iterator

from s24db.files.records import Record
from s24db.game.cards import hand_text
from s24db.judge.checking import Verdict
from s24db.phrases import counted
from s24db.report.views import Share


def verdict_lines(verdict: Verdict) -> Iterator[str]:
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


def marks_lines(summary: Record) -> Iterator[str]:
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


def verdict_record(verdict: Verdict, format: str) -> Record:
    record = verdict.to_dict()
    return record | {"cards": hand_text(verdict.cards)} if format == "csv" else record
