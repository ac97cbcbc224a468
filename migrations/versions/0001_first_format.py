"""Hands, puzzles, solutions, coverage and digests, with the public views."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

VIEWS = (
    # CROSS JOIN makes SQLite find the hand first, so queries use an index without ANALYZE.
    """CREATE VIEW puzzles AS
SELECT variant, hand_size, cards, target, solution_count,
    CASE skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication'
        WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    difficulty_tenths / 10.0 AS difficulty,
    CASE WHEN difficulty_tenths < 400 THEN 'easy' WHEN difficulty_tenths < 750 THEN 'medium'
        WHEN difficulty_tenths < 950 THEN 'hard' ELSE 'expert' END AS grade
FROM stored_hand CROSS JOIN stored_puzzle ON hand_id = id""",
    """CREATE VIEW solutions AS
SELECT variant, hand_size, cards, target, rank, expression
FROM stored_hand CROSS JOIN stored_solution ON hand_id = id""",
    """CREATE VIEW coverage AS
SELECT variant, hand_size, min_target, max_target FROM stored_coverage""",
)


def create_table(table: str, key: list[str], **columns: type[sa.types.TypeEngine]) -> None:
    op.create_table(
        table,
        *(
            sa.Column(column, kind, nullable=column in ("min_target", "max_target"))
            for column, kind in columns.items()
        ),
        *([sa.PrimaryKeyConstraint(*key)] if key else []),
        sqlite_strict=True,
        sqlite_with_rowid=len(key) < 2,
    )


def upgrade() -> None:
    integer, text = sa.Integer, sa.Text
    create_table(
        "stored_hand",
        ["id"],
        id=integer,
        variant=text,
        hand_size=integer,
        cards=text,
        card_bits=integer,
        deals=integer,
    )
    op.create_index("stored_hand_by_cards", "stored_hand", ["variant", "cards"], unique=True)
    op.create_index("stored_hand_by_size", "stored_hand", ["variant", "hand_size"])
    create_table(
        "stored_puzzle",
        ["hand_id", "target"],
        hand_id=integer,
        target=integer,
        solution_count=integer,
        skill=integer,
        difficulty_tenths=integer,
    )
    create_table(
        "stored_solution",
        ["hand_id", "target", "rank"],
        hand_id=integer,
        target=integer,
        rank=integer,
        expression=text,
    )
    create_table(
        "stored_coverage",
        [],
        variant=text,
        hand_size=integer,
        min_target=integer,
        max_target=integer,
    )
    create_table(
        "stored_digest",
        ["variant", "hand_size", "target"],
        variant=text,
        hand_size=integer,
        target=integer,
        sha256=text,
    )
    create_table("stored_model", [], name=text)
    for view in VIEWS:
        op.execute(view)
