import sys
from typing import Any

import click

import s24db
from s24db.cli import options
from s24db.database import deck_in_use
from s24db.files.records import Record, to_json, write_records
from s24db.game.cards import hand_text
from s24db.game.scales import BREAKDOWNS
from s24db.game.targets import read_targets
from s24db.report.plots import check_plot, save_plot
from s24db.report.tables import summary_lines, table_lines
from s24db.report.views import View


@click.command()
@click.option(
    "--by",
    type=click.Choice(BREAKDOWNS, case_sensitive=False),
    help="Break the hands down this way.",
)
@options.targets("24; with --by target, all that are built")
@options.variants("standard; with --by variant, all that are built")
@options.deck
@options.hand_size
@options.max_card
@click.option("--plot", metavar="FILE", help="Also draw the view, as .png or .svg.")
@options.db
@options.format(*options.ROW_FORMATS)
def command(
    by: str | None,
    targets: str | None,
    variants: tuple[str, ...],
    plot: str | None,
    db: str | None,
    format: str,
    **hands: Any,
) -> None:
    """Count the solvable hands and deals.

    \b
    Examples:
      s24db stats
      s24db stats --deck faces-ten -v whole --by hand
      s24db stats --max-card 10 --by skill
      s24db stats --by target --plot targets.png
    """
    if plot is not None:
        check_plot(plot, by)
    with s24db.Database(db) as database:

        def count(by: str) -> list[Record]:
            return database.stats(variant=variants or None, by=by, targets=targets, **hands)

        if by is None and len(variants) > 1:
            by = "variant"
        elif by is None:
            targets = targets or deck_in_use(db, hands["deck"]).defaults.targets
            by = "target" if read_targets(targets).size > 1 else None
        records = count(by or "target")
        if by is not None:
            views = [View(by, records)]
            lines = table_lines(views[0])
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
    elif format == "csv" and by == "hand":
        rows = (record | {"cards": hand_text(record["cards"])} for record in records)
        write_records(rows, format, sys.stdout)
    else:
        write_records(records, format, sys.stdout)
