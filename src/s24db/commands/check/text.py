"""Verdicts as text for a terminal, and as records."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from s24db.game.cards import hand_text
from s24db.game.trees import with_school_signs
from s24db.judge.verdict import VERDICT_KEYS, Verdict
from s24db.output.layout import Layout, Record, Table, table_of
from s24db.output.percentages import Share
from s24db.reading.column_names import OWNERS, column_key
from s24db.support.phrases import counted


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


def marks_lines(summary: Record, is_form: bool) -> Iterator[str]:
    yield f"Correct answers: {_share(summary, 'correct', 'answers')}"
    yield f"Hands with at least one correct answer: {_share(summary, 'hands_solved', 'hands')}"
    for reason, count in summary["reasons"].items():
        yield f"  {reason}: {count:,}"
    yield from mark_book_lines(summary["groups"], is_form)


def mark_book_lines(marks: Mapping[str, Record], is_form: bool) -> Iterator[str]:
    for title, mark in marks.items():
        line = f"{label(title) or '(blank)'}: {_share(mark, 'correct', 'answers')}"
        if mark["hands"] != mark["answers"] and not is_form:
            line += f"; hands solved at least once: {_share(mark, 'hands_solved', 'hands')}"
        yield f"{line}; {counted(mark['errors'], 'bad row')}" if mark["errors"] else line


def _share(counts: Record, part: str, whole: str) -> str:
    share = Share(counts[part], counts[whole])
    return f"{share} ({share.percent_text()})"


def owner_of(row: Record) -> object:
    """Whose row it is, if a column is plainly a name."""
    values = map(row.get, _owner_columns(tuple(row)))
    return next((value for value in values if type(value) in (str, int) and str(value).strip()), "")


@lru_cache(maxsize=64)
def _owner_columns(names: tuple[str, ...]) -> list[str]:
    keys = {column_key(name): name for name in reversed(names)}
    # Such as `Your name`. Google Forms puts the address under `Username`.
    others = [name for name in names if column_key(name).endswith("name") and name != "Username"]
    usual = [keys[word] for word in (*OWNERS, "username") if word in keys]
    return [keys["name"], *others, *usual] if "name" in keys else [*others, *usual]


def label(value: object) -> str:
    """A user's value as a short name on one line, with no control characters."""
    return "".join(filter(str.isprintable, " ".join(str(value)[:100].split())))


def _table(verdicts: Sequence[Verdict]) -> Table:
    table = table_of(map(Verdict.to_dict, verdicts), VERDICT_KEYS)
    return table | {"cards": [hand_text(each.cards) for each in verdicts]}


VERDICT_LAYOUT = Layout(
    lines=lambda lot: [line for each in lot for line in verdict_lines(each)],
    records=lambda lot: map(Verdict.to_dict, lot),
    table=_table,
    is_for_excel=True,
)
