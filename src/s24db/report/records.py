"""Results as records: their JSON objects or, for CSV, flat rows."""

from typing import TYPE_CHECKING

from s24db.game.cards import hand_text
from s24db.game.puzzle import PUZZLE_KEYS, SEPARATOR, Puzzle

if TYPE_CHECKING:
    from s24db.files.records import Record
    from s24db.solving.moves import Moves

PUZZLE_COLUMNS = [key for key in PUZZLE_KEYS if key not in ("dedupe", "source")]
MOVE_COLUMNS = ("numbers", "target", "variant", "solvable", "good_moves", "losing_moves")


def puzzle_columns(steps: bool = False, hint: bool = False) -> list[str]:
    return [*PUZZLE_COLUMNS, *(["hint"] if hint else ["solutions", *["steps"] * steps])]


def puzzle_record(
    puzzle: Puzzle, format: str, steps: bool = False, hint: bool = False, nearest: bool = False
) -> "Record":
    if format != "csv":
        return puzzle.to_dict(steps=steps, hint=hint, nearest=nearest)
    row = {name: getattr(puzzle, name) for name in PUZZLE_COLUMNS} | {
        "cards": hand_text(puzzle.cards)
    }
    row |= _answer_cells(puzzle, steps, hint)
    if nearest:
        other = puzzle.nearest
        row["nearest"] = other.target if other else None
        cells = _answer_cells(other or puzzle, steps, hint)
        row |= {f"nearest_{name}": cell if other else None for name, cell in cells.items()}
    return row | puzzle.labels


def _answer_cells(puzzle: Puzzle, steps: bool, hint: bool) -> "Record":
    if hint:
        return {"hint": puzzle.hint}
    cells = {"solutions": SEPARATOR.join([solution.expression for solution in puzzle.solutions])}
    if steps:
        cells["steps"] = SEPARATOR.join("; ".join(each.steps) for each in puzzle.solutions)
    return cells


def moves_record(position: "Moves", format: str) -> "Record":
    if format != "csv":
        return position.to_dict()
    good, losing = (
        SEPARATOR.join(move.step for move in position.moves if move.solvable == solvable)
        for solvable in (True, False)
    )
    cells = " ".join(position.numbers), position.target, position.variant, position.solvable
    return dict(zip(MOVE_COLUMNS, (*cells, good, losing), strict=True))
