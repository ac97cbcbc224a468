"""The current format, stated once for the writer, the shards, the queries and `verify`.

It is plain data because workers cannot afford to import SQLAlchemy. The revisions in migrations/
lead an older file to the same schema.
"""

from typing import NamedTuple

FORMAT_VERSION = 2
_INTEGER, _TEXT = "INTEGER NOT NULL", "TEXT NOT NULL"


class Table(NamedTuple):
    name: str
    key: tuple[str, ...]
    columns: dict[str, str]

    def create(self, keyed: bool = True) -> str:
        """Its SQL. Shards leave the key out, as their rows come in order."""
        items = [f"{name} {kind}" for name, kind in self.columns.items()]
        if keyed and self.key:
            items.append(f"PRIMARY KEY ({', '.join(self.key)})")
        clustered = " WITHOUT ROWID" if keyed and len(self.key) > 1 else ""
        return f"CREATE TABLE {self.name} ({', '.join(items)}){clustered}"

    def insert(self, width: int, rows: int = 1) -> str:
        """SQL for rows of its first columns. Any that a revision adds take their defaults."""
        names = ", ".join(list(self.columns)[:width])
        values = ",".join([f"({','.join('?' * width)})"] * rows)
        # OR FAIL spares SQLite the journal with which it could undo half a statement.
        return f"INSERT OR FAIL INTO {self.name} ({names}) VALUES {values}"

    def only(self, *names: str) -> "Table":
        """The table, for rows that fill just these columns."""
        return self._replace(columns={name: self.columns[name] for name in names})


HAND = Table(
    "stored_hand",
    ("id",),
    {"id": _INTEGER, "variant": _TEXT, "hand_size": _INTEGER, "cards": _TEXT, "deals": _INTEGER},
)
# Keyed by hand first, so that a build, which solves hand by hand, only ever appends.
PUZZLE = Table(
    "stored_puzzle",
    ("hand_id", "target"),
    {
        "hand_id": _INTEGER,
        "target": _INTEGER,
        "solution_count": "INTEGER",
        "skill": "INTEGER",  # An index into SKILLS.
        "difficulty_tenths": "INTEGER",
        "one_solution": "TEXT",  # Set in place of those three, and of rows in stored_solution.
    },
)
SOLUTION = Table(
    "stored_solution",
    ("hand_id", "target", "rank"),
    {"hand_id": _INTEGER, "target": _INTEGER, "rank": _INTEGER, "expression": _TEXT},
)
COVERAGE = Table(
    "stored_coverage",
    (),
    {
        "variant": _TEXT,
        "hand_size": _INTEGER,
        "min_target": "INTEGER",
        "max_target": "INTEGER",
        "solutions": f"{_TEXT} DEFAULT 'all'",
    },
)
DIGEST = Table(
    "stored_digest",
    ("variant", "hand_size", "target"),
    {"variant": _TEXT, "hand_size": _INTEGER, "target": _INTEGER, "sha256": _TEXT},
)
MODEL = Table("stored_model", (), {"name": _TEXT})
DECK = Table("stored_deck", (), {"name": _TEXT, "cards": _TEXT})
REVISION = Table("alembic_version", ("version_num",), {"version_num": "VARCHAR(32) NOT NULL"})
TABLES = (HAND, PUZZLE, SOLUTION, COVERAGE, DIGEST, MODEL, DECK, REVISION)

INDEXES = {
    "stored_hand_by_cards": "CREATE UNIQUE INDEX stored_hand_by_cards"
    " ON stored_hand (variant, cards)",
    "stored_hand_by_size": "CREATE INDEX stored_hand_by_size ON stored_hand (variant, hand_size)",
}

# CROSS JOIN makes SQLite find the hand first, so queries use an index without ANALYZE.
VIEWS = {
    "puzzles": """CREATE VIEW puzzles AS
SELECT variant, hand_size, cards, target, solution_count,
    CASE skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication'
        WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    difficulty_tenths / 10.0 AS difficulty,
    CASE WHEN difficulty_tenths < 400 THEN 'easy' WHEN difficulty_tenths < 750 THEN 'medium'
        WHEN difficulty_tenths < 950 THEN 'hard' WHEN difficulty_tenths >= 950 THEN 'expert'
        END AS grade
FROM stored_hand CROSS JOIN stored_puzzle ON hand_id = id""",
    "solutions": """CREATE VIEW solutions AS
SELECT variant, hand_size, cards, p.target AS target, ifnull(s.rank, 1) AS rank,
    ifnull(s.expression, one_solution) AS expression
FROM stored_hand CROSS JOIN stored_puzzle p ON p.hand_id = id
LEFT JOIN stored_solution s ON s.hand_id = id AND s.target = p.target
WHERE ifnull(s.expression, one_solution) NOT NULL""",
    "coverage": """CREATE VIEW coverage AS
SELECT variant, hand_size, min_target, max_target, solutions FROM stored_coverage""",
    "hands": """CREATE VIEW hands AS
SELECT variant, hand_size, cards, deals FROM stored_hand""",
}


def statements() -> dict[str, str]:
    """The SQL that creates each table, index and view, by name."""
    return {table.name: table.create() for table in TABLES} | INDEXES | VIEWS
