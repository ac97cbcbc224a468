"""Reads puzzles from a file of any released format, with `sqlite3` alone for a quick start."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from s24db.game.cards import Hand, hand_text
from s24db.game.decks import Deck, read_deck
from s24db.game.puzzle import SEPARATOR, Puzzle, puzzle_from
from s24db.game.questions import Question
from s24db.game.scales import SKILLS
from s24db.game.targets import MAX_TARGET, Span, Targets
from s24db.game.variants import Variant
from s24db.store.connections import connect
from s24db.store.coverage import NOTHING, Coverage, Section
from s24db.store.diagnosis import damaged, explain, explained, format_version, read_recovering
from s24db.store.older_formats import table_stand_ins
from s24db.store.schema import ORDER_SLOTS, VARIANT_SLOTS
from s24db.support.errors import DatabaseError, InputError
from s24db.support.signals import interruptible

# Outer joins, so that a row that is missing shows as a contradiction and not as "no solution".
_ONE_TARGET = """
    SELECT solution_count, skill, difficulty_tenths, expression FROM stored_hand
    LEFT JOIN stored_puzzle p ON p.hand_id = id AND p.target = :target
    LEFT JOIN stored_solution s ON s.hand_id = id AND s.target = :target
    WHERE variant = :variant AND cards = :cards ORDER BY rank
"""
_MANY_TARGETS = """
    SELECT target, solution_count, skill, difficulty_tenths, (
        SELECT group_concat(expression, :separator) FROM (
            SELECT expression FROM stored_solution s
            WHERE s.hand_id = p.hand_id AND s.target = p.target ORDER BY rank))
    FROM stored_hand CROSS JOIN stored_puzzle p ON p.hand_id = id
    WHERE variant = :variant AND cards = :cards AND target BETWEEN :low AND :high ORDER BY target
"""
_ONE_SOLUTION = """
    SELECT target, coalesce(
        one_solution, (SELECT expression FROM stored_solution s
                       WHERE s.hand_id = id AND s.target = p.target AND rank = 1), '')
    FROM stored_hand LEFT JOIN stored_puzzle p ON hand_id = id AND target BETWEEN ? AND ?
    WHERE variant = ? AND cards = ? ORDER BY target
