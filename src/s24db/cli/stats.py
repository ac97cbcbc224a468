import sys
from collections.abc import Iterable

import click

from s24db.cli import options
from s24db.files.records import Record, to_json, write_records
from s24db.game.targets import read_targets
from s24db.game.variants import STANDARD, VARIANTS
from s24db.report.plots import check_plot, save_plot
from s24db.report.tables import summary_lines, table_lines
from s24db.report.views import View
from s24db.store.reader import Reader, reading
from s24db.store.scope import Scope, require_built
from s24db.store.statistics import Statistics

HARDEST_SHOWN = 5


@click.command()
@click.option(
    "--by",
    type=click.Choice(("target", "variant", "card", "skill", "solutions"), case_sensitive=False),
    help="Break the hands down this way.",
)
@options.targets("24; with --by target, all that are built")
@options.variants("standard; with --by variant, all that are built")
@options.hand_size
@options.max_card
@click.option("--plot", metavar="FILE", help="Also draw the view, as .png or .svg.")
@options.db
@options.form(*options.ROW_FORMATS)
def command(
    by: str | None,
    targets: str | None,
    variants: tuple[str, ...],
    hand_size: int,
    max_card: int,
    plot: str | None,
    db: str | None,
    form: str,
) -> None:
    """Count the solvable hands and deals.

    \b
    Examples:
      s24db stats
      s24db stats --max-card 10 --by skill
      s24db stats --by target --plot targets.png
    """
    if plot is not None:
        check_plot(plot)
    scope = Scope(STANDARD, hand_size, max_card, read_targets(24 if targets is None else targets))
    if by is None and (len(variants) > 1 or scope.targets.size > 1):
        by = "variant" if len(variants) > 1 else "target"
    if len(variants) > 1 and by != "variant":
        raise click.UsageError("Only --by variant takes more than one variant.")
    with reading(db) as (path, reader):
        scopes = _scopes(reader, scope, variants, by, targets is not None)
        reader = require_built(reader, path, *scopes)
        if by is None:
            records, views, lines = _summary(reader, scopes[0])
        else:
            records = [row for each in scopes for row in Statistics(reader, each).records(by)]
            views = [View(by, records)]
            lines = table_lines(views[0])
    if plot is not None:
        save_plot(views, plot)
    if form == "text":
        print(*lines, sep="\n")
    elif form == "json" and by is None:
        print(to_json(records[0]))
    else:
        write_records(records, form, sys.stdout)


def _scopes(
    reader: Reader | None,
    scope: Scope,
    variants: tuple[str, ...],
    by: str | None,
    targets_given: bool,
) -> list[Scope]:
    """One scope a variant. Where a view defaults to what is built and nothing is, the usual one."""
    scopes = [scope._replace(variant=VARIANTS[name]) for name in dict.fromkeys(variants)]
    if by == "variant" and not scopes:
        every = [scope._replace(variant=variant) for variant in VARIANTS.values()]
        return [each for each in every if not each.lacking(reader)] or every
    scopes = scopes or [scope]
    if by == "target" and not targets_given and reader:
        built = reader.covered(scopes[0].variant, scope.hand_size)
        return [scopes[0]._replace(targets=built or scope.targets)]
    return scopes


def _summary(reader: Reader, scope: Scope) -> tuple[list[Record], list[View], Iterable[str]]:
    statistics = Statistics(reader, scope)
    totals = statistics.records("target")
    skills, solutions = (View(by, statistics.records(by)) for by in ("skill", "solutions"))
    lines = summary_lines(totals[0], skills, solutions, statistics.hardest(HARDEST_SHOWN))
    return totals, [skills, solutions], lines
