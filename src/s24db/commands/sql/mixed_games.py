"""Refuses a query that would add up several variants or hand sizes without saying so."""

import re
import sqlite3
from collections import defaultdict

from s24db.store.coverage import Coverage
from s24db.support.errors import InputError
from s24db.support.phrases import some_of

_USUAL = {"variant": "standard", "hand_size": 4}
_NOT_MIXED = ("classic", "coverage")
_OUR_TABLES = ("stored_", "s24db_")
_NOT_CODE = r"(?s)'[^']*'|--[^\n]*|/\*.*?\*/"  # Texts and comments.


class Reads:
    """The columns of our views that a query reads, as SQLite reports them while it prepares it."""

    def __init__(self, query: str, views: dict[str, set[str]]) -> None:
        """`views` has the names of our views in each of the databases `main` and `temp`."""
        self._code, self._views = re.sub(_NOT_CODE, " ", query.lower()), views
        self.columns: dict[str, set[str]] = defaultdict(set)

    def record(
        self, action: int, table: str | None, column: str | None, file: str | None, view: str | None
    ) -> None:
        if action == sqlite3.SQLITE_READ and table in self._views.get(file or "", ()):
            self._add(str(table), str(column))
        elif action == sqlite3.SQLITE_READ and view and str(table).startswith(_OUR_TABLES):
            self._add(view.lower(), "")  # As for count(*), which reads no column of the view.

    def _add(self, view: str, column: str) -> None:
        # What a user's own view does with ours is their design, and the query cannot change it.
        is_ours = any(view in names for names in self._views.values())
        if is_ours and re.search(rf"\b{view}\b", self._code):
            self.columns[view].add(column)

    def leaves_open(self, column: str) -> bool:
        """Whether the rows of some view could have any value in this column."""
        reads = [each for view, each in self.columns.items() if view not in _NOT_MIXED]
        unread = [each for each in reads if column not in each]
        # The hands of `classic` have four cards, so they settle the size of those joined to them.
        is_settled = len(unread) < len(reads) or (
            column == "hand_size" and "classic" in self.columns
        )
        if not unread or not is_settled:
            return bool(unread)
        # A join passes the value on to the other views. Equal cards imply an equal size.
        keys = {column, "cards"} if column == "hand_size" else {column}
        joined_by = rf"\bnatural\b|\busing\s*\([^)]*\b(?:{'|'.join(keys)})\b"
        return not re.search(joined_by, self._code) and any(map(keys.isdisjoint, unread))


def check_not_mixed(reads: Reads, coverage: Coverage) -> None:
    mixed, conditions = [], []
    for column, usual in _USUAL.items():
        values = sorted({getattr(section, column) for section in coverage}, key=str)
        if len(values) > 1 and reads.leaves_open(column):
            mixed.append(f"the {column.replace('_', ' ')}s {some_of(list(map(str, values)))}")
            conditions.append(f"{column} = {usual if usual in values else values[0]!r}")
    if mixed:
        raise InputError(
            f"this query would mix {' and '.join(mixed)}; add a condition for each view in it, "
            f"such as WHERE {' AND '.join(conditions)}, or group by that, or use the view "
            "classic, which has only four cards, standard rules and 24"
        )
