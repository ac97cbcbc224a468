"""All that the readers know of the released formats before the current one.

Temporary views and tables give a connection to an older file the current shape, and leave the file
as it is. A temporary name comes before the file's own in every query.
"""

import sqlite3

from s24db.store import schema
from s24db.store.coverage import Coverage, record_built_targets

# In an older file, an object with one of these names is the user's.
FORMAT_THAT_ADDED = {
    "stored_deck": 2,
    "hands": 2,
    "stored_target": 3,
    "classic": 3,
    "outcomes": 3,
    "hand_cards": 3,
}
FORMER_COLUMNS = ("stored_hand.card_bits",)  # Ours, though no later format has them.

_TABLES_OF_FORMAT_1 = {
    "stored_puzzle": "SELECT *, NULL AS one_solution FROM main.stored_puzzle",
    "stored_coverage": "SELECT *, 'all' AS solutions FROM main.stored_coverage",
    "stored_deck": "SELECT 'standard' AS name, '1-13' AS cards",
}


def table_stand_ins(version: int) -> list[str]:
    """The statements after which a file has the tables that lookups and statistics read."""
    tables = _TABLES_OF_FORMAT_1 if version == 1 else {}
    return [f"CREATE TEMP VIEW {name} AS {select}" for name, select in tables.items()]


def add_built_targets(connection: sqlite3.Connection, version: int, coverage: Coverage) -> None:
    """Only the views read this table, so no other reader waits for it to be filled."""
    if version < FORMAT_THAT_ADDED["stored_target"]:
        connection.execute(schema.temporary("stored_target"))
        record_built_targets(connection, coverage)
