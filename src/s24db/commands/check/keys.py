"""What marks can be grouped by: a column of the file, or something about the puzzle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from s24db.commands.check.text import owner_of
from s24db.game.cards import MAX_CARDS, hand_text
from s24db.game.puzzle import Puzzle, title
from s24db.game.questions import Depth, Question
from s24db.game.scales import GRADES, SKILLS
from s24db.game.variants import variant_named
from s24db.judge.verdict import Verdict
from s24db.puzzles.finder import Finder
from s24db.reading.column_names import cell, find_column
from s24db.reading.rows import Row
from s24db.store.database_file import NO_FILE
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

SCALES: dict[str, Sequence[str]] = {"skill": SKILLS, "grade": GRADES}
OF_THE_PUZZLE = ("question", *SCALES, "worksheet")
"""What `by` takes where the file has no column of that name."""


class ColumnKey(NamedTuple):
    """Such as a pupil's name, which is the same for all the answers of a row."""

    name: str  # Without one, it is whichever column says whose the row is.

    def value(self, row: Row) -> str:
        column = self.name and find_column(self.name, tuple(row.input))
        value = cell(row.input, column) if column else None if self.name else owner_of(row.input)
        return "" if value is None else " ".join(str(value).split())

    def rank(self, value: str | None) -> object:
        return value or ""


class PuzzleKey(NamedTuple):
    name: str  # One of OF_THE_PUZZLE, in any letter case.

    def value(self, verdict: Verdict, number: int, ratings: "Ratings") -> Any:
        """`number` is that of the answer, in a row that has several."""
        if (kind := self.name.lower()) in SCALES:
            return getattr(ratings.get(puzzle_of(verdict)), kind, None)
        if kind == "worksheet":
            return verdict.worksheet
        # A row with one answer has no numbered questions, so its puzzle is the question.
        cards = hand_text(verdict.cards)
        return verdict.question or number or title(cards, verdict.target, verdict.variant)

    def rank(self, value: Any) -> object:
        """Skills, grades and numbers rise, and what has none comes last."""
        if value in (scale := SCALES.get(self.name.lower(), ())):
            value = scale.index(value)
        return (False, value, "") if type(value) is int else (value is None, 0, value or "")

    def label(self, value: Any) -> str:
        if value is None:
            return f"no {self.name}"
        return f"{self.name} {value}" if type(value) is int else str(value)


class Keys:
    """Those of `by`, for a file with these columns. By default, forms go by their owners."""

    def __init__(self, by: Sequence[str], is_form: bool, columns: tuple[str, ...]) -> None:
        self._columns = columns
        self.every = [
            PuzzleKey(name)
            if name.lower() in OF_THE_PUZZLE and not find_column(name, columns)
            else ColumnKey(name)
            for name in by or [""] * is_form
        ]
        self.of_the_row = [key for key in self.every if isinstance(key, ColumnKey)]
        self.of_the_puzzle = [key for key in self.every if isinstance(key, PuzzleKey)]
        self.needs_ratings = any(key.name.lower() in SCALES for key in self.of_the_puzzle)

    def check_are_known(self, file: str) -> None:
        for (name,) in self.of_the_row:
            if name and not find_column(name, self._columns):
                raise InputError(
                    f"{file} has no column {shown(name)} for {argument('by')}, only: "
                    f"{', '.join(self._columns)}; it also takes {', '.join(OF_THE_PUZZLE)}"
                )

    def rank(self, values: dict[str, Any]) -> list[object]:
        return [key.rank(values[key.name]) for key in self.every]


class Ratings(dict[object, Puzzle]):
    """The puzzles of the verdicts so far, for their skills and grades."""

    def add(self, verdicts: Sequence[Verdict]) -> None:
        """They are solved together, which is far quicker."""
        new = [
            (hand, target, variant)
            for hand, target, variant in dict.fromkeys(map(puzzle_of, verdicts))
            if 0 < len(hand) <= MAX_CARDS and (hand, target, variant) not in self
        ]
        asked = [Question(hand, target, variant_named(variant)) for hand, target, variant in new]
        self.update(zip(new, Finder(NO_FILE, Depth(limit=0)).start(asked), strict=True))


def puzzle_of(verdict: Verdict) -> tuple[Any, int, str]:
    return verdict.cards, verdict.target, verdict.variant
