from dataclasses import asdict
from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import is_confirmed, subcommand
from s24db.commands.build import build
from s24db.output.formats.jsonl import to_json
from s24db.support.phrases import counted, size_text


@subcommand()
@options.targets("0-100; for five or six cards, 24")
@options.variants("those that use every card; for five or six cards, standard")
@options.deck
@options.hand_size
@options.one
@options.workers
@click.option(
    "--rebuild",
    is_flag=True,
    help="Solve these targets and variants again, even if they are built.",
)
@click.option("--repair", is_flag=True, help="Mend a damaged file, and keep your own tables.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before a job above 1 GB.")
@options.db
@options.format("text", "json")
def command(yes: bool, format: str, **chosen: Any) -> None:
    """Solve every hand, and add what the database lacks.

    \b
    Examples:
      s24db build
      s24db build --targets 24 --variant standard --db small.sqlite
      s24db build --deck 1-24 --targets 24
      s24db build --deck countdown
    """
    report = build(yes=yes or is_confirmed, progress=True, **chosen)
    if format == "json":
        print(to_json(asdict(report) | {"path": str(report.path)}))
        return
    rows = f"{counted(report.puzzles, 'puzzle')} and {counted(report.solutions, 'solution')}"
    print(f"Wrote {rows} in {report.seconds:.1f} s." if report.changed else "Nothing is missing.")
    print(f"{size_text(report.size_bytes)} in {report.path}")
