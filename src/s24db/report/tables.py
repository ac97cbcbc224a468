"""Statistics as terminal tables with bars."""

from collections.abc import Iterator

from s24db.files.records import Record
from s24db.game.cards import hand_text
from s24db.game.variants import variant_named
from s24db.report.views import Share, View

BAR_WIDTH = 20
MOST_SUMMARY_BARS = 12
HARDEST_SHOWN = BEST_NAMED = 5


def _aligned(rows: list[list[str]], text_columns: tuple[int, ...]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(width) if index in text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()


def _count(count: int | None) -> str:
    return "-" if count is None else f"{count:,}"


def _bar(value: float, longest: float, width: int = BAR_WIDTH) -> str:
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
    heading = [view.by, f"{solvable}hands", "", f"{solvable}deals", "", ""]
    longest = max(view.hands(record).percent for record in view.records)
    rows = []
    for record in view.records:
        hands, deals = view.hands(record), view.deals(record)
        cells = [str(hands), hands.percent_text(), str(deals), deals.percent_text()]
        rows.append([view.label(record), *cells, _bar(hands.percent, longest, BAR_WIDTH // 2)])
    if view.by in ("target", "variant") and any(
        each["solutions"] is not None for each in view.records
    ):
        heading.insert(-1, "solutions")
        for row, record in zip(rows, view.records, strict=True):
            row.insert(-1, _count(record["solutions"]))
    if view.spans_targets:
        heading.insert(1, "target")
        for row, record in zip(rows, view.records, strict=True):
            row.insert(1, str(record["target"]))
    yield from _aligned([heading, *rows], text_columns=(0, len(heading) - 1))
    if view.by == "target" and len(rows) > 1:
        best = max(view.records, key=lambda record: record["solvable"])
        yield ""
        yield f"Most often solvable: target {best['target']}, by {view.hands(best)} hands."
        total = Share(
            *(sum(record[key] for record in view.records) for key in ("solvable", "hands"))
        )
        yield f"Total: {total} puzzles are solvable ({total.percent_text()})."


def _hand_lines(records: list[Record]) -> Iterator[str]:
    keys = "targets", "solutions", "deals"
    rows = [[hand_text(each["cards"]), *(_count(each[key]) for key in keys)] for each in records]
    yield from _aligned([["cards", *keys], *rows], text_columns=(0,))
    yield ""
    if most := records[0]["solutions"]:
        best = [hand_text(each["cards"]) for each in records if each["solutions"] == most]
        more = f" and {len(best) - BEST_NAMED:,} more" if len(best) > BEST_NAMED else ""
        yield f"Most solutions: {', '.join(best[:BEST_NAMED])}{more}, with {most:,}."
    unsolvable = Share(sum(not each["targets"] for each in records), len(records))
    yield f"Unsolvable: {unsolvable} hands{', listed last' if unsolvable.part else ''}."


def _bars(title: str, counts: list[tuple[str, int]]) -> Iterator[str]:
    longest = max(count for _, count in counts)
    rows = [[f"  {label:<14}", f"{count:>7,}", _bar(count, longest)] for label, count in counts]
    yield ""
    yield title
    yield from _aligned(rows, text_columns=(0, 2))


def _solution_bins(view: View) -> list[tuple[str, int]]:
    """At most MOST_SUMMARY_BARS ranges of solution counts, of equal width."""
    hands = {record["solutions"]: record["hands"] for record in view.records}
    width = max(-(-max(hands) // MOST_SUMMARY_BARS), 1)
    return [
        (
            str(low) if width == 1 else f"{low}-{low + width - 1}",
            sum(hands.get(count, 0) for count in range(low, low + width)),
        )
        for low in range(1, max(hands) + 1, width)
    ]


def summary_lines(totals: Record, views: list[View], by_hand: list[Record]) -> Iterator[str]:
    """One screen on a target and a variant."""
    overall = View("target", [totals])
    hands, deals = overall.hands(totals), overall.deals(totals)
    order = " in order" if variant_named(totals["variant"]).ordered else ""
    deck = f"a {overall.deck.card_count}-card deck"
    yield f"Target {totals['target']}, {overall.setting}"
    yield ""
    yield f"Solvable hands      {hands} different hands ({hands.percent_text()})"
    yield f"Solvable deals      {deals} deals{order} from {deck} ({deals.percent_text()})"
    if not views:  # Only one solution a puzzle is stored.
        return
    skills, solutions = views
    yield f"Distinct solutions  {totals['solutions']:,}"
    if not hands.part:
        return
    yield from _bars(skills.title, [(each["skill"], each["hands"]) for each in skills.records])
    yield from _bars(solutions.title, _solution_bins(solutions))
    yield ""
    yield "Hardest hands, with difficulty and skill"
    rated = [record for record in by_hand if record["targets"]]
    rows = [
        [f"  {hand_text(record['cards']):<14}", f"{record['difficulty']:>7}", record["skill"]]
        for record in sorted(rated, key=lambda record: -record["difficulty"])[:HARDEST_SHOWN]
    ]
    yield from _aligned(rows, text_columns=(0, 2))
