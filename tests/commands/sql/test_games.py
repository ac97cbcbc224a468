"""Which games a query sees, and which queries are refused."""

import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

import s24db
from s24db.commands.sql.views import GAME_VIEWS
from tests.helpers import arguments_of, sql

W = "variant = 'standard' AND target = 24"
BOTH = "SELECT count(*) FROM puzzles a JOIN puzzles b USING (cards) WHERE a.target = 24 AND b.target = 36"
HARDER = f"SELECT count(*) FROM puzzles WHERE {W} AND difficulty > (SELECT avg(difficulty) FROM puzzles WHERE target = 24)"
TWICE = "WITH p AS (SELECT * FROM puzzles) " + BOTH.replace("puzzles", "p")


def only_value(outcome):
    ((value,),) = (row.values() for row in outcome.json)
    return value


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("SELECT count(*) FROM puzzles WHERE target = 24", 1362),
        ("SELECT max(target) FROM puzzles", 100),
        ('select count(*) from Main."PUZZLES" where target = 24; -- variant', 1362),
        ("SELECT count(*) FROM [puzzles] WHERE target = 24 AND cards != 'variant'", 1362),
        ("WITH p AS (SELECT * FROM outcomes WHERE target = 24) SELECT sum(solvable) FROM p", 1362),
        (BOTH, 1043),
        (TWICE, 1043),
        (f"{BOTH} AND a.variant = 'standard' AND b.variant = a.variant", 1043),
        (f"{TWICE} AND a.variant = 'standard' AND b.variant = 'standard'", 1043),
        (HARDER.replace("WHERE target", "WHERE variant = 'standard' AND target"), 677),
        (
            "SELECT count(*) FROM classic WHERE cards IN (SELECT cards FROM hand_cards WHERE card = 13)",
            455,
        ),
        (
            "SELECT count(*) FROM puzzles WHERE target = 24 AND variant IN ('standard', 'whole')",
            2708,
        ),
        ("SELECT count(DISTINCT variant) FROM hands", 6),
        ("SELECT count(*) FROM coverage WHERE variant = 'countdown'", 0),
        ("SELECT count(*) FROM puzzles WHERE target = 124 - 100", 1362),
        ("SELECT count(*) FROM puzzles WHERE 5 * target = 120", 1362),
        ("WITH hands AS (SELECT cards FROM classic) SELECT count(*) AS puzzles FROM hands", 1820),
    ],
)
def test_the_obvious_query_is_right(default_db, cli, query, answer):
    assert only_value(cli("sql --format json --db", default_db, query)) == answer


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        (f"{BOTH} AND a.variant = 'standard'", 1043),
        (f"{TWICE} AND a.variant = 'standard'", 1043),
        (f"{BOTH} AND a.variant = 'standard' AND a.variant != 'whole'", 1043),
        (BOTH.replace("(cards)", "(variant, cards)"), 1043),
        (HARDER, 677),
        (
            "SELECT count(*) FROM puzzles a, hands b WHERE a.variant = 'whole' AND a.cards = b.cards AND target = 24",
            1346,
        ),
        (
            "SELECT count(*) FROM classic JOIN solutions USING (cards) WHERE variant = 'standard' AND cards = '2 4 6 8'",
            len(s24db.solve("2468").solutions),
        ),
    ],
)
def test_an_ambiguous_query_gets_the_option_that_settles_it(default_db, cli, query, answer):
    refusal = cli("sql --db", default_db, query)
    refusal.assert_error("this query")
    options = arguments_of(refusal.err.rsplit(" add ", 1)[1])
    assert only_value(cli("sql --format json --db", default_db, query, *options)) == answer


def test_a_query_that_shows_the_variant_sees_them_all(default_db, cli):
    query = "SELECT * FROM puzzles WHERE cards = '1 2 3 4' AND target = 24"
    assert len(s24db.sql(query, db=default_db)) == 6
    assert len(s24db.sql(f"{query} UNION ALL {query}", db=default_db)) == 12
    assert len(s24db.sql(query, variant=["whole", "chain"], db=default_db)) == 2
    assert cli("sql --db", default_db, query).out.startswith("variant")


def test_text_says_which_game_it_was(default_db, cli):
    def lines(options, view):
        return cli(
            f"sql {options} --db", default_db, f"SELECT count(*) n FROM {view}"
        ).out.splitlines()

    assert lines("", "hands") == ["Game: standard rules, 4 cards", "   n", "1820"]
    assert lines("-v whole -t 24", "puzzles")[0] == "Game: whole rules, 4 cards, target 24"
    assert lines("-v ordered -t 1", "classic") == ["   n", "1820"]


def test_many_separate_targets(small_db):
    s24db.build(small_db, deck="1-13", hand_size=2, targets="0-4000", variants="standard")
    query = "SELECT count(DISTINCT target) n FROM outcomes"
    assert s24db.sql(query, targets=range(0, 4000, 2), hand_size=2, db=small_db) == [{"n": 2000}]


