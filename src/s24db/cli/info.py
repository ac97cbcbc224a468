from contextlib import closing

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.files.records import to_json
from s24db.phrases import size_text
from s24db.store.coverage import coverage_lines
from s24db.store.info import read_info
from s24db.store.shelf import Shelf


@subcommand()
@options.deck
@options.db
@options.format("text", "json")
def command(deck: str | None, db: str | None, format: str) -> None:
    """Show the database's path, size, format and coverage.

    \b
    Example:
      s24db info --format json
    """
    with closing(Shelf(db)) as shelf:
        reader = shelf.whole_file(deck)
        info = read_info(reader)
    if format == "json":
        print(to_json(info.to_dict()))
        return
    print(f"Path              {info.path}")
    print(f"Size              {size_text(info.size_bytes)}")
    print(f"Format version    {info.format_version}")
    print(f"Difficulty model  {info.difficulty_model}")
    print(f"Deck              {info.deck}")
    print("Covers", *coverage_lines(reader.coverage), sep="\n  ")
