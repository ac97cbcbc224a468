"""The current format as plain SQL, since importing SQLAlchemy takes as long as a small build."""

import re
from functools import cache
from pathlib import Path

FORMAT_VERSION = 3
VARIANT_SLOTS, ORDER_SLOTS = 16, 128  # A hand's id counts multisets, then these.
# A user may have had these names before a release needed them. Such a file lacks our view.
LATER_VIEWS = ("classic", "outcomes", "hands", "hand_cards")
SCHEMA_FILE, VIEWS_FILE = map(Path(__file__).with_name, ("schema.sql", "views.sql"))


def statements() -> dict[str, str]:
    """The SQL that creates each table, index and view, by name."""
    return _statements_in(SCHEMA_FILE) | _statements_in(VIEWS_FILE)


@cache
def _statements_in(file: Path) -> dict[str, str]:
    found = re.finditer(r"CREATE (?:[A-Z]+ )+(\w+)[^;]+", file.read_text())
    return {match[1]: match[0] for match in found}


def temporary(name: str) -> str:
    """The SQL that creates a table or a view for one connection only."""
    return statements()[name].replace("CREATE", "CREATE TEMP", 1)