@pytest.mark.parametrize(
    ("options", "query"),
    [
        ("", "SELECT count(*) FROM puzzles WHERE variant = 'standard' AND target = 120"),
        ("", "SELECT count(*) FROM puzzles p WHERE -5 = 0 OR p.target == -5"),
        ("--param t=120", "SELECT count(*) FROM puzzles WHERE :t = target"),
        ("", "WITH p AS (SELECT * FROM outcomes) SELECT count(*) FROM p WHERE target = '120'"),
        ("", "SELECT count(*) FROM hands WHERE variant = 'whole'"),
        ("", "SELECT count(*) FROM hands WHERE hand_size = 3"),
        ("-t 23-24", "SELECT count(*) FROM puzzles"),
        ("-v standard -v whole", "SELECT count(*) FROM puzzles"),
        ("--hand-size 3", "SELECT count(*) FROM puzzles"),
    ],
)
def test_what_is_not_built_is_not_counted_as_nothing(small_db, cli, options, query):
    refusal = cli(f"sql {options} --db", small_db, query)
    refusal.assert_error("not built")
    assert cli("", *refusal.advice).status == 0
    assert cli(f"sql {options} --db", small_db, query).status == 0


def test_neither_classic_nor_the_decks_variant_is_taken_for_built(tmp_path):
    path = s24db.build(tmp_path / "a.db", deck="1-4", targets=10, variants="whole").path
    for view in "classic", "puzzles":
        with pytest.raises(s24db.NotBuiltError, match="--variant standard"):
            s24db.sql(f"SELECT count(*) FROM {view}", db=path)
    with pytest.raises(s24db.InputError, match="as 'whole'"):
        s24db.sql("SELECT count(*) FROM hands WHERE variant = 'Whole'", db=path)


def test_a_users_own_columns_and_views_are_their_own(small_db):
    s24db.build(small_db, targets=24, variants="whole")
    sql(small_db, "CREATE TABLE mine AS SELECT '3 3 8 8' cards, 120 target")
    sql(small_db, "CREATE VIEW every AS SELECT cards FROM hands")
    query = "SELECT count(*) n FROM mine JOIN puzzles USING (cards) WHERE mine.target = 120"
    assert s24db.sql(query, db=small_db) == [{"n": 1}]
    assert s24db.sql("SELECT count(*) n FROM every", db=small_db) == [{"n": 2 * 1820}]


@pytest.fixture(scope="module")
def mixed_db(tmp_path_factory):
    path = tmp_path_factory.mktemp("mixed") / "a.db"
    for size in 3, 4:
        variants = ["standard", "whole", "standard+no-division"]
        s24db.build(path, deck="2-5", hand_size=size, targets="6,24", variants=variants)
    return path


@pytest.mark.parametrize(
    "query",
    [
        *(f"SELECT count(*) FROM {view}" for view in GAME_VIEWS),
        "SELECT count(DISTINCT cards) FROM puzzles a JOIN hands b USING (cards)",
        "SELECT count(*) FROM puzzles JOIN hands USING (hand_size, cards)",
        "SELECT (SELECT 1 FROM hands WHERE hand_size = 4), count(cards) FROM puzzles",
        "SELECT cards FROM hands WHERE cards NOT IN (SELECT cards FROM classic)",
    ],
)
def test_an_open_hand_size_is_refused(mixed_db, cli, query):
    cli("sql --db", mixed_db, query).assert_error("3, 4 cards", "add --hand-size 4")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * FROM puzzles",
        "SELECT count(*) FROM steps GROUP BY variant, hand_size",
        "SELECT count(*) FROM outcomes o JOIN hand_cards USING (cards) WHERE o.hand_size = 4",
        "SELECT count(*) FROM outcomes NATURAL JOIN hands WHERE variant = 'whole' AND hand_size = 4",
        "SELECT count(*) FROM classic JOIN hand_cards USING (cards)",
        "SELECT expression FROM solutions WHERE cards = '2 3 4'",
        "SELECT count(*) FROM hands WHERE hand_size = 4 AND cards NOT IN (SELECT cards FROM puzzles)",
    ],
)
def test_a_query_that_settles_the_hand_size_runs(mixed_db, query):
    assert s24db.sql(query, db=mixed_db)


