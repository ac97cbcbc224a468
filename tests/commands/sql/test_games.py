"""Which games a query sees, and which queries are refused."""

import re
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

import s24db
from s24db.commands.sql.views import GAME_VIEWS
from tests.helpers import arguments_of, sql

GENERATED_QUERIES = 400
OUTER_SIDES = ["RIGHT", "FULL"] if sqlite3.sqlite_version_info >= (3, 39) else []
W = "variant = 'standard' AND target = 24"
BOTH = "SELECT count(*) FROM puzzles a JOIN puzzles b USING (cards) WHERE a.target = 24 AND b.target = 36"
HARDER = f"SELECT count(*) FROM puzzles WHERE {W} AND difficulty > (SELECT avg(difficulty) FROM puzzles WHERE target = 24)"
TWICE = "WITH p AS (SELECT * FROM puzzles) " + BOTH.replace("puzzles", "p")
OF_WHOLE = "(SELECT cards FROM puzzles WHERE target = 24 AND variant = 'whole')"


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
        ("WITH classic AS (SELECT * FROM puzzles) SELECT max(target) FROM classic", 100),
        (f"{BOTH} AND a.variant = 'standard'", 1043),
        (f"{TWICE} AND a.variant IN ('standard')", 1043),
        (BOTH.replace("(cards)", "(variant, cards)"), 1043),
        (HARDER, 677),
        (
            "SELECT count(*) FROM puzzles p JOIN hands h ON p.cards = h.cards AND p.variant = h.variant WHERE target = 24",
            1362,
        ),
        (
            "SELECT sum(deals) FROM puzzles JOIN hands USING (variant, hand_size, cards) WHERE target = 24",
            217_817,
        ),
        (
            "SELECT sum(deals) FROM puzzles JOIN hands USING (cards) WHERE target = 24 AND puzzles.variant = 'standard'",
            217_817,
        ),
        (
            'SELECT sum(deals) FROM puzzles NATURAL JOIN hands WHERE target = 24 AND "variant" = "whole"',
            216_181,
        ),
        (
            "SELECT cards FROM (SELECT * FROM puzzles WHERE target = 24 ORDER BY difficulty DESC, cards LIMIT 1)",
            "2 3 5 12",
        ),
        ("SELECT count(*) FROM 'puzzles' WHERE target = 24", 1362),
        ("SELECT count(main.puzzles.cards) FROM 'MAIN' /* */ . `puzzles` WHERE target = 24", 1362),
        (";WITH p AS (SELECT * FROM puzzles) SELECT count(*) FROM p WHERE target = 24", 1362),
        (
            'SELECT count(*) FROM (SELECT 24 AS "group") g JOIN hands ON "group" = 24, puzzles p WHERE p.cards = hands.cards AND target = "group"',
            1362,
        ),
        ("SELECT count(*) FROM steps WHERE target = 24 AND rank = 1 AND step = 1", 1362),
        (
            "SELECT count(*) FROM puzzles WHERE target BETWEEN 24 AND 24 AND target NOT IN (120)",
            1362,
        ),
        ("SELECT count(*) FROM hands WHERE cards = '8 3 8 3' AND variant = 'ordered'", 1),
        (f"SELECT count(*) FROM puzzles WHERE {W} AND cards NOT IN {OF_WHOLE}", 16),
    ],
)
def test_the_obvious_query_is_right(default_db, cli, query, answer):
    assert only_value(cli("sql --format json --db", default_db, query)) == answer


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        (f"{BOTH} AND a.variant = 'standard' AND a.variant != 'whole'", 1043),
        (f"SELECT count(*) FROM puzzles WHERE target = 24 AND cards NOT IN {OF_WHOLE}", 0),
        (
            "SELECT sum(deals) FROM puzzles p JOIN hands USING (cards) WHERE target = 24 GROUP BY p.variant",
            217_817,
        ),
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
    options = arguments_of(refusal.err.rsplit(" add ", 1)[1].partition(" or ")[0])
    assert only_value(cli("sql --format json --db", default_db, query, *options)) == answer


def test_only_an_option_or_the_word_shows_other_variants(default_db, cli):
    query = "SELECT * FROM puzzles WHERE cards = '1 2 3 4' AND target = 24"
    for variant, count_of_rows in (None, 1), (["whole", "chain"], 2), ("all", 6):
        assert len(s24db.sql(query, variant=variant, db=default_db)) == count_of_rows
    assert len(s24db.sql(f"{query} ORDER BY variant", db=default_db)) == 6
    assert cli("sql -v ALL --db", default_db, query).out.startswith("variant")
    unbuilt = "SELECT count(*) n FROM hands WHERE variant = 'countdown'"
    assert s24db.sql(unbuilt, variant="all", db=default_db) == [{"n": 0}]


