"""Store `classic`, `outcomes` and `hand_cards`, and write every view so that DuckDB reads it."""

# The views must be the same text as in a new file, so their long lines cannot be broken.
# ruff: noqa: E501

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

MOST_LISTED_TARGETS = 100_000
VIEWS = {
    "classic": """SELECT cards,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 1 * 32 - 31, 32)), '') AS INTEGER) AS card1,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 2 * 32 - 31, 32)), '') AS INTEGER) AS card2,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 3 * 32 - 31, 32)), '') AS INTEGER) AS card3,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), 4 * 32 - 31, 32)), '') AS INTEGER) AS card4,
    deals, CAST(p.hand_id IS NOT NULL AS INTEGER) AS solvable,
    CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE p.solution_count END AS INTEGER) AS solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade,
    coalesce(s.expression, one_solution) AS expression
FROM stored_hand h CROSS JOIN stored_target t
LEFT JOIN stored_puzzle p ON p.hand_id = h.id AND p.target = t.target
LEFT JOIN stored_solution s ON s.hand_id = h.id AND s.target = 24 AND s.rank = 1
WHERE h.variant = 'standard' AND h.hand_size = 4
    AND t.variant = 'standard' AND t.hand_size = 4 AND t.target = 24""",
    "outcomes": """SELECT h.variant AS variant, h.hand_size AS hand_size, cards,
    t.target AS target, deals, CAST(p.hand_id IS NOT NULL AS INTEGER) AS solvable,
    CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE p.solution_count END AS INTEGER) AS solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade
FROM stored_hand h CROSS JOIN stored_target t
LEFT JOIN stored_puzzle p ON p.hand_id = h.id AND p.target = t.target
WHERE t.variant = h.variant AND t.hand_size = h.hand_size""",
    "puzzles": """SELECT variant, hand_size, cards, target, solution_count,
    CASE p.skill WHEN 0 THEN 'addition' WHEN 1 THEN 'subtraction' WHEN 2 THEN 'multiplication' WHEN 3 THEN 'division' WHEN 4 THEN 'fractions' END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE WHEN difficulty_tenths >= 950 THEN 'expert'
        WHEN difficulty_tenths >= 750 THEN 'hard'
        WHEN difficulty_tenths >= 400 THEN 'medium'
        WHEN difficulty_tenths >= 0 THEN 'easy' END AS grade
FROM stored_hand h CROSS JOIN stored_puzzle p WHERE p.hand_id = h.id""",
    "solutions": """SELECT variant, hand_size, cards, p.target AS target,
    CAST(coalesce(s.rank, 1) AS INTEGER) AS rank, coalesce(s.expression, one_solution) AS expression
FROM stored_hand h CROSS JOIN stored_puzzle p
LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
WHERE p.hand_id = h.id AND coalesce(s.expression, one_solution) IS NOT NULL""",
    "hand_cards": """SELECT variant, hand_size, cards, CAST(place AS INTEGER) AS position,
    CAST(nullif(trim(substr(replace(cards, ' ', '                                '), place * 32 - 31, 32)), '') AS INTEGER) AS card
FROM stored_hand CROSS JOIN (SELECT 1 AS place UNION ALL SELECT 2 AS place UNION ALL SELECT 3 AS place UNION ALL SELECT 4 AS place UNION ALL SELECT 5 AS place UNION ALL SELECT 6 AS place LIMIT 6) AS places
WHERE place <= hand_size""",
}
LONG_RANGES = f"""
    INSERT OR IGNORE INTO stored_target
    SELECT variant, hand_size, target FROM stored_digest JOIN stored_coverage USING (variant, hand_size)
    WHERE target BETWEEN coalesce(min_target, target) AND coalesce(max_target, target)
        AND coalesce(max_target - min_target >= {MOST_LISTED_TARGETS}, 1)
"""
SHORT_RANGES = f"""
    SELECT variant, hand_size, min_target, max_target FROM stored_coverage
    WHERE max_target - min_target BETWEEN 0 AND {MOST_LISTED_TARGETS - 1}
"""


def upgrade() -> None:
    op.create_table(
        "stored_target",
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("hand_size", sa.Integer, primary_key=True),
        sa.Column("target", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    run = op.get_bind().exec_driver_sql
    run(LONG_RANGES)
    for variant, hand_size, low, high in run(SHORT_RANGES).all():
        rows = [(variant, hand_size, target) for target in range(low, high + 1)]
        run("INSERT OR IGNORE INTO stored_target VALUES (?, ?, ?)", rows)
    for name in "puzzles", "solutions":
        run(f"DROP VIEW IF EXISTS {name}")
    taken = run("SELECT lower(name) FROM sqlite_master WHERE type != 'trigger'").scalars().all()
    for name, select in VIEWS.items():
        if name not in taken:  # A user's own table or view stays, and the file goes without ours.
            run(f"CREATE VIEW {name} AS\n{select}")
