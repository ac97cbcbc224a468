from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.stats import stats
from s24db.commands.stats.breakdowns import BREAKDOWNS, usual_breakdown
from s24db.commands.stats.plots import check_plot, save_plot
from s24db.commands.stats.summaries import overview_lines, summary_lines
from s24db.commands.stats.tables import table_lines
from s24db.commands.stats.views import View
from s24db.game.cards import hand_text
from s24db.output.formats import ROW_FORMATS, Output
from s24db.output.layout import Layout, Record, Table, table_of
from s24db.request import read_request
from s24db.store.open_databases import OpenDatabases

MOST_ROWS = 20  # Of a table that was not asked for with --by.


@subcommand()
@click.option(
    "--by",
    type=click.Choice(list(BREAKDOWNS), case_sensitive=False),
    help="Break the hands down this way.",
)
@options.targets("24; with --by target, all that are built")
@options.variants("standard; with --by variant, all that are built")
@options.deck
@options.hand_size
@options.max_card
@click.option("--sort", metavar="KEY", help="Order the rows by this key; -KEY is highest first.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Keep the first N rows.")
@click.option(
    "--plot",
    type=options.FILE,
    metavar="FILE",
    help="Also draw the result in this .png or .svg file.",
)
@options.db
@options.output(*ROW_FORMATS)
def command(
    by: str | None,
    sort: str | None,
    limit: int | None,
    plot: str | None,
    db: str | None,
    output: Output,
    **asked: Any,
) -> None:
    """Count the solvable hands and deals.

    \b
    Examples:
      s24db stats
      s24db stats --by hand --sort -difficulty --limit 10
      s24db stats --max-card 10 --by skill
      s24db stats --by target --plot targets.png
    """
    if plot is not None:
        check_plot(plot, by)
    with closing(OpenDatabases(db)) as databases:
        count: Callable[..., Any] = partial(stats, db=databases, **asked)
        request = read_request(
            databases.deck_for(asked["deck"]), None, asked["variant"], asked["targets"]
        )
        is_long = request.targets.size * len(request.variants) > MOST_ROWS
        wants_overview = (
            is_long and output.format == "text" and (by, sort, limit) == (None, None, None)
        )
        by = by or usual_breakdown(request)
        lines: Iterable[str]
        records: list[Record] = []
        if by is None:
            records = [count().to_dict()]
            has_all = records[0]["solutions"] is not None
            views = [View(each, count(by=each)) for each in ("skill", "solutions") if has_all]
            lines = summary_lines(records[0], views, count(by="hand") if has_all else [])
            views = views or [View("target", records)]
        elif wants_overview:
            overviews = [count(by="large", variant=each) for each in request.variants]
            lines = overview_lines(request.targets, overviews)
            views = [] if plot is None else [View(by, count(by=by))]
        else:
            records = rows = count(by=by, sort=sort, limit=limit)
            views, lines = [View(by, rows)], table_lines(View(by, rows.context), rows)
    if plot is not None:
        save_plot(views, plot)
    layout = Layout(lambda _: lines, list, partial(_table, by), is_single=by is None)
    output.write([records], layout)


def _table(by: str | None, records: Sequence[Record]) -> Table:
    table = table_of(records, () if records else BREAKDOWNS[by or "target"].keys)
    return table | {"cards": list(map(hand_text, table["cards"]))} if by == "hand" else table
