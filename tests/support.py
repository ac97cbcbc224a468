import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from s24db.game.variants import VARIANTS

ROOT = Path(__file__).parents[1]
S24DB = [sys.executable, "-m", "s24db"]
VARIANT_NAMES = list(VARIANTS)
DEFAULT_VARIANTS = [name for name, variant in VARIANTS.items() if variant.uses_every_card]


def sql(path, query, *arguments):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, arguments).fetchall()


def content(path):
    """Every row of every table."""
    tables = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(path, f"SELECT * FROM {name}") for (name,) in tables}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
