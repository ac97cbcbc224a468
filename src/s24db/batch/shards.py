"""A worker's task: solve a block and write it to a small SQLite file for the parent to merge.

Shards use `sqlite3` and have no keys: importing SQLAlchemy would take longer than many tasks.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from s24db.batch.kernel import text
from s24db.batch.kernel.arrays import Array
from s24db.batch.kernel.stages import solve_block
from s24db.batch.numbering import HandRow
from s24db.batch.sweep import Sweep
from s24db.batch.tasks import BuildTask, multisets_at_once
from s24db.game.variants import Variant
from s24db.store.schema import HAND, PUZZLE, SOLUTION, Table
from s24db.store.writer import DIGEST_LINES, SHARD_TABLES

_SETTINGS = "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN"
ROWS_PER_INSERT = 128  # Several times faster than one row a statement.


def _insert(shard: sqlite3.Connection, table: Table, *columns: Array | Sequence[object]) -> None:
    all_numbers = all(isinstance(column, np.ndarray) for column in columns)
    rows = np.empty((len(columns[0]), len(columns)), dtype=np.int64 if all_numbers else object)
    for index, column in enumerate(columns):
        rows[:, index] = column
    in_bulk = len(rows) // ROWS_PER_INSERT * ROWS_PER_INSERT
    for some, count in (rows[:in_bulk], ROWS_PER_INSERT), (rows[in_bulk:], 1):
        statements = map(np.ndarray.tolist, some.reshape(-1, count * len(columns)))
        shard.executemany(table.insert(len(columns), count), statements)


def _insert_by_hand(shard: sqlite3.Connection, table: Table, parts: list[list[Array]]) -> None:
    """Interleave the variants' columns, the first of which is the hand's id."""
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    in_order = (column.take(order) for column in columns)
    _insert(
        shard,
        table,
        *(text.expressions(each) if each.dtype.kind == "S" else each for each in in_order),
    )


def write_shard(task: BuildTask, path: Path) -> None:
    with closing(sqlite3.connect(path)) as shard:
        shard.executescript(_SETTINGS)
        for table in *SHARD_TABLES, DIGEST_LINES:
            shard.execute(table.create(keyed=False))
        if task.one:
            pieces, write_solutions = [task.block], _write_one_solution
        else:
            pieces = list(task.block.pieces(multisets_at_once(task.targets, task.block.pattern)))
            write_solutions = _write_all_solutions
        for block in pieces:
            hands = [block.rows(variant, task.deck) for variant in task.variants]
            _insert(shard, HAND, *zip(*sorted(chain(*hands)), strict=True))
            write_solutions(shard, task._replace(block=block), hands)
        shard.commit()


def _write_digest_lines(
    shard: sqlite3.Connection, task: BuildTask, variant: Variant, texts: Iterable[tuple[int, bytes]]
) -> None:
    rows = ((variant.name, len(task.block.pattern), *part) for part in texts)
    shard.executemany(DIGEST_LINES.insert(4), rows)


def _write_all_solutions(
    shard: sqlite3.Connection, task: BuildTask, hands: list[list[HandRow]]
) -> None:
    block, variants = task.block, task.variants
    puzzles, solutions = [], []
    for variant, its_hands, rows in zip(
        variants, hands, solve_block(block, variants, task.targets), strict=True
    ):
        ids, _, _, cards, _ = zip(*its_hands, strict=True)
        hand_id = np.array(ids)[rows.hand]
        lines = text.expression_lines(block, rows, len(block.orders(variant)))
        puzzles.append(
            [hand_id, rows.target, rows.solution_count, rows.skill, rows.difficulty_tenths]
        )
        solutions.append([hand_id[rows.puzzle], rows.target[rows.puzzle], rows.rank, lines])
        _write_digest_lines(shard, task, variant, text.digest_texts(rows, cards, lines))
    _insert_by_hand(shard, PUZZLE, puzzles)
    _insert_by_hand(shard, SOLUTION, solutions)


def _write_one_solution(
    shard: sqlite3.Connection, task: BuildTask, hands: list[list[HandRow]]
) -> None:
    by_id = {}
    for variant, its_hands in zip(task.variants, hands, strict=True):
        sweep, lines = Sweep(variant, task.targets), defaultdict(list)
        for (number, _, _, cards, _), hand in zip(
            its_hands, task.block.hands(variant), strict=True
        ):
            by_id[number] = sweep.solutions(hand)
            for target, expression in by_id[number].items():
                lines[target].append(f"{cards}|{expression}\n")
        texts = ((target, "".join(each).encode()) for target, each in lines.items())
        _write_digest_lines(shard, task, variant, texts)
    ids: list[int] = []
    targets: list[int] = []
    expressions: list[str] = []
    for number, found in sorted(by_id.items()):
        ascending = sorted(found)
        ids += [number] * len(found)
        targets += ascending
        expressions += map(found.__getitem__, ascending)
    _insert(shard, PUZZLE.only("hand_id", "target", "one_solution"), ids, targets, expressions)
