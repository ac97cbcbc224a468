"""Counts verdicts: in all, and for each pupil, model, question, skill or grade."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from s24db.commands.check.text import owner_of
from s24db.game.cards import MAX_CARDS, hand_text
from s24db.game.puzzle import Puzzle, title
from s24db.game.questions import Depth, Question
from s24db.game.scales import GRADES, SKILLS
from s24db.game.variants import variant_named
from s24db.judge.verdict import Verdict
from s24db.output.layout import Record
from s24db.puzzles.finder import Finder
from s24db.reading.column_names import cell, find_column
from s24db.reading.rows import Row
from s24db.store.database_file import NO_FILE
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

COUNTS = ("answers", "correct", "hands", "hands_solved", "errors")
_SCALES: dict[str, Sequence[str]] = {"skill": SKILLS, "grade": GRADES}
OF_THE_PUZZLE = ("question", *_SCALES)
"""What `by` takes where the file has no column of that name."""


class Tally:
    def __init__(self, values: Sequence[Any] = (), row: Row | None = None) -> None:
        self.values = values  # One for each key, as the group's first row has them.
        self.place, self.sheet = (row.place, row.sheet) if row else ("", None)
        self.errors = 0
        self._reasons: Counter[str] = Counter()
        self._solved: dict[object, bool] = {}

    def add(self, verdict: Verdict) -> None:
        self._reasons[verdict.reason] += 1
        puzzle = _puzzle_key(verdict)
        self._solved[puzzle] = self._solved.get(puzzle, False) or verdict.correct

    def counts(self) -> Record:
        return {
            "answers": self._reasons.total(),
            "correct": self._reasons["correct"],
            "reasons": dict(self._reasons.most_common()),
            "hands": len(self._solved),
            "hands_solved": sum(self._solved.values()),
            "errors": self.errors,
        }


class MarkBook:
    """In a form, each row is one pupil's, even if two have the same name or none."""

    def __init__(self, by: Sequence[str], is_form: bool, file: str) -> None:
        self.all = Tally()
        self._by, self._is_form, self._file = by, is_form, file
        self._keys = by or ["name"]  # Without `by`, forms are grouped by whose they are.
        self._of_the_puzzle: list[str] | None = None  # Known once a row has shown its columns.
        self._groups: dict[object, Tally] = {}
        self._places_of_name: dict[object, set[str]] = {}
        self._puzzles: dict[object, Puzzle | None] = {}

    def prepare(self, lot: Sequence[tuple[Row, list[Verdict]]]) -> None:
        """Looks up the skills and grades of a lot together, if they are needed."""
        if self._of_the_puzzle is None:
            self._of_the_puzzle = self._keys_of_the_puzzle(lot[0][0])
        if _SCALES.keys().isdisjoint(each.lower() for each in self._of_the_puzzle):
            return
        every = (_puzzle_key(verdict) for _, verdicts in lot for verdict in verdicts)
        keys = [key for key in dict.fromkeys(every) if key not in self._puzzles]
        asked = [
            Question(hand, target, variant_named(variant)) if len(hand) <= MAX_CARDS else None
            for hand, target, variant in keys
        ]
        for key, found in zip(keys, Finder(NO_FILE, Depth(limit=0)).start(asked), strict=True):
            self._puzzles[key] = found if isinstance(found, Puzzle) else None

    def _keys_of_the_puzzle(self, row: Row) -> list[str]:
        lacking = [key for key in self._by if not find_column(key, tuple(row.input))]
        for key in lacking:
            if key.lower() not in OF_THE_PUZZLE:
                raise InputError(
                    f"{self._file} has no column {shown(key)} for {argument('by')}, only: "
                    f"{', '.join(row.input)}; it also takes {', '.join(OF_THE_PUZZLE)}"
                )
        return lacking

    def add(self, row: Row, verdict: Verdict, number: int) -> str:
        """Gives the name of whoever answered, if the groups tell it."""
        self.all.add(verdict)
        if not self._has_a_group(row):
            return ""
        (group := self._group_of(row, verdict, number)).add(verdict)
        return self._who(group)

    def add_error(self, row: Row) -> None:
        self.all.errors += 1
        if self._has_a_group(row):
            self._group_of(row, None, 0).errors += 1

    def _has_a_group(self, row: Row) -> bool:
        return bool(self._by or self._is_form or row.sheet)

    def _is_of_the_puzzle(self, key: str) -> bool:
        known = self._of_the_puzzle
        return key.lower() in OF_THE_PUZZLE if known is None else key in known

    @property
    def _is_each_row_apart(self) -> bool:
        return self._is_form and not (self._by and all(map(self._is_of_the_puzzle, self._by)))

    def _group_of(self, row: Row, verdict: Verdict | None, number: int) -> Tally:
        values = [self._value(key, row, verdict, number) for key in self._by]
        if self._is_form and not self._by:
            values = [_tidied(owner_of(row.input))]
        keys = zip(self._keys, values, strict=False)
        alike = [value if self._is_of_the_puzzle(key) else _alike(value) for key, value in keys]
        key = row.sheet, row.place if self._is_each_row_apart else "", *alike
        if key not in self._groups:
            self._groups[key] = group = Tally(values, row)
            self._places_of_name.setdefault(self._name_key(group), set()).add(row.place)
        return self._groups[key]

    def _value(self, key: str, row: Row, verdict: Verdict | None, number: int) -> Any:
        if not self._is_of_the_puzzle(key):
            column = find_column(key, tuple(row.input))
            return _tidied(cell(row.input, column) if column else None)
        if verdict is None:
            return None
        if key.lower() in _SCALES:
            return getattr(self._puzzles[_puzzle_key(verdict)], key.lower(), None)
        # A row with one answer has no numbered questions, so its puzzle is the question.
        cards = hand_text(verdict.cards)
        return verdict.question or number or title(cards, verdict.target, verdict.variant)

    def _own_values(self, group: Tally) -> list[str]:
        """Those that come from the file's columns."""
        pairs = zip(self._keys, group.values, strict=False)
        return [value for key, value in pairs if not self._is_of_the_puzzle(key)]

    def _name_key(self, group: Tally) -> object:
        return group.sheet, *map(_alike, self._own_values(group))

    def _who(self, group: Tally) -> str:
        """A form's blank or repeated name is told apart by its place."""
        name = ", ".join(filter(None, self._own_values(group)))
        if not self._is_each_row_apart:
            return name
        is_repeated = len(self._places_of_name[self._name_key(group)]) > 1
        return f"{name} ({group.place})" if name and is_repeated else name or group.place

    def _label(self, group: Tally) -> str:
        of_the_puzzle = [
            f"no {key}" if value is None else f"{key} {value}" if type(value) is int else value
            for key, value in zip(self._by, group.values, strict=False)
            if self._is_of_the_puzzle(key)
        ]
        return ", ".join(filter(None, [self._who(group), *of_the_puzzle]))

    def _in_order(self) -> list[Tally]:
        """Sheet by sheet, and then by each key: skills and grades rise, and so do questions."""
        sheets = list(dict.fromkeys(group.sheet for group in self._groups.values()))

        def rank(key: str, value: Any) -> tuple[bool, int, str]:
            if value is not None and self._is_of_the_puzzle(key) and key.lower() in _SCALES:
                value = _SCALES[key.lower()].index(value)
            return (False, value, "") if type(value) is int else (value is None, 0, value or "")

        return sorted(
            self._groups.values(),
            key=lambda group: (
                sheets.index(group.sheet),
                *map(rank, self._keys, group.values),
            ),
        )

    def groups(self) -> dict[str, Record]:
        """The counts of each group, under a name that says which it is."""
        return {
            ", ".join(filter(None, (each.sheet, self._label(each)))): each.counts()
            for each in self._in_order()
        }

    def rows(self) -> Iterable[Record]:
        """A row for each group, or one for all. `group` alone serves for one column of the file."""
        has_keys = len(self._by) > 1 or any(map(self._is_of_the_puzzle, self._by))
        is_grouped = bool(self._by or self._is_form)
        for each in self._in_order() or ([] if is_grouped else [self.all]):
            row: Record = {"group": self._label(each) if is_grouped else None}
            if each.sheet:
                row["sheet"] = each.sheet
            for key, value in zip(self._by if has_keys else (), each.values, strict=False):
                row[f"input_{key}" if key in (*row, *COUNTS) else key] = value
            counts = each.counts()
            yield row | {key: counts[key] for key in COUNTS}


def _puzzle_key(verdict: Verdict) -> tuple[Any, int, str]:
    return verdict.cards, verdict.target, verdict.variant


def _tidied(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


def _alike(name: str) -> str:
    """Names that differ only in letter case or in spaces are one name."""
    return "".join(name.casefold().split())
