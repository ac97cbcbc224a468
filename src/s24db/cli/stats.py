import sys
from contextlib import closing
from functools import partial
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.files.records import to_json, write_records
from s24db.game.cards import hand_text
from s24db.queries.breakdowns import (
    BREAKDOWNS,
    arrangement,
    broken_down,
    overviews,
    totals,
    usual_breakdown,
)
from s24db.report.plots import check_plot, save_plot
from s24db.report.summaries import overview_lines, summary_lines
from s24db.report.tables import table_lines
from s24db.report.views import View
from s24db.request import Request
from s24db.store.shelf import Shelf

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
@click.option("--plot", metavar="FILE", help="Also draw the view, as .png or .svg.")
@options.db
@options.format(*options.ROW_FORMATS)
def command(
    by: str | None,
    sort: str | None,
    limit: int | None,
    plot: str | None,
    db: str | None,
    format: str,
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
    with closing(Shelf(db)) as shelf:
        request = Request(shelf.file_for(asked["deck"]), **asked)
        count = partial(broken_down, request)
        size = sum(game.targets.size for game in request.games_to_count()) if by is None else 0
        by = by or usual_breakdown(request)
        arranged = arrangement(by, sort, limit)
        if size > MOST_ROWS and format == "text" and sort is None and limit is None:
            print(*overview_lines(overviews(request)), sep="\n")
            if plot is not None and by:
                save_plot([View(by, count(by))], plot)
            return
        records = count(by) if by else [totals(request).to_dict()]
        if by is not None:
            whole, records = View(by, records), arranged(records)
            views, lines = [View(by, records)], table_lines(whole, records)
        else:
            has_all = records[0]["solutions"] is not None
            views = [View(each, count(each)) for each in ("skill", "solutions") if has_all]
            lines = summary_lines(records[0], views, count("hand") if has_all else [])
            views = views or [View("target", records)]
    if plot is not None:
        save_plot(views, plot)
    if format == "text":
        print(*lines, sep="\n")
    elif format == "json" and by is None:
        print(to_json(records[0]))
    else:
        if format == "csv" and by == "hand":
            records = [record | {"cards": hand_text(record["cards"])} for record in records]
        write_records(records, format, sys.stdout, BREAKDOWNS[by or "target"].keys)
