from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.info import info
from s24db.game.targets import Span, Targets
from s24db.output.formats.jsonl import to_json
from s24db.support.phrases import size_text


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
    facts = info(deck=deck, db=db)
    if format == "json":
        print(to_json(facts.to_dict()))
        return
    print(f"Path              {facts.path}")
    print(f"Size              {size_text(facts.size_bytes)}")
    print(f"Format version    {facts.format_version}")
    print(f"Difficulty model  {facts.difficulty_model}")
    print(f"Deck              {facts.deck}")
    print("Covers")
    spans: dict[tuple[str, int, str], list[Span]] = {}
    for each in facts.coverage:
        spans.setdefault((each.variant, each.hand_size, each.solutions), []).append(each.span)
    for (variant, size, solutions), its_spans in spans.items():
        depth = ", one solution each" if solutions == "one" else ""
        print(f"  {variant}, {size} cards: targets {Targets(its_spans)}{depth}")
