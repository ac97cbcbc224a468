"""The current format as plain SQL, since importing SQLAlchemy takes as long as a small build."""

import re
from pathlib import Path

FORMAT_VERSION = 2
VARIANT_SLOTS, ORDER_SLOTS = 16, 128  # A hand's id counts multisets, then these.
SCHEMA_FILE = Path(__file__).with_name("schema.sql")


def statements() -> dict[str, str]:
    """The SQL that creates each table, index and view, by name."""
    found = re.finditer(r"CREATE (?:[A-Z]+ )+(\w+)[^;]+", SCHEMA_FILE.read_text())
    return {match[1]: match[0] for match in found}
