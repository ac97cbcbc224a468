from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.play import play
from s24db.output.wording import LANGUAGES


@subcommand()
@options.targets("24. A game has only one")
@options.variant
@options.filters
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="Another number gives the levels other puzzles.",
)
@click.option("--title", metavar="TEXT", help="The game's title.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), help="The game's language. Default: the browser's."
)
@click.option(
    "--output",
    "-o",
    type=options.FILE,
    metavar="FILE",
    help="Only write this file, and open nothing.",
)
@options.yes
@options.db_for_its_deck
def command(**chosen: Any) -> None:
    """Write the game as one HTML file that works offline, and open it. Needs no database.

    \b
    Examples:
      s24db play
      s24db play --max-card 10 --variant whole --lang zh -o game.html
    """
    path = play(progress=True, **chosen)
    if chosen["output"] is None:
        print(f"The game is in {path}")
