"""Reads puzzles from a file of any released format, with `sqlite3` alone for a quick start."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from threading import RLock
from typing import Any

from s24db.game.cards import Hand, hand_text
from s24db.game.decks import Deck, read_deck
from s24db.game.puzzle import NO_SOLUTIONS, SEPARATOR, Facts
from s24db.game.questions import Question
from s24db.game.scales import SKILLS
from s24db.game.targets import MAX_TARGET, Span, Targets
from s24db.game.variants import Variant
from s24db.store.connections import connect
from s24db.store.coverage import Coverage, Section
from s24db.store.diagnosis import damaged, explain, explained, format_version, read_recovering
from s24db.store.older_formats import table_stand_ins
from s24db.store.schema import ORDER_SLOTS, VARIANT_SLOTS
from s24db.support.errors import DatabaseError, InputError
from s24db.support.signals import interruptible

# Outer joins, so that a row that is missing shows as a contradiction and not as "no solution".
_FACTS = f"""
    id, p.target, solution_count, skill, difficulty_tenths, coalesce(one_solution, (
        SELECT group_concat(expression, '{SEPARATOR}') FROM (
            SELECT expression FROM stored_solution s
            WHERE s.hand_id = id AND s.target = {{target}} AND rank <= ?2 ORDER BY rank)))
"""
_OF_PUZZLES = f"""
    WITH asked (place, hand, goal) AS (VALUES {{}})
    SELECT place, {_FACTS.format(target="goal")} FROM asked
    LEFT JOIN stored_hand ON variant = ?1 AND cards = hand
    LEFT JOIN stored_puzzle p ON p.hand_id = id AND p.target = goal
"""
_OF_A_HAND = f"""
    SELECT {_FACTS.format(target="p.target")} FROM stored_hand
    LEFT JOIN stored_puzzle p ON p.hand_id = id AND p.target BETWEEN ?4 AND ?5
    WHERE variant = ?1 AND cards = ?3
"""
PUZZLES_A_QUERY = 400  # Each takes two parameters, and an old SQLite allows 999.
# 16 MB, as many lookups in random order would otherwise read the same pages again and again.
_LARGER_CACHE = "PRAGMA cache_size = -16000"
EVERY_RANK = MAX_TARGET
DECK_ROWS = "SELECT name, cards FROM stored_deck"
_SKILL_NUMBERS = frozenset(range(len(SKILLS)))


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
        self.key_of = lru_cache(maxsize=1 << 15)(partial(_key_of, self.deck))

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

    def facts_of_each(self, questions: Sequence[Question], limit: int | None) -> Iterator[Facts]:
        """Those of questions in one variant, which the file must cover."""
        most, variant = _most_ranks(limit), questions[0].variant
        puzzles: list[Any] = [(self.key_of(hand), target) for hand, target, _ in questions]
        if len(puzzles) > PUZZLES_A_QUERY:
            self.query(_LARGER_CACHE)
        for start in range(0, len(puzzles), PUZZLES_A_QUERY):
            some = puzzles[start : start + PUZZLES_A_QUERY]
            rows = self.query(_query_for(len(some)), [variant.name, most, *chain(*some)])
            found = [NO_SOLUTIONS] * len(some)
            for at, hand_id, target, count, skill, tenths, joined in rows:
                if hand_id is None or (target is None and joined is not None):
                    raise self._contradiction(some[at][0])
                if target is not None:
                    found[at] = self._facts(some[at][0], count, skill, tenths, joined, limit)
            yield from found

    def facts_by_target(
        self, hand: Hand, targets: Targets, variant: Variant, limit: int | None
    ) -> dict[int, Facts]:
        """Those of each of the targets that the hand makes, ascending. The file must cover them."""
        found, cards = {}, hand_text(hand)
        for span in targets.spans:
            rows = self.query(_OF_A_HAND, (variant.name, _most_ranks(limit), cards, *span))
            if not rows:
                raise self._contradiction(cards)
            rows.sort()  # They come in order, but SQLite would sort them again to promise that.
            for _, target, count, skill, tenths, joined in rows:
                if target is not None:
                    found[target] = self._facts(cards, count, skill, tenths, joined, limit)
        return found

    def _facts(
        self, cards: str, count: Any, skill: Any, tenths: Any, joined: Any, limit: int | None
    ) -> Facts:
        """A stored puzzle, once its rows have been seen to agree."""
        expressions = joined.split(SEPARATOR) if joined else []
        if count is None:  # It is stored with one solution.
            is_sound = len(expressions) == 1 and skill is None
        else:
            is_cut = limit is not None and len(expressions) == _most_ranks(limit)
            is_rated = skill in _SKILL_NUMBERS and type(tenths) is int
            is_sound = is_rated and (0 < len(expressions) == count or is_cut)
        if not is_sound:
            raise self._contradiction(cards)
        return expressions, count, skill, tenths

    def _contradiction(self, cards: str) -> DatabaseError:
        return damaged(self.path, f"its rows for {cards} contradict each other")


def _key_of(deck: Deck, hand: Hand) -> str | None:
    """The text under which a file of this deck has the hand, if it has it."""
    return hand_text(hand) if deck.has(hand) else None


def _most_ranks(limit: int | None) -> int:
    return EVERY_RANK if limit is None else min(max(limit, 1), EVERY_RANK)


@lru_cache(maxsize=16)
def _query_for(count: int) -> str:
    """Its parameters are the variant, the last rank, and then each hand and its target."""
    rows = (f"({at}, ?{2 * at + 3}, ?{2 * at + 4})" for at in range(count))
    return _OF_PUZZLES.format(",".join(rows))


def recorded_decks(rows: list[Any]) -> list[Deck]:
    """The decks in the result of DECK_ROWS: by its name, if that is known, and by its cards."""
    decks = []
    for row in rows:
        for spec in filter(None, row):
            with suppress(InputError):
                decks.append(read_deck(spec))
    return decks
