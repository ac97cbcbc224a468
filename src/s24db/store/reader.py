"""Reads puzzles through the public SQL interface, with `sqlite3` alone for a quick start."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import groupby
from pathlib import Path

from s24db.game.cards import Hand, hand_text
from s24db.game.decks import STANDARD_DECK
from s24db.game.puzzle import Puzzle, solutions_from
from s24db.game.targets import MAX_TARGET, Span, Targets
from s24db.game.variants import Variant
from s24db.store.file import (
    PathLike,
    connect_read_only,
    damaged,
    explain,
    explained,
    format_version,
    locate,
)

Coverage = dict[tuple[str, int], Targets]
"""The targets that are built, by variant name and hand size."""
NOTHING = Targets()

_FROM_HAND = """
    FROM puzzles JOIN solutions USING (variant, cards, target) WHERE variant = ? AND cards = ?
"""
_ONE_TARGET = f"SELECT skill, difficulty, expression {_FROM_HAND} AND target = ? ORDER BY rank"
_MANY_TARGETS = f"""
    SELECT skill, difficulty, expression, target {_FROM_HAND} AND target BETWEEN ? AND ?
    ORDER BY target, rank
"""


class Reader:
    """An open s24db file. It keeps seeing the file as it was, even if a build replaces it."""

    def __init__(self, path: Path) -> None:
        self.path, self.deck = path, STANDARD_DECK
        self.format_version = format_version(path)
        with explained(path):
            self.connection = connect_read_only(path)
            try:
                self.coverage = self._read_coverage()
            except sqlite3.Error:
                self.close()
                raise

    def close(self) -> None:
        self.connection.close()

    def _read_coverage(self) -> Coverage:
        spans: dict[tuple[str, int], list[Span]] = {}
        for variant, hand_size, low, high in self.connection.execute(
            "SELECT variant, hand_size, ifnull(min_target, -?1), ifnull(max_target, ?1)"
            " FROM coverage",
            (MAX_TARGET,),
        ):
            spans.setdefault((variant, hand_size), []).append((low, high))
        return {key: Targets(its_spans) for key, its_spans in spans.items()}

    def covered(self, variant: Variant, hand_size: int) -> Targets:
        """The targets that are built for these hands."""
        return self.coverage.get((variant.name, hand_size), NOTHING)

    def covers(self, hand: Hand, target: int, variant: Variant) -> bool:
        """Whether the lack of a row for this puzzle means that it is unsolvable."""
        return self.deck.has(hand) and target in self.covered(variant, len(hand))

    def model(self) -> str:
        """The name of the difficulty model that scored the file."""
        with explained(self.path):
            row = self.connection.execute("SELECT name FROM stored_model").fetchone()
        if row is None:
            raise damaged(self.path, "it names no difficulty model")
        return str(row[0])

    def puzzle(self, hand: Hand, target: int, variant: Variant, limit: int | None = None) -> Puzzle:
        """A puzzle that the file covers."""
        try:  # Not `explained`: a context manager costs a tenth of the whole lookup.
            query = self.connection.execute(_ONE_TARGET, (variant.name, hand_text(hand), target))
            return stored_puzzle(hand, target, variant, query.fetchall(), limit)
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def solvable_puzzles(self, hand: Hand, targets: Targets, variant: Variant) -> Iterator[Puzzle]:
        """The hand's stored puzzles for these targets, ascending."""
        for low, high in targets.spans:
            with explained(self.path):
                arguments = variant.name, hand_text(hand), low, high
                rows = self.connection.execute(_MANY_TARGETS, arguments).fetchall()
            for target, its_rows in groupby(rows, key=lambda row: row[3]):
                yield stored_puzzle(hand, target, variant, [row[:3] for row in its_rows])


def open_reader(given: PathLike | None) -> tuple[Path, Reader | None]:
    """The file's path and a reader, which is None if no path was given and nothing is built."""
    path = locate(given)
    return path, Reader(path) if given is not None or os.path.exists(path) else None


@contextmanager
def reading(given: PathLike | None) -> Iterator[tuple[Path, Reader | None]]:
    """`open_reader`, closed at the end of the block."""
    path, reader = open_reader(given)
    with closing(reader) if reader else nullcontext():
        yield path, reader


def stored_puzzle(
    hand: Hand,
    target: int,
    variant: Variant,
    rows: list[tuple[str, float, str]],
    limit: int | None = None,
) -> Puzzle:
    """The puzzle with these rows of skill, difficulty and expression; none means unsolvable."""
    return Puzzle(
        cards=hand,
        target=target,
        variant=variant.name,
        dedupe="distinct",
        source="database",
        skill=rows[0][0] if rows else None,
        difficulty=rows[0][1] if rows else None,
        solution_count=len(rows),
        solutions=solutions_from([row[2] for row in rows[:limit]], variant),
    )
