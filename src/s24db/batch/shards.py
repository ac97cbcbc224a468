"""A worker's task: solve a block and write it to a small SQLite file for the parent to merge.

Shards use `sqlite3` and have no keys: importing SQLAlchemy would take longer than many tasks.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from s24db.batch.kernel import text
from s24db.batch.kernel.arrays import Array
from s24db.batch.kernel.stages import solve_block
from s24db.batch.tasks import Task
from s24db.store.schema import HAND, PUZZLE, SOLUTION, Table
from s24db.store.writer import DIGEST_LINES, SHARD_TABLES

_SETTINGS = "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN"
ROWS_PER_INSERT = 64  # Several times faster than one row a statement.


def _insert(shard: sqlite3.Connection, table: Table, *columns: Sequence[object]) -> None:
    width = len(columns)
    flat: list[object] = [None] * (width * len(columns[0]))
    for index, column in enumerate(columns):
        flat[index::width] = column
    done = 0
    for count in (ROWS_PER_INSERT, 1):
        starts = range(done, len(flat) - count * width + 1, count * width)
        shard.executemany(
            table.insert(width, count), (flat[start : start + starts.step] for start in starts)
        )
        done += len(starts) * starts.step


def _insert_by_hand(shard: sqlite3.Connection, table: Table, parts: list[list[Array]]) -> None:
    """Interleave the variants' columns, the first of which is the hand's id."""
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    as_lists = (
        text.expressions(column[order]) if column.dtype.kind == "S" else column[order].tolist()
        for column in columns
    )
    _insert(shard, table, *as_lists)


def write_shard(task: Task, path: Path) -> None:
    block, variants, targets, deck = task
    hands, puzzles, solutions = [], [], []
    with closing(sqlite3.connect(path)) as shard:
        shard.executescript(_SETTINGS)
        for table in *SHARD_TABLES, DIGEST_LINES:
            shard.execute(table.create(keyed=False))
        for variant, rows in zip(variants, solve_block(block, variants, targets), strict=True):
            its_hands = block.rows(variant, deck)
            ids, _, _, cards, _ = zip(*its_hands, strict=True)
            hand_id = np.array(ids)[rows.hand]
            lines = text.expression_lines(block, rows, len(block.orders(variant)))
            hands += its_hands
            puzzles.append(
                [hand_id, rows.target, rows.solution_count, rows.skill, rows.difficulty_tenths]
            )
            solutions.append([hand_id[rows.puzzle], rows.target[rows.puzzle], rows.rank, lines])
            shard.executemany(
                DIGEST_LINES.insert(4),
                (
                    (variant.name, len(block.pattern), *part)
                    for part in text.digest_texts(rows, cards, lines)
                ),
            )
        _insert(shard, HAND, *zip(*sorted(hands), strict=True))
        _insert_by_hand(shard, PUZZLE, puzzles)
        _insert_by_hand(shard, SOLUTION, solutions)
        shard.commit()
