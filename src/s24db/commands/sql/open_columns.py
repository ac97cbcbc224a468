"""Finds out whether a query leaves the variant, the hand size or the target open for some view.

SQLite itself is asked, by preparing the query without running it. A use of a view *names* a column
if the query no longer means the same once that one use lacks the column.
"""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

from s24db.commands.sql.views import GAME_VIEWS, VIEWS
from s24db.commands.sql.words import Select, Use, Words

_CARDS = r"(?:\w+ \. )?cards"
_JOINED_BY_CARDS = r"\busing \( [^()]*\bcards\b|\bnatural\b"
_EQUAL_CARDS = rf"\bcards ==? {_CARDS}\b"
_GIVEN_CARDS = rf"\bcards (?:==?|in \() ['@:$]|['@:$]\w* ==? {_CARDS}\b"
_OUTER_JOIN = r"\b(?:left|right|full)\b"


class OpenColumns:
    def __init__(
        self,
        connection: sqlite3.Connection,
        words: Words,
        uses: list[Use],
        params: Mapping[str, Any],
    ) -> None:
        self._connection, self._words, self._params = connection, words, params
        self._every_use = uses
        self.reads_classic = any(each.view == "classic" for each in uses)
        self.uses = [each for each in uses if each.view in GAME_VIEWS]

    @cached_property
    def shown(self) -> list[str] | None:
        """The columns of the result. None if the query is wrong, or is no SELECT."""
        return self._columns_of(self._words.statement)

    def is_mentioned(self, column: str) -> bool:
        return column in self._words or column in (self.shown or ())

    def is_also_of_another_table(self, column: str) -> bool:
        """Whether the query reads a column of this name from a user's table, or from `coverage`."""
        return any(
            name == column and not table.startswith("s24db_use") for table, name in self._reads
        )

    def leaves_open(self, column: str) -> bool:
        """A natural join names no column, but passes each on to one more view."""
        unnamed, joins = self._unnamed(column), self._words.count(r"\bnatural\b")
        return len(unnamed) > joins or (bool(unnamed) and not self.is_mentioned(column))

    def leaves_hand_size_open(self) -> bool:
        """Equal cards have an equal size, so a view may get its size through its cards."""
        unnamed = self._unnamed("hand_size")
        sized = [
            each for each in self._every_use if each not in unnamed and each.view != "coverage"
        ]

        def has_own_size(select: Select) -> bool:
            """After an outer join, only the first table's size holds for every row."""
            may_be_any = not select.count(_OUTER_JOIN)
            is_named = any(
                each.select is select and (each.is_first or may_be_any) for each in sized
            )
            is_given = select.count(_GIVEN_CARDS) and not select.count(r"\bor\b")
            return _ties(select) >= select.table_count - 1 and bool(is_named or is_given)

        def has_size(select: Select) -> bool:
            if has_own_size(select):
                return True
            if _ties(select) < select.table_count - 1:
                return False
            inner = (each for each in self._words.selects if each.outer is select)
            if any(each.lead.endswith("cards in (") and has_own_size(each) for each in inner):
                return True
            is_tied_to_outer = select.lead.endswith(("cards in (", "cards not in (")) or (
                _ties(select) >= select.table_count
            )
            return is_tied_to_outer and select.outer is not None and has_size(select.outer)

        return not all(has_size(each.select) for each in unnamed)

    def _unnamed(self, column: str) -> list[Use]:
        """The uses that have this column, and for which the query does not choose its value."""
        query = self._words.statement
        having = [each for each in self.uses if column in VIEWS[each.view][1]]
        named = [each for each in having if self._names(query, each, column)]
        # USING passes a value on from one view to the next, but one of them must have chosen it.
        for select in self._words.selects:
            if not (joins := select.in_using(column)):
                continue
            unjoined = query
            for _, start, end in joins:
                unjoined = unjoined[:start] + "cards".ljust(end - start) + unjoined[end:]
            if self._columns_of(unjoined) is not None:  # Else the name stands bare, for them all.
                only_joined = [each for each in named if not self._names(unjoined, each, column)]
                if len(only_joined) > len(joins):
                    named = [each for each in named if each not in only_joined]
        return [each for each in having if each not in named]

    def _names(self, query: str, use: Use, column: str) -> bool:
        columns, table = VIEWS[use.view][1], _stand_in(use)
        # A `*` reads each column once, each time that its part of the query is used.
        stars = min(self._reads[table, each] for each in columns)
        if self._reads[table, column] > stars:
            return True
        # A CTE that passes `*` on, and is used twice, needs the column named for each time.
        if stars > self._words.count(rf"\b{column}\b") + (self.shown or []).count(column):
            return False
        lacking = f"({_blank_row([each for each in columns if each != column])})"
        then, now = self._columns_of(query), self._columns_of(_with(query, {use: lacking}))
        return now is None or len(now) != len(then or ())

    @cached_property
    def _reads(self) -> Counter[tuple[str, str]]:
        """SQLite reports reads by table and not by alias, so each use gets a table of its own."""
        reads: Counter[tuple[str, str]] = Counter()
        for use in self.uses:
            row = _blank_row(VIEWS[use.view][1])
            self._connection.execute(f"CREATE TEMP VIEW {_stand_in(use)} AS {row}")

        def _count_read(action: int, table: Any, column: Any, *_: Any) -> int:
            if action == sqlite3.SQLITE_READ and not table.startswith("stored_"):
                reads[table, column.lower()] += 1
            return sqlite3.SQLITE_OK

        self._connection.set_authorizer(_count_read)
        self._columns_of(
            _with(self._words.statement, {each: _stand_in(each) for each in self.uses})
        )
        self._connection.set_authorizer(None)
        return reads

    def _columns_of(self, query: str) -> list[str] | None:
        try:
            with closing(self._connection.execute(without_rows(query), self._params)) as cursor:
                # SQLite calls a second `variant` of a subquery `variant:1`.
                return [name.lower().partition(":")[0] for name, *_ in cursor.description]
        except (sqlite3.Error, ValueError, OverflowError):
            return None


def without_rows(query: str) -> str:
    """A query with the same columns, which SQLite answers at once."""
    return f"SELECT * FROM ({query}) WHERE 0 LIMIT 0"


def _ties(select: Select) -> int:
    """How many of its conditions say that two tables have the same cards."""
    equalities = 0 if select.count(r"\bor\b") else select.count(_EQUAL_CARDS)
    return select.count(_JOINED_BY_CARDS) + equalities


def _with(query: str, tables: Mapping[Use, str]) -> str:
    """The query with another table in the place of each of these uses."""
    for use in sorted(tables, key=lambda each: -each.start):
        alias = "" if use.has_alias else f" AS {use.view}"
        query = f"{query[: use.start]} {tables[use]}{alias} {query[use.end :]}"
    return query


def _stand_in(use: Use) -> str:
    return f"s24db_use_{use.start}"


def _blank_row(columns: Sequence[str]) -> str:
    return "SELECT " + ", ".join(f"NULL AS {each}" for each in columns)
