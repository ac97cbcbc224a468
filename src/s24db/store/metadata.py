"""The current format, as SQLAlchemy's model of it. Statistics and Alembic work from this.

After a change here, `make schema` writes schema.sql, which lookups and builds use.
"""

import re

from sqlalchemy import ClauseElement, Column, Index, Integer, MetaData, String, Table, Text
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

metadata = MetaData()

hand = Table(
    "stored_hand",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("variant", Text, nullable=False),
    Column("hand_size", Integer, nullable=False),
    Column("cards", Text, nullable=False),
    Column("deals", Integer, nullable=False),
    Index("stored_hand_by_cards", "variant", "cards", unique=True),
    Index("stored_hand_by_size", "variant", "hand_size"),
)
# Keyed by hand first, so that a build, which solves hand by hand, only ever appends.
puzzle = Table(
    "stored_puzzle",
    metadata,
    Column("hand_id", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("solution_count", Integer),
    Column("skill", Integer),  # An index into SKILLS.
    Column("difficulty_tenths", Integer),
    Column("one_solution", Text),  # Set in place of those three, and of rows in stored_solution.
    sqlite_with_rowid=False,
)
Table(
    "stored_solution",
    metadata,
    Column("hand_id", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("expression", Text, nullable=False),
    sqlite_with_rowid=False,
)
Table(
    "stored_coverage",
    metadata,
    Column("variant", Text, nullable=False),
    Column("hand_size", Integer, nullable=False),
    Column("min_target", Integer),
    Column("max_target", Integer),
    Column("solutions", Text, nullable=False, server_default="all"),
)
Table(
    "stored_digest",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("hand_size", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("sha256", Text, nullable=False),
    sqlite_with_rowid=False,
)
Table(
    "stored_target",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("hand_size", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
Table("stored_model", metadata, Column("name", Text, nullable=False))
Table(
    "stored_deck",
    metadata,
    Column("name", Text, nullable=False),
    Column("cards", Text, nullable=False),
)
Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))


def schema_sql() -> str:
    """The text of schema.sql."""
    tables = metadata.tables.values()
    indexes = sorted((index for table in tables for index in table.indexes), key=str)
    creates: list[ClauseElement] = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    texts = [" ".join(str(each.compile(dialect=sqlite.dialect())).split()) for each in creates]
    # In the order of words that released files have.
    texts = [re.sub(r"(DEFAULT \S+) NOT NULL", r"NOT NULL \1", text) for text in texts]
    return "-- Written from metadata.py by `make schema`.\n" + ";\n".join([*texts, ""])