class Generated:
    """A random query as a user may write it, with only some of its conditions on the game."""

    def __init__(self, seed):
        self.random, self.names, self.ctes = Random(seed), count(), []
        self.care = {column: self.random.choice([0, 0.6, 1]) for column in ("variant", "hand_size")}
        select = self.select("count(*)", depth=2)
        self.text = f"WITH {', '.join(self.ctes)} {select}" if self.ctes else select

    def source(self):
        """A table with its alias, and its conditions."""
        random, alias = self.random, f"t{next(self.names)}"
        view = random.choice(["puzzles", "outcomes", "solutions", "hands", "hand_cards"])
        table, place = f"<{view}>", random.choice(["plain", "plain", "subquery", "cte"])
        conditions = [f"target = {random.choice([6, 24])}"] * ("hand" not in view)
        for column, value in ("variant", "'standard'"), ("hand_size", 4):
            conditions += [f"{column} = {value}"] * (random.random() < self.care[column])
        if place != "plain":
            inside = conditions[: random.randint(0, len(conditions))]
            conditions = conditions[len(inside) :]
            table = f"(SELECT * FROM {table} WHERE {' AND '.join(inside) or 1})"
        if place == "cte":
            self.ctes.append(f"c{alias} AS {table}")
            table = f"c{alias}"
        return f"{table} {alias}", alias, [f"{alias}.{each}" for each in conditions]

    def select(self, result, depth, outer=None):
        random = self.random
        tables, alias, conditions = self.source()
        conditions += [f"{alias}.cards = {outer}.cards"] * bool(outer)
        shape = (
            random.choice(["", "using", "on", "in", "not in", "exists", "scalar"]) if depth else ""
        )
        if shape in ("using", "on"):
            table, other, more = self.source()
            keys = random.choice(["cards", "cards", "variant, cards", "hand_size, cards"])
            tie = f"USING ({keys})" if shape == "using" else f"ON {alias}.cards = {other}.cards"
            tables, conditions = f"{tables} JOIN {table} {tie}", conditions + more
        elif shape in ("in", "not in"):
            conditions.append(f"{alias}.cards {shape} ({self.select('{}.cards', depth - 1)})")
        elif shape == "exists":
            conditions.append(
                f"{random.choice(['', 'NOT'])} EXISTS ({self.select('1', depth - 1, alias)})"
            )
        elif shape == "scalar" and "count" in result:
            result += f" + ({self.select('count(DISTINCT {}.cards)', depth - 1)})"
        return f"SELECT {result.format(alias)} FROM {tables} WHERE {' AND '.join(conditions) or 1}"

    def with_views(self, form):
        return self.text.replace("<", form[0]).replace(">", form[1])


def test_an_answered_query_has_the_game_on_every_view(mixed_db):
    written_out = "(SELECT * FROM ", " WHERE variant = 'standard' AND hand_size = 4)"
    game = {"variant": "standard", "hand_size": 4, "targets": "6,24"}
    answered = 0
    with s24db.Database(mixed_db) as database, closing(sqlite3.connect(mixed_db)) as plain:
        for query in map(Generated, range(500)):
            typed = query.with_views(("", ""))
            (expected,) = plain.execute(query.with_views(written_out)).fetchone()
            assert [*database.sql(typed, **game)[0].values()] == [expected], typed
            try:
                (row,) = database.sql(typed)
            except s24db.InputError as error:
                assert "this query" in str(error), typed
                assert set(query.care.values()) != {1}, typed
            else:
                assert [*row.values()] == [expected], typed
                answered += 1
    assert answered > 150


# The queries in the manual of 0.2.0, with the rows that they gave.
RELEASED = {
    "SELECT cards, expression FROM classic ORDER BY difficulty DESC, cards LIMIT 2": [
        ("2 3 5 12", "12/(3-5/2)"),
        ("2 7 7 10", "(10/7+2)*7"),
    ],
    "SELECT target, sum(solvable) AS hands FROM outcomes WHERE variant = 'standard' AND hand_size = 4 AND target > 0 GROUP BY target ORDER BY hands DESC LIMIT 3": [
        (2, 1758),
        (3, 1651),
        (4, 1612),
    ],
    "SELECT count(*) AS hands FROM classic WHERE difficulty >= :d": [(68,)],
    "SELECT count(*) AS 无解 FROM classic WHERE NOT solvable": [(458,)],
    "SELECT cards FROM classic WHERE NOT solvable": None,
    "SELECT count(*) AS hands FROM puzzles a JOIN puzzles b USING (variant, cards) WHERE variant = 'standard' AND a.hand_size = 4 AND a.target = 24 AND b.target = 36": [
        (1043,)
    ],
    "SELECT card, count(DISTINCT cards) AS hands FROM classic JOIN hand_cards USING (cards) WHERE variant = 'standard' AND solvable GROUP BY card ORDER BY hands DESC LIMIT 1": None,
    "SELECT cards, max(value) FROM steps WHERE variant = 'standard' AND hand_size = 4 AND target = 24": [
        ("1 7 13 13", 169)
    ],
}


@pytest.mark.parametrize(("query", "rows"), RELEASED.items(), ids=range(len(RELEASED)))
def test_the_queries_of_the_last_manual_give_what_they_gave(default_db, cli, query, rows):
    """Where no rows are listed, they are those of plain SQLite, as they were then."""
    found = s24db.sql(query, {"d": 95}, db=default_db)
    assert [tuple(row.values()) for row in found] == (rows or sql(default_db, query))
    assert not cli("sql --param d=95 --db", default_db, query).out.startswith("Game")
