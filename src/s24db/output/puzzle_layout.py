"""Puzzles as lines, as records and as a table."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from s24db.game.cards import hand_text
from s24db.game.puzzle import SEPARATOR, Puzzle
from s24db.output.layout import Layout, Record, Table
from s24db.output.text import puzzle_lines

KINDS: dict[str, Any] = {
    "cards": [int],
    "target": int,
    "variant": str,
    "dedupe": str,
    "source": str,
    "solvable": bool,
    "skill": str,
    "difficulty": float,
    "grade": str,
    "estimated": bool,
    "solution_count": int,
    "solutions": [{"expression": str, "sequence": str}],
    "bound": int,
    "nearest": Puzzle,
    "split": str,
    "sheet": int,
}
"""Each key of `Puzzle.to_dict`, with its kind as `Layout` describes that."""
OPTIONAL = ("bound", "nearest", "split", "sheet")  # An output has these only where they are set.
NOT_IN_A_TABLE = ("dedupe", "source", "estimated", "bound")


class Keys(NamedTuple):
    """Which keys each puzzle of one output has."""

    steps: bool = False
    hint: bool = False
    optional: frozenset[str] = frozenset()  # Of OPTIONAL, and `sequence`.
    has_solutions: bool = True  # In a table.

    @classmethod
    def of(cls, puzzles: list[Puzzle], steps: bool) -> "Keys":
        """With room for all that any of these has."""
        names = {
            name for name in OPTIONAL if any(getattr(each, name) is not None for each in puzzles)
        }
        if any(one.sequence for each in puzzles for one in each.solutions[:1]):
            names.add("sequence")
        return cls(steps, False, frozenset(names))

    @property
    def layout(self) -> Layout:
        return Layout(self._lines, self._records, self._table, kinds=self._kinds)

    @property
    def _names(self) -> list[str]:
        return [name for name in KINDS if name not in OPTIONAL or name in self.optional]

    @property
    def _kinds(self) -> dict[str, Any]:
        kinds = dict(KINDS)
        if self.steps:
            kinds["solutions"] = [KINDS["solutions"][0] | {"steps": [str]}]
        kinds["nearest"] = {name: kind for name, kind in kinds.items() if name not in OPTIONAL}
        return {name: kinds[name] for name in self._names}

    def _lines(self, puzzles: Sequence[Puzzle]) -> list[str]:
        return [line for each in puzzles for line in puzzle_lines(each, self.steps, self.hint)]

    def _records(self, puzzles: Sequence[Puzzle]) -> list[Record]:
        steps, hint, optional, _ = self
        nearest = "nearest" in optional
        records = [each.to_dict(steps=steps, hint=hint, nearest=nearest) for each in puzzles]
        if "sequence" in optional:
            for solution in chain.from_iterable(record["solutions"] for record in records):
                # Not null, as loaders take a column's type from its first rows.
                solution.setdefault("sequence", "")
        for name in filter(optional.__contains__, OPTIONAL):
            for record in records:
                record.setdefault(name, None)
        return records

    def _table(self, puzzles: Sequence[Puzzle]) -> Table:
        table: Table = {}
        for name in self._names:
            if name == "cards":
                hands = [each.cards for each in puzzles]
                table[name] = list(map({each: hand_text(each) for each in set(hands)}.get, hands))
            elif name == "solutions":
                table |= self._answers(puzzles) if self.has_solutions else {}
            elif name == "nearest":
                table |= self._nearest(puzzles)
            elif name not in NOT_IN_A_TABLE:
                table[name] = list(map(attrgetter(name), puzzles))
        return table

    def _answers(self, puzzles: Sequence[Puzzle]) -> Table:
        if self.hint:
            return {"hint": [each.hint for each in puzzles]}
        join, expression = SEPARATOR.join, attrgetter("expression")
        cells = [
            solutions[0].expression if len(solutions) == 1 else join(map(expression, solutions))
            for solutions in map(attrgetter("solutions"), puzzles)
        ]
        table: Table = {"solutions": cells}
        if self.steps:
            table["steps"] = [
                join(["; ".join(solution.steps) for solution in each.solutions]) for each in puzzles
            ]
        return table

    def _nearest(self, puzzles: Sequence[Puzzle]) -> Table:
        """The target and the answers of the puzzle that an unsolvable one holds."""
        others = [each.nearest for each in puzzles]
        table: Table = {"nearest": [each.target if each else None for each in others]}
        for name, column in self._answers(list(filter(None, others))).items():
            cells = iter(column)
            table[f"nearest_{name}"] = [next(cells) if each else None for each in others]
        return table
