"""Statistics on one screen."""

from collections.abc import Iterator
from itertools import islice

from s24db.commands.stats.tables import aligned, bar, table_lines
from s24db.commands.stats.views import View
from s24db.game.cards import hand_text
from s24db.game.targets import Targets
from s24db.game.variants import variant_named
from s24db.output.layout import Record
from s24db.output.percentages import Share

MOST_SUMMARY_BARS = 12
HARDEST_SHOWN = 5


def _bars(title: str, counts: list[tuple[str, int]]) -> Iterator[str]:
    longest = max(count for _, count in counts)
    rows = [[f"  {label:<14}", f"{count:>7,}", bar(count, longest)] for label, count in counts]
    yield ""
    yield title
    yield from aligned(rows, text_columns=(0, 2))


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
    sequences = Share(totals["solvable_sequences"], totals["sequences"])
    orders = f"{sequences} ways to lay those hands in a row"
    yield f"Solvable orderings  {orders} ({sequences.percent_text()})"
    if not views:  # Only one solution a puzzle is stored.
        return
    skills, solutions = views
    yield f"Distinct solutions  {totals['solutions']:,}"
    if not hands.part:
        return
    yield from _bars(
        skills.breakdown.title, [(each["skill"], each["hands"]) for each in skills.records]
    )
    yield from _bars(solutions.breakdown.title, _solution_bins(solutions))
    yield ""
    yield f"Hardest hands, with difficulty{overall.estimate_note} and skill"
    rated = [record for record in by_hand if record["targets"]]
    rows = [
        [f"  {hand_text(record['cards']):<14}", f"{record['difficulty']:>7}", record["skill"]]
        for record in sorted(rated, key=lambda record: -record["difficulty"])[:HARDEST_SHOWN]
    ]
    yield from aligned(rows, text_columns=(0, 2))


def overview_lines(targets: Targets, overviews: list[list[Record]]) -> Iterator[str]:
    """A few lines for each variant's rows by large cards, however many the targets are."""
    for records in overviews:
        view = View("large", records)
        yield f"Targets {targets.in_short.replace(',', ', ')}, {view.setting}"
        for name, part in ("puzzles", "solvable"), ("deals", "solvable_deals"):
            share = Share(*(sum(each[key] for each in records) for key in (part, name)))
            yield f"  Solvable {name:<9}{share} ({share.percent_text()})"
    if len(overviews) == 1 and len(view.records) > 1:
        yield from ("", view.breakdown.title, *islice(table_lines(view), 2, None))
    yield from ("", "For more, add --by target or --by hand.")