@pytest.mark.parametrize(
    ("options", "source", "line"),
    [
        ("", "hands", "Game: standard rules, 4 cards"),
        ("", "puzzles WHERE target = 24", "Game: standard rules, 4 cards"),
        ("", "puzzles WHERE target > 24", "Game: standard rules, 4 cards, targets 0-100"),
        ("-v whole -t 24", "puzzles", "Game: whole rules, 4 cards, target 24"),
        ("-v standard -t 24 --hand-size 4", "classic", "n"),
    ],
)
def test_text_says_which_game_it_was(default_db, cli, options, source, line):
    outcome = cli(f"sql {options} --db", default_db, f"SELECT count(*) n FROM {source}")
    assert outcome.out.splitlines()[0].strip() == line


@pytest.mark.parametrize("options", ["-v whole", "-t 36", "-t 24,36", "--hand-size 3"])
def test_classic_takes_no_options_for_another_game(default_db, cli, options):
    refusal = cli(f"sql {options} --db", default_db, "SELECT count(*) FROM classic WHERE solvable")
    refusal.assert_error("classic is always")


@pytest.mark.parametrize("view", ["solutions", "classic"])
@pytest.mark.parametrize("cards", ["= '8 3 8 3'", "IN ('1 2 3 4', '3,3,8,8')", "= 3388", "= :c"])
def test_cards_that_the_file_spells_otherwise(default_db, cli, view, cards):
    query = f"SELECT expression FROM {view} WHERE cards {cards}"
    cli("sql --param c=8,8,3,3 --db", default_db, query).assert_error("as '3 3 8 8'")


def test_a_target_counts_as_built_only_in_the_variant_that_is_named(small_db, cli):
    s24db.build(small_db, targets=36, variants="whole")
    query = "SELECT count(*) FROM puzzles WHERE variant = 'standard' AND target = 36"
    cli("sql --db", small_db, query).assert_error("not built")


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
        ("", 'SELECT count(*) FROM hands WHERE variant IN ("standard", "whole")'),
        ("", "SELECT count(*) FROM puzzles WHERE target BETWEEN 24 AND 30"),
        ("", "SELECT count(*) FROM puzzles WHERE target IN (24, 120)"),
        ("", "SELECT count(*) FROM hands WHERE hand_size = 3"),
        ("", "SELECT count(*) FROM hands WHERE cards = '1 2 3'"),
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


@pytest.mark.parametrize("view", GAME_VIEWS)
def test_an_open_hand_size_is_the_decks(mixed_db, view):
    query = f"SELECT DISTINCT length(cards) n FROM {view}"
    assert s24db.sql(query, db=mixed_db) == [{"n": len("2 3 4 5")}]


@pytest.mark.parametrize(
    ("query", "sizes"),
    [
        ("SELECT hand_size FROM steps GROUP BY 1", [3, 4]),
        ("SELECT o.hand_size FROM outcomes o JOIN hand_cards USING (cards) GROUP BY 1", [3, 4]),
        ("SELECT DISTINCT hand_size FROM outcomes NATURAL JOIN hands WHERE hand_size = 3", [3]),
        ("SELECT max(position) FROM classic JOIN hand_cards USING (cards)", [4]),
        (
            "SELECT max(position) FROM hands JOIN hand_cards USING (cards) WHERE cards = '2 3 4'",
            [3],
        ),
        ("SELECT count(*) FROM hand_cards WHERE 0 OR cards = '2 3 4'", [3]),
    ],
)
def test_a_query_that_names_the_hand_size_gets_it(mixed_db, query, sizes):
    assert [size for row in s24db.sql(query, db=mixed_db) for size in row.values()] == sizes


def test_a_hand_size_for_only_some_views_is_refused(mixed_db, cli):
    query = "SELECT (SELECT count(*) FROM hands WHERE hand_size = 3), count(*) FROM puzzles"
    cli("sql --db", mixed_db, query).assert_error("add --hand-size 3")


