"""Upgrades an older file by its Alembic revisions. Format N is revision 000N."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the revisions inside the package; an editable install uses the checkout's.
MIGRATIONS = _PACKAGE / "migrations"
if not MIGRATIONS.is_dir():
    MIGRATIONS = _PACKAGE.parents[1] / "migrations"


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Bring an empty or older database to this format."""
    # Otherwise renaming a table would check, and rewrite, the user's views that name it.
    database.execute("PRAGMA legacy_alter_table = ON")
    engine = create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, f"{version:04}")
