"""The views of `s24db sql`: the stored ones, stand-ins for any that a file lacks, and `steps`."""

import sqlite3
from functools import lru_cache
from typing import Any

from s24db.game.operators import OPERATORS
from s24db.game.trees import evaluate, steps
from s24db.game.values import value_text
from s24db.store import schema
from s24db.store.older_formats import add_built_targets
from s24db.store.reader import Reader
from s24db.store.users_objects import users_names
from s24db.store.views import VIEW_DEFINITIONS

MOST_STEPS = 200  # Far more than any search with extras goes on for.
_HAND = ("variant", "hand_size", "cards")
_RATING = ("solution_count", "skill", "difficulty", "grade")
VIEWS = {
    "classic": (
        "hand of four cards, by standard rules for 24",
        ("cards", "card1", "card2", "card3", "card4", "deals", "solvable", *_RATING, "expression"),
    ),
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

# CAST gives a column its type, without which `result = 24` would never hold. The collation makes
# exact texts such as 8/3 compare and sort as numbers.
_STEPS = f"""
    CREATE TEMP VIEW steps AS SELECT variant, hand_size, cards, target, rank, number AS step,
        CAST(s24db_step(number, 0, expression, cards) AS TEXT) COLLATE exact AS a,
        s24db_step(number, 1, expression, cards) AS operator,
        CAST(s24db_step(number, 2, expression, cards) AS TEXT) COLLATE exact AS b,
        CAST(s24db_step(number, 3, expression, cards) AS TEXT) COLLATE exact AS result,
        CAST(s24db_step(number, 4, expression, cards) AS NUMERIC) AS value
    FROM ({VIEW_DEFINITIONS["solutions"]})
    CROSS JOIN s24db_numbers ON number <= s24db_steps(expression, cards)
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


@lru_cache(maxsize=4096)
def _as_number(text: str) -> tuple[bool, Any]:
    """A key that orders texts by their value. Any that is no number comes last, as in SQLite."""
    from decimal import Decimal
    from fractions import Fraction

    try:
        # A Decimal compares exactly with a Fraction, and takes any exponent without delay.
        number = Fraction(text) if "/" in text else Decimal(text)
        return (False, number) if number == number else (True, text)
    except (ValueError, ArithmeticError):
        return True, text


def _compare_exactly(left: str, right: str) -> int:
    if left == right or _as_number(left) == _as_number(right):
        return 0
    return -1 if _as_number(left) < _as_number(right) else 1


def add_views(connection: sqlite3.Connection, reader: Reader) -> dict[str, set[str]]:
    """Returns the names of our views in the file, `main`, and in this connection, `temp`."""
    connection.create_collation("exact", _compare_exactly)
    connection.create_function("s24db_steps", 2, lambda *key: len(_steps_of(*key)))
    connection.create_function(
        "s24db_step", 4, lambda number, column, *key: _steps_of(*key)[number - 1][column]
    )
    connection.execute("BEGIN")
    add_built_targets(connection, reader.format_version, reader.coverage)
    theirs = users_names(connection)
    found = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'"))
    statements = schema.statements()
    lacking = {name for name in statements.keys() & VIEWS if found.get(name) != statements[name]}
    # Queries on a user's own `classic` were written before ours existed, so theirs is not hidden.
    lacking -= theirs & {"classic"}
    for name in lacking:
        connection.execute(schema.temporary(name))
    connection.execute("CREATE TEMP TABLE s24db_numbers (number INTEGER PRIMARY KEY)")
    connection.executemany("INSERT INTO s24db_numbers VALUES (?)", zip(range(1, MOST_STEPS + 1)))
    connection.execute(_STEPS)
    connection.execute("COMMIT")
    return {"main": (found.keys() & VIEWS) - theirs, "temp": {*lacking, "steps"}}
