"""Writes puzzles in any format."""

from collections.abc import Iterable, Iterator
from functools import cache

from s24db.files.output import binary_output, output_format, text_output
from s24db.files.records import as_cell, write_records
from s24db.game.cards import hand_text
from s24db.game.puzzle import Puzzle
from s24db.game.scales import SKILLS, check_choice, grade_of
from s24db.notes import no_effect
from s24db.queries.exporting import Export
from s24db.report.records import puzzle_columns, puzzle_record
from s24db.report.text import puzzle_lines
from s24db.store.location import PathLike, path_text

FORMATS = ("text", "json", "jsonl", "csv", "parquet", "html")
MOST_PARTS_OF_A_DATE = 3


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
    under `title`, in the language `lang`, which offers the signs up to `max_skill`.
    """
    name = None if output is None else path_text(output)
    format = output_format(format, name, FORMATS, "csv")
    check_choice("format", format, FORMATS)
    if format == "html":
        no_effect("a worksheet's key always has the steps", steps=steps)
    else:
        no_effect("it is for a worksheet", title=title, lang=lang, max_skill=max_skill)
    records = (puzzle_record(puzzle, format, steps) for puzzle in puzzles)
    if format == "parquet":
        from s24db.files.parquet import write_parquet

        with binary_output(name) as file:
            write_parquet(records, file, puzzle_columns(steps))
        return
    with text_output(name) as stream:
        if format == "html":
            from s24db.report.worksheet import render_worksheet

            stream.write(render_worksheet(list(puzzles), title, max_skill, lang or "en"))
        elif format == "text":
            stream.writelines(f"{line}\n" for each in puzzles for line in puzzle_lines(each, steps))
        elif format == "csv" and not steps and isinstance(puzzles, Export) and puzzles.is_as_stored:
            stream.writelines(_stored_csv(puzzles))
        else:
            write_records(records, format, stream, puzzle_columns(steps))


def _stored_csv(export: Export) -> Iterator[str]:
    """The CSV of `puzzle_record`, straight from the stored rows. No cell of it needs quoting."""

    @cache
    def rating(skill: int, tenths: int) -> str:
        return f"{SKILLS[skill]},{tenths / 10},{grade_of(tenths / 10)}"

    yield ",".join(puzzle_columns() + ["split"] * bool(export.splits)) + "\n"
    for hand, variant, rows in export.stored_rows():
        cards = as_cell(hand_text(hand))
        end = f",{as_cell(export.splits.of(hand))}\n" if export.splits else "\n"
        as_text = as_cell if len(hand) <= MOST_PARTS_OF_A_DATE else str
        yield "".join(
            [
                f"{cards},{target},{variant},true,{rating(skill, tenths)},{count},"
                f"{as_text(solutions)}{end}"
                for target, count, skill, tenths, solutions in rows
            ]
        )
