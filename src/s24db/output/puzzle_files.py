"""Writes puzzles in any format."""

import os
from collections.abc import Iterable, Iterator, Sized
from functools import cache
from itertools import chain, islice
from typing import Any

from s24db.commands.export.stored_puzzles import Export
from s24db.game.cards import hand_text
from s24db.game.puzzle import Puzzle, puzzle_from
from s24db.game.questions import Question
from s24db.game.scales import check_choice
from s24db.game.variants import variant_named
from s24db.output.files import (
    binary_output,
    check_may_replace,
    is_a_stream,
    output_format,
    text_output,
)
from s24db.output.formats import as_cell, write_records
from s24db.output.records import Keys
from s24db.output.text import puzzle_lines
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError, shown
from s24db.support.notes import note
from s24db.support.phrases import argument

FORMATS = ("text", "json", "jsonl", "csv", "parquet", "html")
MOST_PARTS_OF_A_DATE = 3
MOST_LOOKED_AT = 10_000


def save(
    puzzles: Iterable[Puzzle],
    output: PathLike | None = None,
    format: str | None = None,
    *,
    steps: bool = False,
    title: str | None = None,
    max_skill: str | None = None,
    lang: str | None = None,
) -> None:
    """Write puzzles to a file, whole or not at all, or else to standard output.

    Without `format` the file's extension tells it, and the default is CSV. `html` is a worksheet
    under `title`, in the language `lang`, which offers the signs up to `max_skill`. The keys of
    `term.html` go to `term-key.html`.
    """
    name = None if output is None else path_text(output)
    format = output_format(format, name, FORMATS, "csv")
    check_choice("format", format, FORMATS)
    export = puzzles if isinstance(puzzles, Export) else None
    for each in files_written(name, format):
        check_may_replace(each, hands=export.wanted.files if export else ())
    keys, puzzles = _with_keys(puzzles, steps)
    records = (keys.record(puzzle, format) for puzzle in puzzles)
    if format == "parquet":
        from s24db.reading.parquet import write_parquet

        with binary_output(name) as file:
            write_parquet(records, file, _kinds(keys))
        return
    if format == "html":
        from s24db.output.worksheet import render_worksheet

        sheets, answers = render_worksheet(list(puzzles), title, max_skill, lang or "en")
        sheets_name, key_name = files_written(name, format)
        with text_output(sheets_name) as sheets_file, text_output(key_name) as key_file:
            sheets_file.write(sheets)
            key_file.write(answers)
        return
    with text_output(name) as stream:
        if format == "text":
            stream.writelines(f"{line}\n" for each in puzzles for line in puzzle_lines(each, steps))
        elif format == "csv" and not steps and export and export.is_as_stored:
            stream.writelines(_stored_csv(export, keys))
        else:
            write_records(records, format, stream, keys.csv_header)


def files_written(output: str | None, format: str) -> list[str]:
    """A worksheet's keys have a file of their own, so that the sheets can be sent to pupils."""
    if format != "html":
        return [] if output is None else [output]
    if output is None or is_a_stream(output):
        raise InputError(
            f"a worksheet and its keys are two files; add {argument('output', 'sheet.html')}"
        )
    stem, extension = os.path.splitext(output)
    return [output, f"{stem}-key{extension}"]


def _with_keys(puzzles: Iterable[Puzzle], steps: bool) -> tuple[Keys, Iterable[Puzzle]]:
    """An export knows what its puzzles will have. Of a stream, the first ones tell."""
    if isinstance(puzzles, Export):
        has = {
            "bound": puzzles.lists_unsolvable
            and any(each.variant.extras for each in puzzles.games),
            "split": puzzles.splits,
            "sequence": any(each.variant.left_to_right for each in puzzles.games),
        }
        return Keys(steps, False, frozenset(filter(has.get, has))), puzzles
    if not isinstance(puzzles, Iterable):
        raise InputError(
            f"the puzzles must be a list, not {shown(puzzles)}; put a single one in [ ]"
        )
    rest = iter(puzzles)
    first = list(islice(rest, None if isinstance(puzzles, Sized) else MOST_LOOKED_AT))
    if not all(isinstance(each, Puzzle) for each in first):
        raise InputError("only puzzles can be saved")
    keys = Keys.of(first, steps)

    def later() -> Iterator[Puzzle]:
        told = set(keys.optional | {"sequence", "bound"})
        for puzzle in rest:
            for name in Keys.of([puzzle], steps).optional - told:
                told.add(name)
                note(f"The first puzzles have no {name}, so a table leaves it out; pass a list.")
            yield puzzle

    return keys, chain(first, later())


def _kinds(keys: Keys) -> dict[str, Any]:
    """Those of the columns, for a format with types."""
    kinds: dict[str, Any] = {each.name: each.kind for each in keys.columns}
    if keys.steps:
        kinds["solutions"] = [kinds["solutions"][0] | {"steps": [str]}]
    inner = {each.name: kinds[each.name] for each in keys.columns if not each.is_optional}
    return {name: kind or inner for name, kind in kinds.items()}


def _stored_csv(export: Export, keys: Keys) -> Iterator[str]:
    """The same CSV straight from the stored rows, which is far quicker. No cell needs quoting."""

    @cache
    def line(variant: str, count: int, skill: int, tenths: int) -> str:
        row = keys.row(
            puzzle_from(Question((0,), 0, variant_named(variant)), "", (), count, skill, tenths)
        )
        open_cells = {"cards": "{0}", "target": "{1}", "solutions": "{2}", "split": "{3}"}
        return ",".join(str(open_cells.get(name) or as_cell(row[name])) for name in row) + "\n"

    yield ",".join(keys.csv_header) + "\n"
    for hand, variant, rows in export.stored_rows():
        cards, split = as_cell(hand_text(hand)), export.splits and as_cell(export.splits.of(hand))
        as_text = as_cell if len(hand) <= MOST_PARTS_OF_A_DATE else str
        yield "".join(
            [
                line(variant, count, skill, tenths).format(cards, target, as_text(solutions), split)
                for target, count, skill, tenths, solutions in rows
            ]
        )
