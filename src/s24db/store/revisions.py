"""Creates and upgrades a file by its Alembic revisions. Format N is revision 000N."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from s24db.store.file import APPLICATION_ID

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the revisions inside the package; an editable install uses the checkout's.
MIGRATIONS = _PACKAGE / "migrations"
if not MIGRATIONS.is_dir():
    MIGRATIONS = _PACKAGE.parents[1] / "migrations"


def upgrade(connection: Connection, version: int) -> None:
    """Bring an empty or older database to this format."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, f"{version:04}")
    connection.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID, 'big')}")
    connection.exec_driver_sql(f"PRAGMA user_version = {version}")
    connection.commit()
