"""The views of `s24db sql`. Those that no file stores are made for each connection."""

import sqlite3
from functools import lru_cache

from s24db.game.operators import OPERATORS
from s24db.game.targets import Targets
from s24db.game.trees import evaluate, steps
from s24db.game.values import value_text
from s24db.store import schema
from s24db.store.database_file import listed_targets
from s24db.store.reader import Reader

MOST_STEPS = 200  # Far more than any search with extras goes on for.
_HAND = ("variant", "hand_size", "cards")
_RATING = ("solution_count", "skill", "difficulty", "grade")
VIEWS = {
    "outcomes": (
        "hand and built target, solvable or not",
        (*_HAND, "target", "deals", "solvable", *_RATING),
    ),
    "puzzles": ("solvable puzzle", (*_HAND, "target", *_RATING)),
    "solutions": ("stored solution, easiest first", (*_HAND, "target", "rank", "expression")),
    "steps": (
        "step of a stored solution",
        (*_HAND, "target", "rank", "step", "a", "operator", "b", "result", "value"),
    ),
    "hands": ("hand", (*_HAND, "deals")),
    "hand_cards": ("card of a hand", (*_HAND, "position", "card")),
    "coverage": (
        "range of built targets",
        ("variant", "hand_size", "min_target", "max_target", "solutions"),
    ),
}
"""By name: what a row stands for, and the columns."""

# CROSS JOIN fixes the order of the loops, so that each one has an index. CAST gives a column its
# type, without which `result = 24` would never hold.
_UNSTORED = {
    "outcomes": """
        SELECT h.variant, h.hand_size, cards, b.target, deals, CAST(p.hand_id NOT NULL AS INTEGER),
            CAST(CASE WHEN p.hand_id IS NULL THEN 0 ELSE solution_count END AS INTEGER), {rating}
        FROM main.stored_hand h
        CROSS JOIN s24db_built b ON b.variant = h.variant AND b.hand_size = h.hand_size
        LEFT JOIN main.stored_puzzle p ON p.hand_id = id AND p.target = b.target""",
    "hand_cards": """
        SELECT variant, hand_size, cards, number, CAST(s24db_card(cards, number) AS INTEGER)
        FROM main.stored_hand CROSS JOIN s24db_numbers ON number <= hand_size""",
    "steps": """
        SELECT variant, hand_size, cards, target, rank, number,
            CAST(s24db_step(number, 0, expression, cards) AS TEXT),
            s24db_step(number, 1, expression, cards),
            CAST(s24db_step(number, 2, expression, cards) AS TEXT),
            CAST(s24db_step(number, 3, expression, cards) AS TEXT),
            CAST(s24db_step(number, 4, expression, cards) AS NUMERIC)
        FROM main.solutions CROSS JOIN s24db_numbers ON number <= s24db_steps(expression, cards)""",
}
_LACKING_IN_FORMAT_1 = {
    "hands": "SELECT variant, hand_size, cards, deals FROM main.stored_hand",
    "coverage": "SELECT *, 'all' FROM main.stored_coverage",
}
_HELPERS = """
    CREATE TEMP TABLE s24db_numbers (number INTEGER PRIMARY KEY);
    CREATE TEMP TABLE s24db_built (variant TEXT, hand_size INTEGER, target INTEGER,
        PRIMARY KEY (variant, hand_size, target)) WITHOUT ROWID;
"""


@lru_cache(maxsize=4096)
def _steps_of(expression: str, cards: str) -> list[tuple[object, ...]]:
    """The operator between the operands, the result, and that again as a number."""
    from s24db.game.numerals import solution_tree  # Most queries never need the parser.

    rows: list[tuple[object, ...]] = []
    for step in steps(solution_tree(expression, tuple(map(int, cards.split())))):
        a, b, *_ = *(value_text(evaluate(each)) for each in step.operands), None
        above, below = result = evaluate(step)
        value = above if below == 1 else above / below
        rows.append((a, OPERATORS[step.operator].sign, b, value_text(result), value))
    return rows


def add_views(connection: sqlite3.Connection, reader: Reader) -> list[str]:
    """Returns the names of the user's own tables and views that these hide."""
    connection.create_function("s24db_card", 2, lambda cards, at: cards.split()[at - 1])
    connection.create_function("s24db_steps", 2, lambda *key: len(_steps_of(*key)))
    connection.create_function(
        "s24db_step", 4, lambda number, column, *key: _steps_of(*key)[number - 1][column]
    )
    connection.executescript(f"BEGIN; {_HELPERS}")
    connection.executemany("INSERT INTO s24db_numbers VALUES (?)", zip(range(1, MOST_STEPS + 1)))
    connection.executemany(
        "INSERT OR IGNORE INTO s24db_built VALUES (?, ?, ?)",
        (
            (section.variant, section.hand_size, target)
            for section, targets in reader.coverage.items()
            for span in targets.spans
            for target in listed_targets(reader, section, Targets([span]))
        ),
    )
    views = _UNSTORED | (_LACKING_IN_FORMAT_1 if reader.format_version < 2 else {})
    # The skill, the difficulty and the grade, as the view `puzzles` gives them.
    rating = schema.statements()["puzzles"].partition("solution_count,")[2].partition("FROM")[0]
    for name, select in views.items():
        columns = ", ".join(VIEWS[name][1])
        connection.execute(f"CREATE TEMP VIEW {name} ({columns}) AS {select.format(rating=rating)}")
    connection.execute("COMMIT")
    own = reader.query("SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')")
    return [name for (name,) in own if name in views and name != "coverage"]
