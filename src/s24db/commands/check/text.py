"""Verdicts as text for a terminal, and as records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from s24db.game.cards import hand_text
from s24db.game.scales import check_choice
from s24db.game.trees import with_school_signs
from s24db.judge.verdict import VERDICT_KEYS, Verdict
from s24db.output.files import output_format, text_output
from s24db.output.formats import Record
from s24db.output.percentages import Share
from s24db.output.printer import Printer
from s24db.reading.columns import OWNERS, column_key
from s24db.support.phrases import counted

FORMATS = ("text", "json", "jsonl", "csv")


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    steps = verdict.steps or ()
    if verdict.unfinished and steps[-1].solvable is not None:
        from_there = f"from {' '.join(steps[-1].numbers)}, {verdict.target}"
        if steps[-1].solvable:
            yield f"Good so far: {from_there} can still be made."
        else:
            yield f"The arithmetic is right, but {from_there} cannot be made."
    yield with_school_signs(str(verdict))
    width = max((len(step.step) for step in steps), default=0)
    lost = next((step for step in steps if step.solvable is False), None)
    for step in steps:
        remark = f"  <- from here, {verdict.target} cannot be made" if step is lost else ""
        line = with_school_signs(step.step)
        yield f"    {line:<{width}}  leaves {' '.join(step.numbers)}{remark}"
    if verdict.solution_rank:
        yield f"This is solution {verdict.solution_rank} of {verdict.solution_count}."
    elif verdict.solution_count is not None and not verdict.correct:
        yield f"The puzzle has {counted(verdict.solution_count, 'solution')}."


def marks_lines(summary: Record) -> Iterator[str]:
    yield f"Correct answers: {_share(summary, 'correct', 'answers')}"
    yield f"Hands with at least one correct answer: {_share(summary, 'hands_solved', 'hands')}"
    for reason, count in summary["reasons"].items():
        yield f"  {reason}: {count:,}"
    yield from mark_book_lines(each | {"group": name} for name, each in summary["groups"].items())


def mark_book_lines(marks: Iterable[Record]) -> Iterator[str]:
    for mark in marks:
        name = "All" if mark["group"] is None else label(mark["group"]) or "(blank)"
        line = f"{name}: {_share(mark, 'correct', 'answers')}"
        if mark["hands"] != mark["answers"]:
            line += f"; hands solved at least once: {_share(mark, 'hands_solved', 'hands')}"
        yield f"{line}; {counted(mark['errors'], 'bad row')}" if mark["errors"] else line


def _share(counts: Record, part: str, whole: str) -> str:
    share = Share(counts[part], counts[whole])
    return f"{share} ({share.percent_text()})"


def owner_of(row: Record) -> object:
    """Whose row it is, if a column is plainly a name."""
    own = {column_key(name): value for name, value in row.items() if type(value) in (str, int)}
    named = (
        own[key]
        for word in OWNERS
        for key in own
        if word == key or (word == "name" and key.endswith("name"))
    )
    return next(named, "")


def label(value: object) -> str:
    """A user's value as a short name on one line, with no control characters."""
    return "".join(filter(str.isprintable, " ".join(str(value)[:60].split())))


@contextmanager
def verdict_output(name: str | None, format: str | None) -> Iterator[Printer]:
    """A printer on the named file, or on standard output."""
    format = output_format(format, name, FORMATS, "text")
    check_choice("format", format, FORMATS)

    def records(verdict: Verdict) -> list[Record]:
        flat = {"cards": hand_text(verdict.cards)} if format == "csv" else {}
        return [verdict.to_dict() | flat]

    # Without a byte order mark, Excel reads a CSV in the system's old encoding.
    with text_output(name, "utf-8-sig" if format == "csv" else "utf-8") as stream:
        yield Printer(format, verdict_lines, records, VERDICT_KEYS, stream)
