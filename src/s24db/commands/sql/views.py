"""The views of `s24db sql`: the stored ones, stand-ins for any that a file lacks, and `steps`."""

import sqlite3
from collections.abc import Mapping
from functools import lru_cache

from s24db.game.operators import OPERATORS
from s24db.game.values import Value
from s24db.store import schema
from s24db.store.older_formats import add_built_targets
from s24db.store.reader import Reader
from s24db.store.users_objects import users_names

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
        (*_HAND, "target", "rank", "step", "a", "operator", "b", "result", "value", "working"),
    ),
    "hands": ("hand", (*_HAND, "deals")),
    "hand_cards": ("card of a hand", (*_HAND, "position", "card")),
    "coverage": (
        "range of built targets",
        ("variant", "hand_size", "min_target", "max_target", "solutions"),
    ),
}
"""By name: what a row stands for, and the columns."""

GAME_VIEWS = tuple(name for name in VIEWS if name not in ("classic", "coverage"))
"""Those that hold every game in the file, until they are narrowed."""

_STORED = {name: sql.partition(" AS\n")[2] for name, sql in schema.statements().items()}
# CAST gives a column its type, without which it would never equal a number that is given as text.
_STEPS = f"""
    SELECT variant, hand_size, cards, target, rank, number AS step,
        CAST(s24db_step(number, 0, expression, cards) AS NUMERIC) AS a,
        s24db_step(number, 1, expression, cards) AS operator,
        CAST(s24db_step(number, 2, expression, cards) AS NUMERIC) AS b,
        CAST(s24db_step(number, 3, expression, cards) AS NUMERIC) AS result,
        CAST(s24db_step(number, 3, expression, cards) AS NUMERIC) AS value,
        s24db_step(number, 4, expression, cards) AS working
    FROM ({_STORED["solutions"]})
    CROSS JOIN s24db_numbers ON number <= s24db_steps(expression, cards)
"""
_DEFINITIONS = _STORED | {"steps": _STEPS}


@lru_cache(maxsize=4096)
def _steps_of(expression: str, cards: str) -> list[tuple[object, ...]]:
    """The operator between the operands, the result, and the exact line of working."""
    from s24db.game.working import working_of  # Most queries never need the parser.

    rows: list[tuple[object, ...]] = []
    for step in working_of(expression, tuple(map(int, cards.split())) if "-" in cards else None):
        a, b, *_ = *map(_as_number, step.operands), None
        rows.append((a, OPERATORS[step.operator].sign, b, _as_number(step.result), step.line))
    return rows


def _as_number(value: Value) -> float:
    above, below = value
    return above if below == 1 else above / below


def add_views(connection: sqlite3.Connection, reader: Reader) -> dict[str, set[str]]:
    """Returns the names of our views in the file, `main`, and in this connection, `temp`."""
    connection.create_function("s24db_steps", 2, lambda *key: len(_steps_of(*key)))
    connection.create_function(
        "s24db_step", 4, lambda number, column, *key: _steps_of(*key)[number - 1][column]
    )
    connection.execute("BEGIN")
    add_built_targets(connection, reader.format_version, reader.coverage)
    theirs = users_tables_and_views(connection)
    found = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'"))
    statements = schema.statements()
    lacking = {name for name in statements.keys() & VIEWS if found.get(name) != statements[name]}
    # Queries on a user's own `classic` were written before ours existed, so theirs is not hidden.
    lacking -= theirs & {"classic"}
    connection.execute("CREATE TEMP TABLE s24db_numbers (number INTEGER PRIMARY KEY)")
    connection.executemany("INSERT INTO s24db_numbers VALUES (?)", zip(range(1, MOST_STEPS + 1)))
    for name in *lacking, "steps":
        connection.execute(f"CREATE TEMP VIEW {name} AS {_DEFINITIONS[name]}")
    connection.execute("COMMIT")
    return {"main": (found.keys() & VIEWS) - theirs, "temp": {*lacking, "steps"}}


def users_tables_and_views(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute(
        "SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')"
    )
    return {name for (name,) in rows} & users_names(connection)


def narrow(connection: sqlite3.Connection, view: str, conditions: Mapping[str, str]) -> None:
    """Hide a view behind a temporary one, with the conditions on those columns that it has."""
    where = " AND ".join(sql for column, sql in conditions.items() if column in VIEWS[view][1])
    connection.execute(f"DROP VIEW IF EXISTS temp.{view}")
    connection.execute(
        f"CREATE TEMP VIEW {view} AS SELECT * FROM ({_DEFINITIONS[view]}) WHERE {where or 1}"
    )
