"""Counts verdicts: in all, and for each pupil, model, question, worksheet, skill or grade."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from s24db.commands.check.keys import Keys, Ratings, puzzle_of
from s24db.judge.verdict import Verdict
from s24db.output.layout import Record
from s24db.reading.column_names import column_key
from s24db.reading.rows import Row

COUNTS = ("answers", "correct", "hands", "hands_solved", "errors")
Name = tuple[str, ...]
"""A row's values for the keys that are columns. Letter case and spaces do not count in it."""


@dataclass
class Mark:
    """The answers of one group."""

    values: dict[str, Any] = field(default_factory=dict)  # By key, as its first row has them.
    name: Name = ()
    tab: str | None = None
    place: str = ""  # That of its row, if it is one form by itself.
    reasons: Counter[str] = field(default_factory=Counter)
    puzzles: set[object] = field(default_factory=set)
    solved: set[object] = field(default_factory=set)
    worksheets: set[int | None] = field(default_factory=set)
    errors: int = 0

    def add(self, verdicts: Sequence[Verdict]) -> None:
        for verdict in verdicts:
            self.reasons[verdict.reason] += 1
            self.worksheets.add(verdict.worksheet)
            if verdict.cards:
                self.puzzles.add(puzzle_of(verdict))
            if verdict.correct:
                self.solved.add(puzzle_of(verdict))

    def pool(self, other: "Mark") -> None:
        self.tab = self.tab if self.tab == other.tab else None
        self.reasons += other.reasons
        self.puzzles |= other.puzzles
        self.solved |= other.solved
        self.worksheets |= other.worksheets
        self.errors += other.errors

    @property
    def worksheet(self) -> int | None:
        """The one that all its answers are for, if there is just one."""
        return next(iter(self.worksheets)) if len(self.worksheets) == 1 else None

    def counts(self) -> Record:
        return {
            "answers": self.reasons.total(),
            "correct": self.reasons["correct"],
            "reasons": dict(self.reasons.most_common()),
            "hands": len(self.puzzles),
            "hands_solved": len(self.solved),
            "errors": self.errors,
        }


