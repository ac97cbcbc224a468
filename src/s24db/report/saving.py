"""Writes puzzles in any format."""

from collections.abc import Iterable

from s24db.files.output import output_format, text_output
from s24db.files.records import write_puzzles
from s24db.game.puzzle import Puzzle
from s24db.game.scales import check_choice
from s24db.report.text import puzzle_lines
from s24db.store.location import PathLike, path_text

FORMATS = ("text", "json", "jsonl", "csv", "html")


def save(
    puzzles: Iterable[Puzzle],
    output: PathLike | None = None,
    format: str | None = None,
    *,
    steps: bool = False,
    title: str | None = None,
    max_skill: str | None = None,
) -> None:
    """Write puzzles to a file, whole or not at all, or else to standard output.

    Without `format` the file's extension tells it, and the default is CSV. `html` is a worksheet
    under `title`, which offers the signs up to `max_skill`.
    """
    name = None if output is None else path_text(output)
    form = output_format(format, name, FORMATS, "csv")
    check_choice("format", form, FORMATS)
    with text_output(name) as stream:
        if form == "html":
            from s24db.report.worksheet import render_worksheet

            stream.write(render_worksheet(list(puzzles), title, max_skill))
        elif form == "text":
            stream.writelines(f"{line}\n" for each in puzzles for line in puzzle_lines(each, steps))
        else:
            write_puzzles(puzzles, form, stream, steps)
