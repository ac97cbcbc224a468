from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.export import export
from s24db.output.formats import DATA_FORMATS, Output
from s24db.output.puzzle_files import save


@subcommand()
@options.targets("24")
@options.variants("standard")
@options.filters
@options.one
@options.limit
@options.steps
@click.option("--include-unsolvable", is_flag=True, help="Add the hands without a solution.")
@click.option("--unsolvable", is_flag=True, help="List only the hands without a solution.")
@options.split
@options.split_seed
@options.db
@options.output(*DATA_FORMATS, default="csv")
def command(output: Output, steps: bool, **chosen: Any) -> None:
    """Write puzzles with their solutions, by default as CSV.

    \b
    Examples:
      s24db export -o puzzles.json
      s24db export --max-card 10 --grade easy
      s24db export --unsolvable
      s24db export --targets 1-100 --split train=0.8,test=0.2 -o data.jsonl
    """
    save(export(**chosen), output.name, output.format, steps=steps, yes=output.yes)
