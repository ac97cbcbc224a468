"""Write the SQL that lookups and builds use from SQLAlchemy's model."""

from s24db.store.metadata import schema_sql
from s24db.store.schema import SCHEMA_FILE

SCHEMA_FILE.write_text(schema_sql())
