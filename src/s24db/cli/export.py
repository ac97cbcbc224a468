from collections.abc import Iterable, Iterator

import click

from s24db.cli import options
from s24db.files.output import output_format, text_output
from s24db.files.records import PUZZLE_COLUMNS, Record, puzzle_record, write_records
from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle
from s24db.game.targets import read_targets
from s24db.game.variants import VARIANTS
from s24db.report.export import assign_splits, exported_puzzles, read_shares
from s24db.report.text import puzzle_lines
from s24db.solving.dealing import Filter
from s24db.store.reader import reading
from s24db.store.scope import Scope, require_built


@click.command()
@options.targets("24")
@options.variants("standard")
@options.hand_size
@options.max_card
@options.grade
@options.max_skill
@click.option("--include-unsolvable", is_flag=True, help="Add the hands without a solution.")
@click.option("--split", metavar="SHARES", help="Label each row, as in train=0.8,test=0.2.")
@click.option("--seed", type=int, default=0, metavar="N", help="The split's seed. Default: 0.")
@options.output
@options.db
@options.form(*options.ROW_FORMATS, default=None)
def command(
    targets: str | None,
    variants: tuple[str, ...],
    hand_size: int,
    max_card: int,
    grade: str | None,
    max_skill: str | None,
    include_unsolvable: bool,
    split: str | None,
    seed: int,
    output: str | None,
    db: str | None,
    form: str | None,
) -> None:
    """Write puzzles with their solutions, by default as CSV.

    \b
    Examples:
      s24db export -o puzzles.json
      s24db export --max-card 10 --grade easy
      s24db export --targets 1-100 --split train=0.8,test=0.2 --seed 1 -o data.jsonl
    """
    form = output_format(form, output, options.ROW_FORMATS, "csv")
    shares = None if split is None else read_shares(split)
    chosen = read_targets(24 if targets is None else targets)
    names = dict.fromkeys(variants or ["standard"])
    scopes = [Scope(VARIANTS[name], hand_size, max_card, chosen) for name in names]
    with reading(db) as (path, opened):
        reader = require_built(opened, path, *scopes)
        splits = assign_splits(shares, seed, hand_size) if shares else {}
        wanted = Filter(grade, max_skill)
        puzzles = (
            puzzle
            for scope in scopes
            for puzzle in exported_puzzles(reader, scope, wanted, include_unsolvable)
        )
        with text_output(output) as stream:
            if form == "text":
                stream.writelines(f"{line}\n" for line in _lines(puzzles, splits))
            else:
                columns = [*PUZZLE_COLUMNS, "solutions", *(["split"] if splits else [])]
                write_records(_records(puzzles, splits, form), form, stream, columns)


def _records(puzzles: Iterable[Puzzle], splits: dict[Hand, str], form: str) -> Iterator[Record]:
    for puzzle in puzzles:
        record = puzzle_record(puzzle, form)
        yield record | {"split": splits[tuple(sorted(puzzle.cards))]} if splits else record


def _lines(puzzles: Iterable[Puzzle], splits: dict[Hand, str]) -> Iterator[str]:
    for puzzle in puzzles:
        heading, *solutions = puzzle_lines(puzzle)
        yield f"{heading} [{splits[tuple(sorted(puzzle.cards))]}]" if splits else heading
        yield from solutions
