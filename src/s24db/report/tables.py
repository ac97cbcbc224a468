"""Statistics as terminal tables with bars."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from s24db.files.records import Record
from s24db.game.cards import hand_text
from s24db.report.views import Share, View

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


def _count(count: int | None) -> str:
    return "-" if count is None else f"{count:,}"


def bar(value: float, longest: float, width: int = BAR_WIDTH) -> str:
    """Any value above zero shows."""
    return ("█" * round(width * value / longest) or "▏") if value else ""


def table_lines(view: View) -> Iterator[str]:
    """One view in full."""
    if not view.records:
        yield "No hand makes any of these targets."
        return
    yield f"{view.title}: {view.setting}"
    yield ""
    if view.by == "hand":
        yield from _hand_lines(view.records)
        return
    solvable = "solvable " if view.counts_solvable else ""
    heading = [
        view.by,
        solvable + ("puzzles" if view.by == "large" else "hands"),
        "",
        f"{solvable}deals",
        "",
        "",
    ]
    longest = max(view.hands(record).percent for record in view.records)
    rows = []
    for record in view.records:
        hands, deals = view.hands(record), view.deals(record)
        cells = [str(hands), hands.percent_text(), str(deals), deals.percent_text()]
        rows.append([view.label(record), *cells, bar(hands.percent, longest, BAR_WIDTH // 2)])

    def add_column(place: int, key: str, text: Callable[[Any], str] = _count) -> None:
        heading.insert(place, key)
        for row, record in zip(rows, view.records, strict=True):
            row.insert(place, text(record[key]))

    if view.by in ("target", "variant") and any(
        each["solutions"] is not None for each in view.records
    ):
        add_column(-1, "solutions")
    if view.by == "large":
        add_column(1, "hands")
    if view.spans_targets:
        add_column(1, "target", str)
    yield from aligned([heading, *rows], text_columns=(0, len(heading) - 1))
    if view.by == "target" and len(rows) > 1:
        best = max(view.records, key=lambda record: record["solvable"])
        yield ""
        yield f"Most often solvable: target {best['target']}, by {view.hands(best)} hands."
        total = Share(
            *(sum(record[key] for record in view.records) for key in ("solvable", "hands"))
        )
        yield f"Total: {total} puzzles are solvable ({total.percent_text()})."


def _hand_lines(records: list[Record]) -> Iterator[str]:
    has_many_targets = records[0]["target"] is None
    keys = "targets", "solutions", "deals", *["first_gap"] * has_many_targets
    rows = [[hand_text(each["cards"]), *(_count(each[key]) for key in keys)] for each in records]
    yield from aligned(
        [["cards", *(key.replace("_", " ") for key in keys)], *rows], text_columns=(0,)
    )
    yield ""

    def best(key: Callable[[Record], float]) -> tuple[str, Record]:
        most = max(map(key, records))
        tied = [each for each in records if key(each) == most]
        more = f" and {len(tied) - BEST_NAMED:,} more" if len(tied) > BEST_NAMED else ""
        return ", ".join(hand_text(each["cards"]) for each in tied[:BEST_NAMED]) + more, tied[0]

    if records[0]["solutions"]:
        names, first = best(lambda each: each["solutions"])
        yield f"Most solutions: {names}, with {first['solutions']:,}."
    if has_many_targets and records[0]["targets"]:
        names, first = best(lambda each: each["targets"])
        yield f"Most targets: {names}, with {first['targets']:,}."
        names, first = best(lambda each: inf if each["first_gap"] is None else each["first_gap"])
        gap = "no gap" if first["first_gap"] is None else f"its first gap at {first['first_gap']}"
        yield f"Longest run from the lowest target: {names}, with {gap}."
    unsolvable = Share(sum(not each["targets"] for each in records), len(records))
    yield f"Unsolvable: {unsolvable} hands{', listed last' if unsolvable.part else ''}."