"""
DECK_ROWS = "SELECT name, cards FROM stored_deck"
_UNSOLVABLE: list[Any] = [(None, None, None, None)]
StoredRow = tuple[int, int, int, int, str]
"""A target, a count of solutions, a skill, tenths of difficulty, and the joined solutions."""


class Reader:
    """An open s24db file, for any thread. What it covers is read once, when it is opened."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.format_version = format_version(path)
        self._connect()
        try:
            self.deck, self.coverage = self._read_deck(), self._read_coverage()
        except BaseException:
            self.close()
            raise

    def _connect(self) -> None:
        self._connection = self.new_connection()
        self._lock, self._process = RLock(), os.getpid()

    def new_connection(self) -> sqlite3.Connection:
        """One that sees the tables of the current format, whichever the file has."""
        with explained(self.path), ExitStack() as stack:
            connection = stack.enter_context(closing(connect(self.path)))
            for statement in table_stand_ins(self.format_version):
                read_recovering(connection, self.path, statement)
            stack.pop_all()
        return connection

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, arguments: Any = ()) -> list[Any]:
        if self._process != os.getpid():  # A connection must not cross a fork.
            self._connect()
        try:  # Not `explained`: a context manager costs a tenth of a whole lookup.
            with self._lock:
                return read_recovering(self._connection, self.path, sql, arguments)
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    @contextmanager
    def borrowed(self) -> Iterator[sqlite3.Connection]:
        """The connection, for this thread alone, in a transaction that has its read lock."""
        # Any query reconnects after a fork, and recovers from a crash.
        self.query("PRAGMA user_version")
        with self._lock, explained(self.path), interruptible(self._connection):
            try:
                self._connection.execute("BEGIN")
                self._connection.execute("PRAGMA user_version").close()
                yield self._connection
            finally:
                self._connection.rollback()

    def _read_deck(self) -> Deck:
        if decks := recorded_decks(self.query(DECK_ROWS)):
            return decks[0]
        raise damaged(self.path, "it names no deck")

    def _read_coverage(self) -> Coverage:
        spans: dict[Section, list[Span]] = {}
        for variant, hand_size, is_one, low, high in self.query(
            "SELECT variant, hand_size, solutions = 'one', ifnull(min_target, -:most),"
            " ifnull(max_target, :most) FROM stored_coverage",
            {"most": MAX_TARGET},
        ):
            if {type(hand_size), type(low), type(high)} != {int}:
                raise damaged(self.path, "its coverage is not in whole numbers")
            spans.setdefault(Section(variant, hand_size, bool(is_one)), []).append((low, high))
        return {section: Targets(its_spans) for section, its_spans in spans.items()}

    def covers(self, question: Question, one: bool = False) -> bool:
        """Whether this section has the puzzle, so that the lack of a row means unsolvable."""
        hand, target, variant = question
        targets = self.coverage.get(Section(variant.name, len(hand), one), NOTHING)
        return target in targets and self.deck.has(hand)

    def slot_of(self, variant: str) -> int:
        """The variant's part of the ids of its hands; -1 if it has none."""
        query = "SELECT id / ? % ? FROM stored_hand WHERE variant = ? LIMIT 1"
        return next(
            (slot for (slot,) in self.query(query, (ORDER_SLOTS, VARIANT_SLOTS, variant))), -1
        )

    def model(self) -> str:
        """The name of the difficulty model that scored the file."""
        for (name,) in self.query("SELECT name FROM stored_model"):
            return str(name)
        raise damaged(self.path, "it names no difficulty model")

    def puzzle(self, question: Question, limit: int | None = None) -> Puzzle:
        """A puzzle that the file covers with all its solutions."""
        hand, target, variant = question
        key = {"variant": variant.name, "cards": hand_text(hand), "target": target}
        rows = self.query(_ONE_TARGET, key)
        if rows == _UNSOLVABLE:
            return puzzle_from(question, "database", count=0)
        count, skill, tenths, first = rows[0] if rows else _UNSOLVABLE[0]
        if count != len(rows) or not first or not _is_rating(skill, tenths):
            raise self._contradiction(hand)
        expressions = [row[3] for row in rows[:limit]]
        return puzzle_from(question, "database", expressions, count, skill, tenths)

    def first_solutions(self, hand: Hand, targets: Targets, variant: Variant) -> dict[int, str]:
        """By target, a puzzle's one solution or the first of all. Unsolvable ones are left out."""
        found: dict[int, str] = {}
        for span in targets.spans:
            rows = self.query(_ONE_SOLUTION, (*span, variant.name, hand_text(hand)))
            if rows != [(None, "")]:
                if not rows or not all(text for _, text in rows):
                    raise self._contradiction(hand)
                found.update(rows)
        return found

    def solvable_rows(self, hand: Hand, targets: Targets, variant: Variant) -> list[StoredRow]:
        """The hand's stored puzzles for these targets, ascending."""
        key = {"variant": variant.name, "cards": hand_text(hand), "separator": SEPARATOR}
        rows: list[StoredRow] = []
        for low, high in targets.spans:
            rows += self.query(_MANY_TARGETS, key | {"low": low, "high": high})
        for _, count, skill, tenths, solutions in rows:
            if (
                not solutions
                or solutions.count(SEPARATOR) + 1 != count
                or not _is_rating(skill, tenths)
            ):
                raise self._contradiction(hand)
        return rows

    def _contradiction(self, hand: Hand) -> DatabaseError:
        return damaged(self.path, f"its rows for {hand_text(hand)} contradict each other")


def recorded_decks(rows: list[Any]) -> list[Deck]:
    """The decks in the result of DECK_ROWS: by its name, if that is known, and by its cards."""
    decks = []
    for row in rows:
        for spec in filter(None, row):
            with suppress(InputError):
                decks.append(read_deck(spec))
    return decks


def _is_rating(skill: object, tenths: object) -> bool:
    return skill in range(len(SKILLS)) and type(tenths) is int
