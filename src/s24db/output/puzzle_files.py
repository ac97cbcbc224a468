"""Writes puzzles in any format."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice
from typing import Any

from s24db.game.puzzle import Puzzle
from s24db.game.scales import check_choice
from s24db.output.files import (
    binary_output,
    check_may_replace,
    is_a_stream,
    output_format,
    text_output,
)
from s24db.output.formats import write_records
from s24db.output.records import Keys
from s24db.output.text import puzzle_lines
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError, shown
from s24db.support.notes import note
from s24db.support.phrases import argument

FORMATS = ("text", "json", "jsonl", "csv", "parquet", "html")
MOST_LOOKED_AT = 10_000


class PuzzleSource(ABC):
    """Puzzles that are read as they are needed, from a source that knows what they will have."""

    @abstractmethod
    def __iter__(self) -> Iterator[Puzzle]: ...

    @property
    @abstractmethod
    def optional_keys(self) -> frozenset[str]: ...

    @property
    @abstractmethod
    def input_files(self) -> Iterable[PathLike]:
        """Those that the output must not replace."""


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
    source = puzzles if isinstance(puzzles, PuzzleSource) else None
    for each in files_written(name, format):
        check_may_replace(each, hands=source.input_files if source else ())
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
    if isinstance(puzzles, PuzzleSource):
        return Keys(steps, False, puzzles.optional_keys), puzzles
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
