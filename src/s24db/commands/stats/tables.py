"""Statistics as terminal tables with bars."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import inf

from s24db.commands.stats.views import View
from s24db.game.cards import hand_text
from s24db.output.layout import Record
from s24db.output.percentages import Share
from s24db.support.phrases import some_of

BAR_WIDTH = 20
BEST_NAMED = 5


def aligned(rows: list[list[str]], text_columns: tuple[int, ...]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(width) if index in text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()


def _count(count: float | None) -> str:
    return "-" if count is None else f"{count:,}"


def bar(value: float, longest: float, width: int = BAR_WIDTH) -> str:
    """Any value above zero shows."""
    return ("█" * round(width * value / longest) or "▏") if value else ""


def table_lines(view: View, listed: list[Record] | None = None) -> Iterator[str]:
    """A view with the rows that are listed, by default all. What it says below is of all."""
    if not view.records:
        yield "No hand makes any of these targets."
        return
    yield f"{view.title}: {view.setting}"
    yield ""
    lines = _measure_lines if view.breakdown.measure else _hand_lines
    yield from lines(view, view.records if listed is None else listed)


def _measure_lines(view: View, listed: list[Record]) -> Iterator[str]:
    targets = ["target"] if view.spans_targets else []
    counts = [
        key for key in view.breakdown.shown if any(row[key] is not None for row in view.records)
    ]
    longest = max(view.hands(record).percent for record in chain(view.records, listed))
    of_hands, of_deals = view.measure.headings
    rows = [[view.by.replace("-", " "), *targets, of_hands, "", of_deals, "", *counts, ""]]
    for record in listed:
        hands, deals = view.hands(record), view.deals(record)
        rows.append(
            [
                view.label(record),
                *(str(record[key]) for key in targets),
                *(str(hands), hands.percent_text(), str(deals), deals.percent_text()),
                *(_count(record[key]) for key in counts),
                bar(hands.percent, longest, BAR_WIDTH // 2),
            ]
        )
    yield from aligned(rows, text_columns=(0, len(rows[0]) - 1))
    if view.by == "target" and len(view.records) > 1:
        best = max(view.records, key=lambda record: record["solvable"])
        yield ""
        yield f"Most often solvable: target {best['target']}, by {view.hands(best)} hands."
        total = Share(
            *(sum(record[key] for record in view.records) for key in ("solvable", "hands"))
        )
        yield f"Total: {total} puzzles are solvable ({total.percent_text()})."


def _hand_lines(view: View, listed: list[Record]) -> Iterator[str]:
    records = view.records
    has_many_targets = records[0]["target"] is None
    keys = ["targets", "solutions", "deals", "first_gap", "difficulty"]
    if not has_many_targets:
        keys.remove("first_gap")
    rows = [
        [hand_text(each["cards"]), *(_count(each[key]) for key in keys), each["skill"] or "-"]
        for each in listed
    ]
    heading = ["cards", *(key.replace("_", " ") for key in keys), "skill"]
    if any(each["difficulty"] is not None for each in listed):
        heading[-2] += view.estimate_note
    yield from aligned([heading, *rows], text_columns=(0, len(heading) - 1))
    yield ""

    def best(key: Callable[[Record], float]) -> tuple[str, Record]:
        most = max(map(key, records))
        tied = [each for each in records if key(each) == most]
        return some_of([hand_text(each["cards"]) for each in tied], BEST_NAMED), tied[0]

    if records[0]["solutions"]:
        names, first = best(lambda each: each["solutions"])
        yield f"Most solutions: {names}, with {first['solutions']:,}."
    if has_many_targets and records[0]["targets"]:
        names, first = best(lambda each: each["targets"])
        yield f"Most targets: {names}, with {first['targets']:,}."
        names, first = best(lambda each: inf if each["first_gap"] is None else each["first_gap"])
        gap = "no gap" if first["first_gap"] is None else f"its first gap at {first['first_gap']}"
        yield f"Longest run without a gap: {names}, with {gap}."
    unsolvable = Share(sum(not each["targets"] for each in records), len(records))
    is_last = unsolvable.part and listed == records
    yield f"Unsolvable: {unsolvable} hands{', listed last' if is_last else ''}."
