"""Streams records as JSON, JSON Lines or CSV."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TextIO

from s24db.game.cards import hand_text
from s24db.game.puzzle import Puzzle

Record = dict[str, Any]
SEPARATOR = " | "
PUZZLE_COLUMNS = (
    "cards",
    "target",
    "variant",
    "solvable",
    "skill",
    "difficulty",
    "grade",
    "solution_count",
)
# What a spreadsheet would run as a formula, or turn into a date.
_NOT_KEPT_AS_TEXT = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]|\d+[-/]\d+([-/]\d+)?$")


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_records(
    records: Iterable[Record], form: str, stream: TextIO, columns: Sequence[str] = ()
) -> None:
    """Write flat records for CSV, or any for JSON. `columns` heads a CSV that has no rows."""
    rest = iter(records)
    first = next(rest, None)  # Nothing is written before the source has proved readable.
    records = chain([] if first is None else [first], rest)
    if form == "csv":
        writer = csv.writer(stream, lineterminator="\n")
        columns = list(first or columns)
        writer.writerow(columns)
        writer.writerows([_cell(record.get(name)) for name in columns] for record in records)
    elif form == "jsonl":
        stream.writelines(to_json(record) + "\n" for record in records)
    else:
        stream.write("[")
        for number, record in enumerate(records):
            stream.write(f"{',' if number else ''}\n{to_json(record)}")
        stream.write("\n]\n")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")  # A bare CR would end the row.
    return to_json(value) if isinstance(value, bool | list | dict) else value


def as_spreadsheet_text(value: Any) -> Any:
    """Users' text, with an apostrophe where a spreadsheet would not keep it as text."""
    return f"'{value}" if isinstance(value, str) and _NOT_KEPT_AS_TEXT.match(value) else value


def puzzle_record(puzzle: Puzzle, form: str, steps: bool = False, hint: bool = False) -> Record:
    """The `lookup` object or, for CSV, a flat row."""
    record = puzzle.to_dict(steps=steps, hint=hint)
    if form != "csv":
        return record
    row = {name: record[name] for name in PUZZLE_COLUMNS} | {"cards": hand_text(puzzle.cards)}
    if hint:
        return row | {"hint": puzzle.hint}
    row["solutions"] = SEPARATOR.join(solution.expression for solution in puzzle.solutions)
    if steps:
        row["steps"] = SEPARATOR.join("; ".join(each["steps"]) for each in record["solutions"])
    return row if puzzle.split is None else row | {"split": puzzle.split}


def write_puzzles(
    puzzles: Iterable[Puzzle], form: str, stream: TextIO, steps: bool = False, hint: bool = False
) -> None:
    records = (puzzle_record(puzzle, form, steps, hint) for puzzle in puzzles)
    write_records(records, form, stream, (*PUZZLE_COLUMNS, "hint" if hint else "solutions"))
