"""The stored views read alike in any SQL tool."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import s24db
from s24db.commands.sql.views import VIEWS
from s24db.game.cards import hand_text
from tests.helpers import sql


@pytest.fixture(scope="module")
def varied_db(tmp_path_factory):
    """Two hand sizes, a ban, a part with one solution, and the longest cards that there are."""
    path = tmp_path_factory.mktemp("varied") / "a.sqlite"
    s24db.build(
        path, deck="-1000x6,1-4", targets="23-24", variants=["standard", "whole+no-division"]
    )
    s24db.build(path, hand_size=6, targets=0, variants="whole", one=True)
    return path


def test_classic_is_what_lookup_gives(small_db):
    rows = sql(small_db, "SELECT * FROM classic")
    assert len(rows) == 1820
    with s24db.Database(small_db) as database:
        for cards, *four, _deals, solvable, count, skill, difficulty, grade, expression in rows:
            puzzle = database.lookup(four)
            assert (cards, solvable, count) == (
                hand_text(four),
                bool(puzzle),
                puzzle.solution_count,
            )
            assert (skill, difficulty, grade) == (puzzle.skill, puzzle.difficulty, puzzle.grade)
            assert expression == (str(puzzle.solutions[0]) if puzzle else None)


def test_classic_is_empty_until_its_game_is_built(tmp_path):
    path = s24db.build(tmp_path / "a.db", deck="1-4", targets=10, variants="standard").path
    assert sql(path, "SELECT * FROM classic") == []


def test_the_cards_of_a_hand_as_numbers(varied_db):
    rows = sql(varied_db, "SELECT cards, position, card FROM hand_cards")
    assert all(int(cards.split()[position - 1]) == card for cards, position, card in rows)
    assert [(len(rows),)] == sql(varied_db, "SELECT sum(hand_size) FROM hands")


def test_a_number_that_is_passed_as_text_still_matches(small_db):
    """Datasette's filters pass every value as text."""
    query = "SELECT cards FROM classic WHERE difficulty = ? AND solvable = ? AND card4 = ?"
    assert sql(small_db, query, str(s24db.solve("3388").difficulty), "1", "8") == [("3 3 8 8",)]


@pytest.mark.slow
@pytest.mark.parametrize("view", sorted(VIEWS.keys() - {"steps"}))
def test_duckdb_and_pandas_give_the_rows_that_sqlite_gives(varied_db, view):
    import duckdb
    import duckdb_extension_sqlite_scanner as scanner
    import pandas

    (extension,) = Path(scanner.__file__).parent.rglob("*.duckdb_extension")
    query = f"SELECT * FROM {view}"
    expected = sorted(map(repr, sql(varied_db, query)))
    with duckdb.connect() as duck:
        duck.execute(
            f"LOAD '{extension}'; ATTACH '{varied_db}' AS s (TYPE sqlite, READ_ONLY); USE s"
        )
        assert duck.execute("SHOW ALL TABLES").fetchall()
        assert (view,) in duck.execute("SHOW TABLES").fetchall()
        assert sorted(map(repr, duck.execute(query).fetchall())) == expected != []
    with closing(sqlite3.connect(varied_db)) as connection:
        assert len(pandas.read_sql(query, connection)) == len(expected)
