"""The stored views, as `make schema` writes them into schema.sql.

Every client parses them for itself, so they keep to what both SQLite 3.8.2 and DuckDB read. That
rules out WITH, a list of column names after the view's name, and CROSS JOIN with ON. No view uses
another, as a user may have a table of their own under a view's name.

CROSS JOIN makes SQLite find the hand first, so that queries use an index without ANALYZE. CAST
gives a computed column a type. Without one, it would never equal a number that a client such as
Datasette passes as text.
"""

from s24db.game.decks import HAND_SIZES
from s24db.game.scales import GRADE_LIMITS, GRADES, SKILLS

# More characters than the cards of any hand take together, which is six of "-1000".
_WINDOW = 32


def _card_at(position: str) -> str:
    """Once each space is as wide as the window, the nth window holds the nth card and no other."""
    spread = f"replace(cards, ' ', '{' ' * _WINDOW}')"
    window = f"substr({spread}, {position} * {_WINDOW} - {_WINDOW - 1}, {_WINDOW})"
    return f"CAST(nullif(trim({window}), '') AS INTEGER)"


_SKILLS = " ".join(f"WHEN {number} THEN '{name}'" for number, name in enumerate(SKILLS))
_GRADES = "\n        ".join(
    f"WHEN difficulty_tenths >= {limit * 10} THEN '{name}'"
    for limit, name in reversed(list(zip((0, *GRADE_LIMITS), GRADES, strict=True)))
)
_RATING = f"""CASE p.skill {_SKILLS} END AS skill,
    CAST(difficulty_tenths / 10.0 AS DOUBLE) AS difficulty,
    CASE {_GRADES} END AS grade"""
_OUTCOME = f"""deals, CAST(p.hand_id IS NOT NULL AS INTEGER) AS solvable,
    CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE p.solution_count END AS INTEGER) AS solution_count,
    {_RATING}"""
_EACH_BUILT_TARGET = """stored_hand h CROSS JOIN stored_target t
LEFT JOIN stored_puzzle p ON p.hand_id = h.id AND p.target = t.target"""
_FOUR_CARDS = ",\n    ".join(f"{_card_at(position)} AS card{position}" for position in "1234")
# The LIMIT beside this keeps SQLite from copying a whole query once for each position.
_POSITIONS = " UNION ALL ".join(f"SELECT {each} AS place" for each in range(1, HAND_SIZES.stop))

VIEW_DEFINITIONS = {
    "classic": f"""SELECT cards,
    {_FOUR_CARDS},
    {_OUTCOME},
    coalesce(s.expression, one_solution) AS expression
FROM {_EACH_BUILT_TARGET}
LEFT JOIN stored_solution s ON s.hand_id = h.id AND s.target = 24 AND s.rank = 1
WHERE h.variant = 'standard' AND h.hand_size = 4
    AND t.variant = 'standard' AND t.hand_size = 4 AND t.target = 24""",
    "outcomes": f"""SELECT h.variant AS variant, h.hand_size AS hand_size, cards,
    t.target AS target, {_OUTCOME}
FROM {_EACH_BUILT_TARGET}
WHERE t.variant = h.variant AND t.hand_size = h.hand_size""",
    "puzzles": f"""SELECT variant, hand_size, cards, target, solution_count,
    {_RATING}
FROM stored_hand h CROSS JOIN stored_puzzle p WHERE p.hand_id = h.id""",
    "solutions": """SELECT variant, hand_size, cards, p.target AS target,
    CAST(coalesce(s.rank, 1) AS INTEGER) AS rank, coalesce(s.expression, one_solution) AS expression
FROM stored_hand h CROSS JOIN stored_puzzle p
LEFT JOIN stored_solution s ON s.hand_id = p.hand_id AND s.target = p.target
WHERE p.hand_id = h.id AND coalesce(s.expression, one_solution) IS NOT NULL""",
    "hands": "SELECT variant, hand_size, cards, deals FROM stored_hand",
    "hand_cards": f"""SELECT variant, hand_size, cards, CAST(place AS INTEGER) AS position,
    {_card_at("place")} AS card
FROM stored_hand CROSS JOIN ({_POSITIONS} LIMIT {HAND_SIZES[-1]}) AS places
WHERE place <= hand_size""",
    "coverage": "SELECT variant, hand_size, min_target, max_target, solutions FROM stored_coverage",
}
