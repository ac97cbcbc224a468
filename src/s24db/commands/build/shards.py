"""A worker's task: solve a block and write it to a small SQLite file for the parent to merge.

A shard's tables have the names of the database's, but no keys, as their rows come in order. Its
table `lines` has its share of the text that each digest covers. Puzzles with one solution are in
`one_each`, as a JSON object for each hand, which SQLite unpacks about as fast as it reads rows. So
they are inserted once, and not twice.
"""

import marshal
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from s24db.arrays.groups import Array
from s24db.arrays.kernel import text
from s24db.arrays.kernel.stages import solve_block
from s24db.arrays.sweep.one_each import solve_hands
from s24db.commands.build.numbering import HAND_COLUMNS, HandRow, hand_rows
from s24db.commands.build.tasks import BuildTask, multisets_at_once
from s24db.game.variants import Variant
from s24db.store.writer import insert_sql

_SETTINGS = "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN"
RATING_COLUMNS = ("solution_count", "skill", "difficulty_tenths")
ROWS_PER_INSERT = 128  # Several times faster than one row a statement.


def _insert(shard: sqlite3.Connection, table: str, **columns: Array | Sequence[object]) -> None:
    shard.execute(f"CREATE TABLE IF NOT EXISTS {table} ({', '.join(columns)})")
    all_numbers = all(isinstance(column, np.ndarray) for column in columns.values())
    count = max(map(len, columns.values()))
    rows = np.empty((count, len(columns)), dtype=np.int64 if all_numbers else object)
    for index, column in enumerate(columns.values()):
        rows[:, index] = column
    in_bulk = count // ROWS_PER_INSERT * ROWS_PER_INSERT
    for some, at_once in (rows[:in_bulk], ROWS_PER_INSERT), (rows[in_bulk:], 1):
        statements = map(np.ndarray.tolist, some.reshape(-1, at_once * len(columns)))
        shard.executemany(insert_sql(table, columns, at_once), statements)


def _insert_by_hand(shard: sqlite3.Connection, table: str, parts: list[dict[str, Array]]) -> None:
    """Interleave the rows of several variants."""
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    order = np.argsort(columns["hand_id"], kind="stable")
    for name, column in columns.items():
        columns[name] = column.take(order)
    texts = {
        name: text.expressions(each) for name, each in columns.items() if each.dtype.kind == "S"
    }
    _insert(shard, table, **columns | texts)


def write_shard(task: BuildTask, path: Path) -> None:
    with closing(sqlite3.connect(path)) as shard:
        shard.executescript(_SETTINGS)
        shard.execute("CREATE TABLE lines (variant, hand_size, by_target)")
        shard.execute("CREATE TABLE one_each (hand_id, by_target)")
        if task.one:
            pieces, write_solutions = [task.block], _write_one_solution
        else:
            pieces = list(task.block.pieces(multisets_at_once(task.targets, task.block.pattern)))
            write_solutions = _write_all_solutions
        for block in pieces:
            hands = [
                hand_rows(block, variant, task.slots[variant.name], task.deck)
                for variant in task.variants
            ]
            columns = zip(*sorted(chain(*hands)), strict=True)
            _insert(shard, "stored_hand", **dict(zip(HAND_COLUMNS, columns, strict=True)))
            write_solutions(shard, task._replace(block=block), hands)
        shard.commit()


def _write_digest_lines(
    shard: sqlite3.Connection, task: BuildTask, variant: Variant, texts: Iterable[tuple[int, bytes]]
) -> None:
    row = variant.name, len(task.block.pattern), marshal.dumps(list(texts))
    shard.execute("INSERT INTO lines VALUES (?, ?, ?)", row)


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
        keys = {"hand_id": hand_id, "target": rows.target}
        puzzles.append(keys | {name: getattr(rows, name) for name in RATING_COLUMNS})
        of_solution = {name: column[rows.puzzle] for name, column in keys.items()}
        solutions.append(of_solution | {"rank": rows.rank, "expression": lines})
        numbers = [*(getattr(rows, name)[rows.puzzle] for name in RATING_COLUMNS), rows.rank]
        texts = text.digest_texts(
            cards, rows.hand[rows.puzzle], of_solution["target"], numbers, lines
        )
        _write_digest_lines(shard, task, variant, texts)
    _insert_by_hand(shard, "stored_puzzle", puzzles)
    _insert_by_hand(shard, "stored_solution", solutions)


def _write_one_solution(
    shard: sqlite3.Connection, task: BuildTask, hands: list[list[HandRow]]
) -> None:
    rows: list[tuple[int, str]] = []
    for variant, its_hands in zip(task.variants, hands, strict=True):
        ids, _, _, cards, _ = zip(*its_hands, strict=True)
        found = solve_hands(task.block.hands(variant), variant, task.targets, task.deck.cards)
        rows += text.json_by_hand(np.array(ids)[found.hand], found.target, found.line)
        _write_digest_lines(
            shard, task, variant, text.digest_texts(cards, found.hand, found.target, (), found.line)
        )
    shard.executemany("INSERT INTO one_each VALUES (?, ?)", sorted(rows))
