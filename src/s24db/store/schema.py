"""The stored tables. The revisions in migrations/ create them, and the public views over them."""

from sqlalchemy import Column, Index, Integer, MetaData, Table, Text
from sqlalchemy.schema import SchemaItem

metadata = MetaData()


def _table(name: str, *items: SchemaItem, rowid: bool = True) -> Table:
    return Table(name, metadata, *items, sqlite_strict=True, sqlite_with_rowid=rowid)


hand = _table(
    "stored_hand",
    Column("id", Integer, primary_key=True),
    Column("variant", Text, nullable=False),
    Column("hand_size", Integer, nullable=False),
    Column("cards", Text, nullable=False),
    Column("card_bits", Integer, nullable=False),  # Bit c-1 is set if the hand holds card c.
    Column("deals", Integer, nullable=False),
    Index("stored_hand_by_cards", "variant", "cards", unique=True),
    Index("stored_hand_by_size", "variant", "hand_size"),
)

# Keyed by hand first, so that a build, which solves hand by hand, only ever appends.
puzzle = _table(
    "stored_puzzle",
    Column("hand_id", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("solution_count", Integer, nullable=False),
    Column("skill", Integer, nullable=False),  # An index into SKILLS.
    Column("difficulty_tenths", Integer, nullable=False),
    rowid=False,
)

solution = _table(
    "stored_solution",
    Column("hand_id", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("expression", Text, nullable=False),
    rowid=False,
)

coverage = _table(
    "stored_coverage",
    Column("variant", Text, nullable=False),
    Column("hand_size", Integer, nullable=False),
    Column("min_target", Integer),
    Column("max_target", Integer),
)

digest = _table(
    "stored_digest",
    Column("variant", Text, primary_key=True),
    Column("hand_size", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("sha256", Text, nullable=False),
    rowid=False,
)

model = _table("stored_model", Column("name", Text, nullable=False))
