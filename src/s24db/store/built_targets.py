"""Lists the targets that are built, one by one, as a view cannot count through a range."""

import sqlite3

from s24db.store.coverage import MOST_LISTED_TARGETS, Coverage

_MADE_BY_SOME_HAND = """
    INSERT OR IGNORE INTO stored_target SELECT variant, hand_size, target FROM stored_digest
    WHERE variant = ? AND hand_size = ? AND target BETWEEN ? AND ?
"""


def record_built_targets(database: sqlite3.Connection, coverage: Coverage) -> None:
    """Of a range that is too long to list, only the targets that some hand makes are kept."""
    database.execute("DELETE FROM stored_target")
    for (variant, hand_size, _), targets in coverage.items():
        for low, high in targets.spans:
            if high - low < MOST_LISTED_TARGETS:
                rows = ((variant, hand_size, target) for target in range(low, high + 1))
                database.executemany("INSERT OR IGNORE INTO stored_target VALUES (?, ?, ?)", rows)
            else:
                database.execute(_MADE_BY_SOME_HAND, (variant, hand_size, low, high))
