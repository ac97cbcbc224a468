"""The current format, as SQLAlchemy's model of it. Statistics and Alembic work from this.

After a change here, `make schema` writes schema.sql, which lookups and builds use.
"""

from sqlalchemy import Column, Index, Integer, MetaData, String, Table, Text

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
