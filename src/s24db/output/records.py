"""Results as records: their JSON objects or, for CSV, flat rows."""

from typing import TYPE_CHECKING, NamedTuple

from s24db.game.cards import hand_text
from s24db.game.puzzle import SEPARATOR, Puzzle, puzzle_from
from s24db.game.questions import Question
from s24db.game.variants import STANDARD

if TYPE_CHECKING:
    from s24db.output.formats import Record


class Column(NamedTuple):
    """An attribute of a puzzle, in every format."""

    name: str
    kind: object  # A type; a list of one kind; a dict of kinds; or None for another puzzle.
    in_csv: bool = True
    is_optional: bool = False  # Then it is written only where it is set.


COLUMNS = (
    Column("cards", [int]),
    Column("target", int),
    Column("variant", str),
    Column("dedupe", str, in_csv=False),
    Column("source", str, in_csv=False),
    Column("solvable", bool),
    Column("skill", str),
    Column("difficulty", float),
    Column("grade", str),
    Column("estimated", bool, in_csv=False),
    Column("solution_count", int),
    Column("solutions", [{"expression": str, "sequence": str}]),
    Column("bound", int, in_csv=False, is_optional=True),
    Column("nearest", None, is_optional=True),
    Column("split", str, is_optional=True),
    Column("sheet", int, is_optional=True),
)

_OPTIONAL = [each.name for each in COLUMNS if each.is_optional]
_BLANK = puzzle_from(Question((0,), 0, STANDARD), "")


class Keys(NamedTuple):
    """Which keys each puzzle of one output has."""

    steps: bool = False
    hint: bool = False
    optional: frozenset[str] = frozenset()  # Of the columns, and `sequence`.

    @classmethod
    def of(cls, puzzles: list[Puzzle], steps: bool) -> "Keys":
        """With room for all that any of these has."""
        names = {
            name for name in _OPTIONAL if any(getattr(each, name) is not None for each in puzzles)
        }
        has_sequence = any(one.sequence for each in puzzles for one in each.solutions[:1])
        return cls(steps, False, frozenset(names | ({"sequence"} if has_sequence else set())))

    @property
    def columns(self) -> list[Column]:
        return [each for each in COLUMNS if not each.is_optional or each.name in self.optional]

    @property
    def csv_header(self) -> list[str]:
        return list(self.row(_BLANK))

    def record(self, puzzle: Puzzle, format: str) -> "Record":
        if format == "csv":
            return self.row(puzzle)
        record = puzzle.to_dict(
            steps=self.steps, hint=self.hint, nearest="nearest" in self.optional
        )
        if "sequence" in self.optional and format != "parquet":
            for solution in record["solutions"]:
                # Not null, as loaders take a column's type from its first rows.
                solution.setdefault("sequence", "")
        return record | {
            name: None for name in _OPTIONAL if name in self.optional and name not in record
        }

    def row(self, puzzle: Puzzle) -> "Record":
        """Flat, for CSV."""
        row: Record = {}
        for name, kind, in_csv, _ in self.columns:
            value = getattr(puzzle, name)
            if name == "solutions":
                row |= self._answer_cells(puzzle)
            elif kind is None:
                row[name] = value.target if value else None
                cells = self._answer_cells(value or _BLANK)
                row |= {f"{name}_{key}": cell if value else None for key, cell in cells.items()}
            elif in_csv:
                row[name] = hand_text(value) if name == "cards" else value
        return row

    def _answer_cells(self, puzzle: Puzzle) -> "Record":
        if self.hint:
            return {"hint": puzzle.hint}
        cells = {"solutions": SEPARATOR.join([each.expression for each in puzzle.solutions])}
        if self.steps:
            cells["steps"] = SEPARATOR.join("; ".join(each.steps) for each in puzzle.solutions)
        return cells
