"""Write the SQL that lookups and builds use from SQLAlchemy's model."""

import re

from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from s24db.store.metadata import metadata
from s24db.store.schema import SCHEMA_FILE


def schema_sql():
    """The text of schema.sql."""
    tables = metadata.tables.values()
    indexes = sorted((index for table in tables for index in table.indexes), key=str)
    creates = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    texts = [" ".join(str(each.compile(dialect=sqlite.dialect())).split()) for each in creates]
    # In the order of words that released files have.
    texts = [re.sub(r"(DEFAULT \S+) NOT NULL", r"NOT NULL \1", text) for text in texts]
    return "-- Written from metadata.py by `make schema`.\n" + ";\n".join([*texts, ""])


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_sql())
