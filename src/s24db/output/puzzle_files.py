"""Writes puzzles in any format."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice
from pathlib import Path

from s24db.game.puzzle import Puzzle
from s24db.output.files import (
    check_may_replace,
    is_a_stream,
    text_output,
    would_replace,
)
from s24db.output.formats import DATA_FORMATS, output_format, write
from s24db.output.puzzle_layout import Keys
from s24db.reading.worksheets import MARK_OF_A_KEY
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError, shown
from s24db.support.lots import as_they_come
from s24db.support.notes import note
from s24db.support.phrases import argument

FORMATS = (*DATA_FORMATS, "html")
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
    yes: bool = False,
) -> None:
    """Write puzzles to a file, whole or not at all, or else to standard output.

    Without `format` the file's extension tells it, and the default is CSV. `html` is a worksheet
    under `title`, in the language `lang`, which offers the signs up to `max_skill`. The keys of
    `term.html` go to `term-key.html`; if that is some other file, only `yes` replaces it.
    """
    name = None if output is None else path_text(output)
    format = output_format(format, name, FORMATS, "csv")
    source = puzzles if isinstance(puzzles, PuzzleSource) else None
    for each in files_written(name, format):
        check_may_replace(each, hands=source.input_files if source else ())
    keys, puzzles = _with_keys(puzzles, steps)
    if format != "html":
        if format == "parquet":  # Its columns have types, so a missing sequence can be null.
            keys = keys._replace(optional=keys.optional - {"sequence"})
        write(as_they_come(puzzles), keys.layout, format, name)
        return
    from s24db.output.worksheet import render_worksheet

    sheets_name, key_name = files_written(name, format)
    if not yes and is_no_key(key_name):
        raise InputError(
            f"the keys would replace {key_name}, which is not a key; write to another file, or "
            f"add {argument('yes', True)}"
        )
    sheets, answers = render_worksheet(list(puzzles), title, max_skill, lang or "en")
    with text_output(sheets_name) as sheets_file, text_output(key_name) as key_file:
        sheets_file.write(sheets)
        key_file.write(answers)


def is_no_key(name: str) -> bool:
    """Whether something else has the name of a worksheet's keys, which the user never typed."""
    path = Path(name).expanduser()
    return would_replace(name) and path.is_file() and MARK_OF_A_KEY not in path.read_bytes()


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
