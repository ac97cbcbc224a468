"""Record the deck, make room for parts with one solution, add `hands`, and drop STRICT."""

from alembic import op

revision = "0002"
down_revision = "0001"

# STRICT cannot be altered away, so each table is made again: its SQL, and the columns it keeps.
TABLES = {
    "stored_hand": (
        """CREATE TABLE stored_hand (
        id INTEGER NOT NULL,
        variant TEXT NOT NULL,
        hand_size INTEGER NOT NULL,
        cards TEXT NOT NULL,
        deals INTEGER NOT NULL,
        PRIMARY KEY (id))""",
        "id, variant, hand_size, cards, deals",
    ),
    "stored_puzzle": (
        """CREATE TABLE stored_puzzle (
        hand_id INTEGER NOT NULL,
        target INTEGER NOT NULL,
        solution_count INTEGER,
        skill INTEGER,
        difficulty_tenths INTEGER,
        one_solution TEXT,
        PRIMARY KEY (hand_id, target)) WITHOUT ROWID""",
        "hand_id, target, solution_count, skill, difficulty_tenths",
    ),
    "stored_solution": (
        """CREATE TABLE stored_solution (
        hand_id INTEGER NOT NULL,
        target INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        expression TEXT NOT NULL,
        PRIMARY KEY (hand_id, target, rank)) WITHOUT ROWID""",
        "hand_id, target, rank, expression",
    ),
    "stored_coverage": (
        """CREATE TABLE stored_coverage (
        variant TEXT NOT NULL,
        hand_size INTEGER NOT NULL,
        min_target INTEGER,
        max_target INTEGER,
        solutions TEXT NOT NULL DEFAULT 'all')""",
        "variant, hand_size, min_target, max_target",
    ),
    "stored_digest": (
        """CREATE TABLE stored_digest (
        variant TEXT NOT NULL,
        hand_size INTEGER NOT NULL,
        target INTEGER NOT NULL,
        sha256 TEXT NOT NULL,
        PRIMARY KEY (variant, hand_size, target)) WITHOUT ROWID""",
        "variant, hand_size, target, sha256",
    ),
    "stored_model": (
        """CREATE TABLE stored_model (
        name TEXT NOT NULL)""",
        "name",
    ),
}
ADDED = (
    "CREATE TABLE stored_deck (name TEXT NOT NULL, cards TEXT NOT NULL)",
    "INSERT INTO stored_deck VALUES ('standard', '1-13')",
    "CREATE UNIQUE INDEX stored_hand_by_cards ON stored_hand (variant, cards)",
    "CREATE INDEX stored_hand_by_size ON stored_hand (variant, hand_size)",
    """CREATE VIEW puzzles AS
SELECT variant, hand_size, cards, target, solution_count,
    CASE skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication'
        WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    difficulty_tenths / 10.0 AS difficulty,
    CASE WHEN difficulty_tenths < 400 THEN 'easy' WHEN difficulty_tenths < 750 THEN 'medium'
        WHEN difficulty_tenths < 950 THEN 'hard' WHEN difficulty_tenths >= 950 THEN 'expert'
        END AS grade
FROM stored_hand CROSS JOIN stored_puzzle ON hand_id = id""",
    """CREATE VIEW solutions AS
SELECT variant, hand_size, cards, p.target AS target, ifnull(s.rank, 1) AS rank,
    ifnull(s.expression, one_solution) AS expression
FROM stored_hand CROSS JOIN stored_puzzle p ON p.hand_id = id
LEFT JOIN stored_solution s ON s.hand_id = id AND s.target = p.target
WHERE ifnull(s.expression, one_solution) NOT NULL""",
    """CREATE VIEW coverage AS
SELECT variant, hand_size, min_target, max_target, solutions FROM stored_coverage""",
)
HANDS = """CREATE VIEW hands AS
SELECT variant, hand_size, cards, deals FROM stored_hand"""
TAKEN = "SELECT 1 FROM sqlite_master WHERE lower(name) = 'hands' AND type != 'trigger'"


def upgrade() -> None:
    for view in "puzzles", "solutions", "coverage":
        op.execute(f"DROP VIEW IF EXISTS {view}")
    for name, (create, kept) in TABLES.items():
        op.rename_table(name, "stored_former")
        op.execute(create)
        op.execute(f"INSERT INTO {name} ({kept}) SELECT {kept} FROM stored_former")
        op.drop_table("stored_former")
    for statement in ADDED:
        op.execute(statement)
    if not op.get_bind().exec_driver_sql(TAKEN).first():  # A user's own `hands` stays.
        op.execute(HANDS)
