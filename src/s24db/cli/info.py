from itertools import groupby

import click

import s24db
from s24db.cli import options
from s24db.files.records import to_json
from s24db.game.targets import Targets
from s24db.phrases import size_text
from s24db.store.info import CoveredRange


@click.command()
@options.deck
@options.db
@options.format("text", "json")
def command(deck: str | None, db: str | None, format: str) -> None:
    """Show the database's path, size, format and coverage.

    \b
    Example:
      s24db info --format json
    """
    with s24db.Database(db) as database:
        info = database.info(deck=deck)
    if format == "json":
        print(to_json(info.to_dict()))
        return
    print(f"Path              {info.path}")
    print(f"Size              {size_text(info.size_bytes)}")
    print(f"Format version    {info.format_version}")
    print(f"Difficulty model  {info.difficulty_model}")
    print(f"Deck              {info.deck}")
    print("Covers")
    for (size, variant, solutions), ranges in groupby(
        sorted(info.coverage, key=_section), _section
    ):
        only_one = ", one solution each" if solutions == "one" else ""
        print(
            f"  {variant}, {size} cards: targets {Targets(each.span for each in ranges)}{only_one}"
        )


def _section(covered: CoveredRange) -> tuple[int, str, str]:
    return covered.hand_size, covered.variant, covered.solutions
