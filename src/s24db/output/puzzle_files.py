"""Writes puzzles in any format."""

import os
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from itertools import chain, islice

from s24db.game.puzzle import Puzzle
from s24db.output.documents import Consent, save_pages
from s24db.output.files import (
    check_may_replace,
    is_a_stream,
)
from s24db.output.formats import DATA_FORMATS, Output, read_output
from s24db.output.puzzle_layout import Keys
from s24db.store.location import PathLike
from s24db.support.errors import InputError, shown
from s24db.support.lots import as_they_come
from s24db.support.notes import note
from s24db.support.phrases import argument

FORMATS = (*DATA_FORMATS, "html")
MOST_LOOKED_AT = 10_000


@dataclass(frozen=True)
class PuzzleSource:
    """Puzzles that are read as they are needed, from a source that knows what they will have."""

    read: Callable[[], Iterator[Puzzle]]
    optional_keys: frozenset[str]
    input_files: Iterable[PathLike]  # Those that the output must not replace.

    def __iter__(self) -> Iterator[Puzzle]:
        yield from self.read()  # A generator keeps this object, and so its file, alive.


def save(
    puzzles: Iterable[Puzzle],
    output: PathLike | None = None,
    format: str | None = None,
    *,
    steps: bool = False,
    title: str | None = None,
    max_skill: str | None = None,
    lang: str | None = None,
    answers: bool = False,
    yes: Consent = False,
) -> None:
    """Write puzzles to a file, whole or not at all, or else to standard output.

    Without `format` the file's extension tells it, and the default is CSV. `html` is a worksheet
    under `title`, in the language `lang`, which offers the signs up to `max_skill`. The keys of
    `term.html` go to `term-key.html`. In Markdown and xlsx, puzzles on sheets have their solutions
    only with `answers` or `steps`. To replace a workbook or a worksheet with another, give `yes`.
    """
    _, format, _ = written = read_output(output, format, FORMATS, "csv", yes)
    source = puzzles if isinstance(puzzles, PuzzleSource) else None
    for each in files_written(written):
        check_may_replace(each, hands=source.input_files if source else ())
    keys, puzzles = _with_keys(puzzles, steps)
    if format != "html":
        if format == "parquet":  # Its columns have types, so a missing sequence can be null.
            keys = keys._replace(optional=keys.optional - {"sequence"})
        if format in ("markdown", "xlsx") and "sheet" in keys.optional:  # These go to pupils.
            keys = keys._replace(has_solutions=answers or steps)
        written.write(as_they_come(puzzles), keys.layout)
        return
    from s24db.output.worksheet import render_worksheet

    pages = render_worksheet(list(puzzles), title, max_skill, lang or "en")
    save_pages(dict(zip(files_written(written), pages, strict=True)), yes)


def files_written(output: Output) -> list[str]:
    """A worksheet's keys have a file of their own, so that the sheets can be sent to pupils."""
    if output.format != "html":
        return [] if output.name is None else [output.name]
    if output.name is None or is_a_stream(output.name):
        raise InputError(
            f"a worksheet and its keys are two files; add {argument('output', 'sheet.html')}"
        )
    stem, extension = os.path.splitext(output.name)
    return [output.name, f"{stem}-key{extension}"]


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
