"""Runs Alembic on the connection that s24db hands over.

From the command line there is none, so `alembic check` and `alembic revision --autogenerate`
compare the model with a database in memory that has had every revision.
"""

from alembic import context
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import create_engine

from s24db.store.metadata import metadata


def revised_in_memory():
    connection = create_engine("sqlite://").connect()
    migration = MigrationContext.configure(connection)
    with Operations.context(migration):
        for revision in reversed(list(context.script.walk_revisions())):
            revision.module.upgrade()
    migration.stamp(context.script, "head")
    return connection


def is_ours(name, kind, _parents):
    """A file may hold a user's own tables and indexes too."""
    return kind not in ("table", "index") or name.startswith("stored_")


context.configure(
    connection=context.config.attributes.get("connection") or revised_in_memory(),
    target_metadata=metadata,
    include_name=is_ours,
    compare_server_default=True,
)
with context.begin_transaction():
    context.run_migrations()