class Generated:
    """A random query as a user may write it. It may leave out a condition for the deck's game.

    Each view stands as `<name variant size>`, with the game that the user means by it.
    """

    def __init__(self, seed):
        self.random, self.names, self.ctes = Random(seed), count(), []
        self.care = self.random.choice([0, 0.5, 1])
        self.variants = self.random.choice([["standard"], ["whole"], ["standard", "whole"]])
        self.sizes = self.random.choice([[4], [4], [3]])
        select = self.select("count(*)", depth=2)
        self.text = f"WITH {', '.join(self.ctes)} {select}" if self.ctes else select

    def source(self, linked_to=None):
        """A table with its alias, its conditions and its variant."""
        random, alias = self.random, f"t{next(self.names)}"
        view = random.choice(["puzzles", "outcomes", "solutions", "hands", "hand_cards"])
        variant, size = linked_to or random.choice(self.variants), random.choice(self.sizes)
        table = f"<{view} {variant} {size}>"
        conditions = [f"target = {random.choice([6, 24])}"] * ("hand" not in view)
        if not linked_to and (variant != "standard" or random.random() < self.care):
            conditions.append(
                random.choice(["variant = '{}'", "variant IN ('{}')"]).format(variant)
            )
        if size != 4 or random.random() < self.care:
            conditions.append(f"hand_size = {size}")
        place = random.choice(["plain", "plain", "subquery", "cte"])
        if place != "plain":
            inside = conditions[: random.randint(0, len(conditions))]
            conditions = conditions[len(inside) :]
            table = f"(SELECT * FROM {table} WHERE {' AND '.join(inside) or 1})"
        if place == "cte":
            self.ctes.append(f"c{alias} AS {table}")
            table = f"c{alias}"
        return f"{table} {alias}", alias, [f"{alias}.{each}" for each in conditions], variant

    def joined(self, alias, variant):
        """A join, and the conditions that go after WHERE."""
        random = self.random
        is_linked = random.random() < 0.4
        table, other, own, _ = self.source(variant if is_linked else None)
        keys = ["variant", "cards"] if is_linked else ["cards"]
        ties = [f"{alias}.{key} = {other}.{key}" for key in keys]
        # A link cannot pass a variant on to a table whose rows are all kept.
        sides = [] if is_linked else OUTER_SIDES
        return random.choice(
            [
                (f"JOIN {table} USING ({', '.join(keys)})", own),
                (f"JOIN {table} ON {' AND '.join(ties)}", own),
                (f"CROSS JOIN {table}", ties + own),
                (f", {table}", ties + own),
                (f"LEFT JOIN {table} ON {' AND '.join(ties + own)}", []),
                (f"LEFT JOIN {table} ON {' AND '.join(ties + own)}", [f"{other}.cards IS NULL"]),
                *[(f"{side} JOIN {table} ON {' AND '.join(ties)}", own) for side in sides],
                *[(f"NATURAL JOIN {table}", own)] * is_linked,
            ]
        )

    def select(self, result, depth, outer=None):
        random = self.random
        tables, alias, conditions, variant = self.source()
        conditions += [f"{alias}.cards = {outer}.cards"] * bool(outer)
        shapes = ["", "join", "join", "in", "not in", "exists", "scalar", "or"]
        shape = random.choice(shapes) if depth else ""
        if shape == "join":
            join, more = self.joined(alias, variant)
            tables, conditions = f"{tables} {join}", conditions + more
        elif shape in ("in", "not in"):
            conditions.append(f"{alias}.cards {shape} ({self.select('{}.cards', depth - 1)})")
        elif shape in ("exists", "or"):
            exists = f"{random.choice(['', 'NOT'])} EXISTS ({self.select('1', depth - 1, alias)})"
            conditions.append(
                exists if shape == "exists" else f"({alias}.cards GLOB '2*' OR {exists})"
            )
        elif shape == "scalar" and "count" in result:
            result += f" + ({self.select('count(DISTINCT {}.cards)', depth - 1)})"
        return f"SELECT {result.format(alias)} FROM {tables} WHERE {' AND '.join(conditions) or 1}"

    def with_views(self, form):
        return re.sub(r"<(\w+) (\w+) (\d)>", form, self.text)


def test_a_query_gives_what_sqlite_gives_with_the_game_on_every_view(mixed_db, cli):
    written_out = r"(SELECT * FROM \1 WHERE variant = '{}' AND hand_size = {})"
    refused = 0
    with closing(sqlite3.connect(mixed_db)) as plain:
        for query in map(Generated, range(GENERATED_QUERIES)):
            typed, variant = query.with_views(r"\1"), r"\2"
            outcome = cli("sql --format json --db", mixed_db, typed)
            if outcome.status:
                outcome.assert_error("this query names the variant")
                assert query.care < 1, typed
                refused, variant = refused + 1, re.search(r"add --variant (\w+)", outcome.err)[1]
                outcome = cli(f"sql --format json --variant {variant} --db", mixed_db, typed)
            (expected,) = plain.execute(
                query.with_views(written_out.format(variant, r"\3"))
            ).fetchone()
            assert only_value(outcome) == expected, typed
    print(f"{refused} were refused")
    assert 0 < refused < GENERATED_QUERIES / 5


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
def test_the_queries_of_the_last_manual_give_what_they_gave(default_db, query, rows):
    """Where no rows are listed, they are those of plain SQLite, as they were then."""
    found = s24db.sql(query, {"d": 95}, db=default_db)
    assert [tuple(row.values()) for row in found] == (rows or sql(default_db, query))