class MarkBook:
    """A *form* is a row that answers a list of questions. Each is counted by itself at first, and
    a pupil's forms are pooled only at the end, once it is known that the name is one pupil's.
    """

    def __init__(self, by: Sequence[str], is_form: bool, has_worksheets: bool, file: str) -> None:
        self.all = Mark()
        self._by, self._is_form, self._file = by, is_form, file
        self._has_worksheets = has_worksheets
        self._keys = Keys(by, is_form, ())  # The first good row settles which are columns.
        self._ratings = Ratings()
        self._marks: dict[object, Mark] = {}
        # For each name, how many forms it has on each tab and for each worksheet.
        self._forms: dict[Name, Counter[tuple[str | None, int | None]]] = defaultdict(Counter)

    def add(self, lot: Sequence[tuple[Row, list[Verdict]]]) -> list[str]:
        """Gives the name of whoever answered each row, where the keys tell it."""
        first, verdicts = lot[0][0], [verdict for _, of_a_row in lot for verdict in of_a_row]
        if not self.all.reasons:
            self._keys = Keys(self._by, self._is_form, tuple(first.input))
            self._keys.check_are_known(self._file)
        self.all.add(verdicts)
        if not self._has_a_group(first):
            return [""] * len(lot)
        if self._keys.needs_ratings:
            self._ratings.add(verdicts)
        return [self._add_row(row, of_a_row) for row, of_a_row in lot]

    def add_error(self, row: Row) -> None:
        self.all.errors += 1
        if self._has_a_group(row):
            self._add_row(row, [])

    def _has_a_group(self, row: Row) -> bool:
        return bool(self._by or self._is_form or row.sheet)

    def _add_row(self, row: Row, verdicts: list[Verdict]) -> str:
        """A row without verdicts is a bad one."""
        keys = self._keys
        own = {key.name: key.value(row) for key in keys.of_the_row}
        name = tuple("".join(each.casefold().split()) for each in own.values())
        place = row.place if self._is_form and own else ""

        def mark_for(of_the_puzzle: dict[str, Any]) -> Mark:
            group = row.sheet, place, name, *of_the_puzzle.values()
            if group not in self._marks:
                self._marks[group] = Mark(own | of_the_puzzle, name, row.sheet, place)
            return self._marks[group]

        for number, verdict in enumerate(verdicts, len(verdicts) > 1):
            values = {
                key.name: key.value(verdict, number, self._ratings) for key in keys.of_the_puzzle
            }
            mark_for(values).add([verdict])
        if not verdicts:
            mark_for({key.name: None for key in keys.of_the_puzzle}).errors += 1
        is_repeated = False
        if place:
            worksheet = (
                next((each.worksheet for each in verdicts), None) if self._has_worksheets else 1
            )
            self._forms[name][row.sheet, worksheet] += 1
            is_repeated = self._forms[name][row.sheet, worksheet] > 1
        return _who(own.values(), place if is_repeated or not any(name) else "")

    def _is_one_pupil(self, name: Name) -> bool:
        """A name that comes twice for one worksheet, or twice on one tab, may be two pupils'."""
        tabs, worksheets = zip(*self._forms[name].elements(), strict=True)
        known = [list(filter(None, each)) for each in (tabs, worksheets)]
        return any(name) and all(len(each) == len(set(each)) for each in known)

    def _finished(self) -> list[tuple[str, Mark]]:
        """Each group with its name, in order. A pupil's forms are pooled where that is safe."""
        keys = self._keys
        pupils = set(filter(self._is_one_pupil, self._forms))
        on_a_tab = Counter(
            (name, tab) for name, forms in self._forms.items() for tab, _ in forms.elements()
        )
        marks: dict[object, Mark] = {}
        for group, mark in self._marks.items():
            is_pooled = bool(self._by) and mark.name in pupils
            if is_pooled:
                group = mark.name, *(mark.values[key.name] for key in keys.of_the_puzzle)
            # A form is told from its namesakes by its worksheet, or else by its place.
            is_told = is_pooled or (mark.name in pupils and mark.worksheet is not None)
            is_told |= any(mark.name) and on_a_tab[mark.name, mark.tab] == 1
            blank = Mark(mark.values, mark.name, mark.tab, "" if is_told else mark.place)
            marks.setdefault(group, blank).pool(mark)
        tabs = {
            tab: at for at, tab in enumerate(dict.fromkeys(each.tab for each in marks.values()))
        }
        is_by_tab = not (self._by and self._forms)
        ordered = sorted(
            marks.values(), key=lambda each: (is_by_tab and tabs[each.tab], keys.rank(each.values))
        )
        return [(_name_of(mark, keys), mark) for mark in ordered]

    def groups(self) -> dict[str, Record]:
        """The counts of each group, under a title that says which it is."""
        are_several = not self._by and len(self.all.worksheets - {None}) > 1
        groups = {}
        for name, mark in self._finished():
            worksheet = f"worksheet {mark.worksheet}" if are_several and mark.worksheet else ""
            groups[", ".join(filter(None, (mark.tab, name, worksheet)))] = mark.counts()
        return groups

    def rows(self) -> Iterator[Record]:
        """A row for each group, or one for all. `group` alone serves for one column of the file."""
        keys, is_grouped = self._keys, bool(self._by or self._is_form)
        has_tabs = any(mark.tab for mark in self._marks.values())
        for name, mark in self._finished() or ([] if is_grouped else [("", self.all)]):
            row: Record = {"group": name if is_grouped else None}
            if has_tabs:
                row["sheet"] = mark.tab
            if self._has_worksheets:
                row["worksheet"] = mark.worksheet
            for key in keys.every if len(self._by) > 1 or keys.of_the_puzzle else ():
                is_taken = column_key(key.name) in map(column_key, (*row, *COUNTS))
                title = f"input_{key.name}" if is_taken and key in keys.of_the_row else key.name
                row[title] = mark.values[key.name]
            counts = mark.counts()
            yield row | {key: counts[key] for key in COUNTS}


def _who(own_values: Iterable[str], place: str) -> str:
    name = ", ".join(filter(None, own_values))
    return f"{name} ({place})" if name and place else name or place


def _name_of(mark: Mark, keys: Keys) -> str:
    who = _who([mark.values[key.name] for key in keys.of_the_row], mark.place)
    labels = (key.label(mark.values[key.name]) for key in keys.of_the_puzzle)
    return ", ".join(filter(None, [who, *labels]))
