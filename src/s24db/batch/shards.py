"""A worker's task: solve a block and write it to a small SQLite file for the parent to merge.

Shards use `sqlite3` and have no keys: importing SQLAlchemy would take longer than many tasks.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from s24db.batch import text
from s24db.batch.kernel import solve_block
from s24db.batch.plan import Task

_SCHEMA = """
    PRAGMA page_size = 32768;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    BEGIN;
    CREATE TABLE stored_hand (id, variant, hand_size, cards, card_bits, deals);
    CREATE TABLE stored_puzzle (hand_id, target, solution_count, skill, difficulty_tenths);
    CREATE TABLE stored_solution (hand_id, target, rank, expression);
    CREATE TABLE lines (variant, hand_size, target, text);
"""
ROWS_PER_INSERT = 64  # Several times faster than one row a statement.


def _insert(shard: sqlite3.Connection, table: str, *columns: Sequence[object]) -> None:
    width = len(columns)
    flat: list[object] = [None] * (width * len(columns[0]))
    for index, column in enumerate(columns):
        flat[index::width] = column
    row = f"({','.join('?' * width)})"
    done = 0
    for count in (ROWS_PER_INSERT, 1):
        starts = range(done, len(flat) - count * width + 1, count * width)
        shard.executemany(
            f"INSERT INTO {table} VALUES {','.join([row] * count)}",
            (flat[start : start + starts.step] for start in starts),
        )
        done += len(starts) * starts.step


def write_shard(task: Task, path: Path) -> None:
    block, variants, targets = task
    with closing(sqlite3.connect(path)) as shard:
        shard.executescript(_SCHEMA)
        for variant, rows in zip(variants, solve_block(block, variants, targets), strict=True):
            hands = block.rows(variant)
            hand_id = rows.hand + block.ids(variant).start
            lines = text.expression_lines(block, rows, len(block.orders(variant)))
            puzzles = hand_id, rows.target, rows.solution_count, rows.skill, rows.difficulty_tenths
            solutions = hand_id[rows.puzzle], rows.target[rows.puzzle], rows.rank
            _insert(shard, "stored_hand", *zip(*hands, strict=True))
            _insert(shard, "stored_puzzle", *map(np.ndarray.tolist, puzzles))
            _insert(
                shard,
                "stored_solution",
                *map(np.ndarray.tolist, solutions),
                text.expressions(lines),
            )
            shard.executemany(
                "INSERT INTO lines VALUES (?, ?, ?, ?)",
                (
                    (variant.name, len(block.pattern), *part)
                    for part in text.digest_texts(rows, [hand[3] for hand in hands], lines)
                ),
            )
        shard.commit()
