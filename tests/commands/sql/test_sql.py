import csv
import io
import re
import signal
import subprocess
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf

import numpy
import pyarrow.parquet
import pytest

import s24db
from s24db.commands.sql.views import VIEWS
from s24db.game.cards import hand_text
from s24db.game.decks import read_deck
from s24db.game.variants import variant_named
from tests.helpers import S24DB, arguments_of, names_in, not_on_windows, sql
from tests.questions import GAME, QUESTIONS

LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n)"


@pytest.mark.parametrize(("query", "answer"), QUESTIONS.items(), ids=range(len(QUESTIONS)))
def test_questions_in_sql(default_db, cli, query, answer):
    rows = cli("sql --format json --db", default_db, query).json
    assert [tuple(row.values()) for row in rows] == answer


def test_questions_without_sql(default_db, cli):
    def ask(words, *keys):
        rows = cli(f"{words} --format json --db", default_db).json
        return [tuple(row[key] for key in keys) for row in rows]

    assert ask("export --unsolvable", "solvable") == [(False,)] * 458
    best = ask("stats --by target -t 1-100 --sort -solvable", "target", "solvable")
    assert best[:3] == [(2, 1758), (3, 1651), (4, 1612)]
    assert (best[18], best[-1]) == ((24, 1362), (97, 373))
    most = ask("stats --by hand -t 1-100 --sort -targets --limit 1", "cards", "targets")
    assert most == [([2, 3, 7, 12], 81)]
    grades = ask("stats --by grade", "grade", "hands")
    assert grades == [("easy", 545), ("medium", 477), ("hard", 272), ("expert", 68)]


def worked(row):
    """A row's working, once its numbers have been seen to be those of that line."""
    line = re.sub(
        "[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda raised: "^" + raised[0].translate(LOWERED), row["working"]
    )
    *operands, result = re.findall(r"-?[0-9]+(?:/[0-9]+)?", line)
    assert row["value"] == row["result"] == float(Fraction(result))
    numbers = [each for each in (row["a"], row["b"]) if each is not None]
    assert numbers == [float(Fraction(each)) for each in operands]
    return row["working"]


@pytest.mark.parametrize(
    ("variant", "one"),
    [("standard", None), ("ordered", None), ("countdown", True), ("standard+all", True)],
)
def test_the_views_agree_with_the_solver_and_lookup(tmp_path, variant, one):
    path, targets = tmp_path / "a.sqlite", [-3, 0, 1, 7, 24, 9973]
    s24db.build(path, deck="0-4", hand_size=3, targets=targets, variants=variant, one=one)
    ask = partial(s24db.sql, variant="all", db=path)
    outcomes = {(row["cards"], row["target"]): row for row in ask("SELECT * FROM outcomes")}
    steps = {}
    for row in ask("SELECT * FROM steps ORDER BY step"):
        steps.setdefault((row["cards"], row["target"], row["rank"]), []).append(worked(row))
    cards = s24db.sql("SELECT cards, position, card FROM hand_cards", variant=variant, db=path)
    deck, ordered = read_deck("0-4"), variant_named(variant).ordered
    hands = list(deck.hands(3, ordered))
    assert {tuple(row.values()) for row in cards} == {
        (hand_text(hand), at, card) for hand in hands for at, card in enumerate(hand, 1)
    }
    assert len(outcomes) == len(hands) * len(targets)
    for hand, target in ((hand, target) for hand in hands for target in targets):
        row = outcomes[hand_text(hand), target]
        solved = s24db.solve(hand, target, variant, one=bool(one))
        assert list(row.values())[4:] == [
            deck.deals(hand, ordered),
            solved.solvable,
            solved.solution_count if solved.solvable else 0,
            *(solved.skill, solved.difficulty, solved.grade),
        ]
        stored = s24db.lookup(hand, target, variant, one=bool(one), db=path)
        for rank, solution in enumerate(stored.solutions, 1):
            assert steps.pop((hand_text(hand), target, rank), []) == solution.steps
    assert not steps


def test_a_range_without_bounds_lists_the_targets_that_are_made(tmp_path):
    path = s24db.build(tmp_path / "a.db", deck="1-2", hand_size=2, targets="all").path
    rows = s24db.sql("SELECT DISTINCT target FROM outcomes WHERE variant = 'standard'", db=path)
    assert sorted(row["target"] for row in rows) == [-1, 0, 1, 2, 3, 4]


def test_both_formats_have_the_listed_columns(small_db, format_1, cli):
    listed = cli("sql").out
    for path in small_db, format_1:
        for name, (_, columns) in VIEWS.items():
            (row,) = s24db.sql(f"SELECT * FROM {name} LIMIT 1", db=path)
            assert tuple(row) == columns and ", ".join(row) in listed
        assert s24db.sql("SELECT sum(solvable) n FROM classic", db=path) == [{"n": 1362}]
    example = arguments_of(listed.splitlines()[-1].removeprefix("s24db"))
    assert cli("", *example, "--db", small_db).out.startswith("cards")


@pytest.mark.parametrize("view", ["outcomes", "steps"])
def test_a_question_about_one_game_scans_no_table(default_db, view):
    plan = s24db.sql(f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE {GAME}", db=default_db)
    assert {row["detail"].split()[0] for row in plan} == {"SEARCH"}


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM stored_hand",
        "WITH a AS (SELECT 1) INSERT INTO stored_model SELECT * FROM a",
        "CREATE TEMP TABLE a (b)",
        "DROP TABLE IF EXISTS nothing_here",
        "ATTACH 'other.db' AS other",
        "VACUUM",
        "VACUUM INTO 'other.db'",
        "PRAGMA journal_mode = WAL",
        "PRAGMA query_only(0)",
        "PRAGMA wal_checkpoint",
        "ANALYZE",
        "BEGIN IMMEDIATE",
        " ",
    ],
)
def test_nothing_is_written(small_db, cli, monkeypatch, statement):
    monkeypatch.chdir(small_db.parent)
    before = small_db.read_bytes()
    cli("sql -o out.csv --db", small_db, statement).assert_error("only reads")
    assert (small_db.read_bytes(), names_in(small_db.parent)) == (before, [small_db.name])


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELEC 1", "syntax error"),
        ("SELECT nothing_here FROM hands", "no such column: nothing_here"),
        ("SELECT * FROM puzzle", "no such table: puzzle; the views are classic"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT :t", "--param t=VALUE"),
        ("SELECT abs(-9223372036854775807 - 1)", "overflow"),
    ],
)
def test_a_wrong_query(small_db, cli, query, words):
    outcome = cli("sql --db", small_db, query)
    outcome.assert_error(words)
    assert "damaged" not in outcome.err


def test_params(small_db, cli):
    words = "sql --param a=-24 --param b=7.5 --param c=1;2 --param d=1 --format json --db"
    outcome = cli(words, small_db, "SELECT :a a, :b b, :c c")
    assert outcome.json == [{"a": -24, "b": 7.5, "c": "1;2"}]
    assert outcome.err == ""
    cli(f"sql --param a={10**30} --db", small_db, "SELECT :a").assert_error("too large")


def test_a_users_own_values_in_each_format(small_db, cli, tmp_path):
    sql(small_db, "CREATE TABLE steps (n, n_2)")
    sql(small_db, "INSERT INTO steps VALUES (NULL, '=1+1'), (-3, x'00ff'), (1.5, '明' || char(10))")
    query = "SELECT n, n_2, 1e999 AS n FROM main.steps"
    rows = [
        {"n": n, "n_2": text, "n_3": "inf"}
        for n, text in [(None, "=1+1"), (-3, "00ff"), (1.5, "明\n")]
    ]
    assert cli("sql --format json --db", small_db, query).json == rows
    cli("sql -o", tmp_path / "a.parquet", "--db", small_db, query)
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == [
        row | {"n_3": inf} for row in rows
    ]
    cells = list(csv.reader(io.StringIO(cli("sql --format csv --db", small_db, query).out)))
    assert cells[:3] == [["n", "n_2", "n_3"], ["", "'=1+1", "inf"], ["-3", "00ff", "inf"]]
    assert cli("sql --db", small_db, query) == (
        0,
        "   n  n_2   n_3\nNULL  =1+1  inf\n  -3  00ff  inf\n 1.5  明\\n  inf\n",
        "",
    )
    assert "main.steps" in cli("sql --db", small_db, "SELECT * FROM steps LIMIT 1").err
    assert cli("sql --format csv --db", small_db, f"{query} LIMIT 0").out == "n,n_2,n_3\n"


def test_a_users_virtual_table(small_db):
    sql(small_db, "CREATE VIRTUAL TABLE notes USING fts5(body)")
    sql(small_db, "INSERT INTO notes VALUES ('two eights')")
    assert s24db.sql("SELECT * FROM notes('eights')", db=small_db) == [{"body": "two eights"}]


def test_a_query_from_standard_input(small_db):
    query = "\ufeff-- 手\r\nSELECT count(*) n FROM hands;\r\n".encode()
    command = [*S24DB, "sql", "-", "--format", "csv", "--db", small_db]
    assert subprocess.check_output(command, input=query).split() == [b"n", b"1820"]


@not_on_windows("sends a signal")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_rows_come_before_an_endless_query_is_stopped(small_db, number):
    command = [*S24DB, "sql", f"{ENDLESS} SELECT x FROM n WHERE x < 3", "--db", small_db]
    # A test run in the background would pass on an ignored SIGINT.
    heard = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, preexec_fn=heard, **pipes) as process:
        try:
            assert process.stdout.readline() == b"x\n"
            process.send_signal(number)
            assert process.communicate(timeout=30)[1] == b""
        finally:
            process.kill()
    assert process.returncode == 128 + number


def test_rows_beyond_one_batch_all_come(small_db):
    rows = s24db.sql(f"{ENDLESS} SELECT x FROM n LIMIT 6000", db=small_db)
    assert [row["x"] for row in rows] == list(range(1, 6001))


def test_a_deck_finds_its_file(data_folder):
    s24db.build(deck="20-22", hand_size=2, targets=1, variants="standard")
    assert s24db.sql("SELECT count(*) n FROM hands", deck="20-22") == [{"n": 6}]


def test_the_views_as_json_and_a_param_given_twice(cli):
    assert [row["view"] for row in cli("sql --format json").json] == list(VIEWS)
    cli("sql --param t=1 --param t=2", "SELECT :t").assert_error("each name once")


def test_in_steps_numbers_are_numbers(small_db):
    def count(rest):
        return len(s24db.sql(f"SELECT cards FROM steps {rest}", db=small_db))

    assert count("GROUP BY cards HAVING max(result) > 100") == 28
    assert count("WHERE result > target") == 813
    assert count("WHERE result BETWEEN 101 AND 200") == count("WHERE result > '100'") == 42
    query = "SELECT a, b, result, working FROM steps WHERE cards = '3 3 8 8' ORDER BY step LIMIT 1"
    assert s24db.sql(query, db=small_db) == [
        {"a": 8, "b": 3, "result": 8 / 3, "working": "8 / 3 = 8/3"}
    ]


@pytest.mark.parametrize(
    ("text", "value"), [(".5", 0.5), ("5e1", 50.0), ("+1_000", 1000), ("5.", 5.0), ("nan", "nan")]
)
def test_a_param_is_a_number_wherever_python_reads_one(small_db, cli, text, value):
    assert cli(f"sql --param d={text} --format json --db", small_db, "SELECT :d d").json == [
        {"d": value}
    ]


@pytest.mark.parametrize(
    "number", [numpy.int64(24), numpy.float32(24), numpy.array(24), Decimal(24), Fraction(24)]
)
def test_any_kind_of_number_is_bound_as_one(small_db, number):
    query = "SELECT count(*) n FROM puzzles WHERE target = :t"
    assert s24db.sql(query, {"t": number}, db=small_db) == [{"n": 1362}]


@pytest.mark.parametrize("comment", ["-- the hands", "--hands", "--- a = b", "--"])
def test_a_query_may_begin_with_a_comment(small_db, cli, comment):
    assert cli("sql --format csv --db", small_db, f"{comment}\nSELECT 1 n").out == "n\n1\n"


@pytest.mark.parametrize("rows", ["NOT solvable", "0"])
def test_a_column_without_values_keeps_its_type(small_db, tmp_path, cli, rows):
    query = f"SELECT difficulty d, grade, card1, 0 + NULL FROM classic WHERE {rows} AND :t;"
    cli("sql --param t=1 -o", tmp_path / "a.parquet", "--db", small_db, query)
    types = pyarrow.parquet.read_schema(tmp_path / "a.parquet").types
    assert list(map(str, types)) == ["double", "string", "int64", "string"]


def test_one_long_cell_widens_only_its_own_row(small_db, cli):
    cell = "CASE WHEN cards = '3 3 8 8' THEN hex(zeroblob(60000)) END"
    lines = cli("sql --db", small_db, f"SELECT {cell} a, cards FROM classic").out.splitlines()
    assert sorted(map(len, lines))[-2:] == [len("NULL  10 10 10 10"), 120_009]


def test_large_cells_are_not_held_all_at_once(small_db, tmp_path, cli):
    query = f"{ENDLESS} SELECT hex(zeroblob(CASE WHEN x > 9 THEN 100000 END)) FROM n LIMIT 200"
    tracemalloc.start()
    cli("sql -o", tmp_path / "a.csv", "--db", small_db, query)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "a.csv").stat().st_size / 3


@pytest.mark.parametrize("spoilt", ["'8/(3-'", "CAST(x'ff' AS TEXT)"])
def test_damaged_text_gets_the_advice_to_repair(small_db, cli, spoilt):
    sql(
        small_db, f"UPDATE stored_solution SET expression = {spoilt} WHERE expression = '8/(3-8/3)'"
    )
    outcome = cli("sql --db", small_db, "SELECT max(result) FROM steps")
    outcome.assert_error("is damaged", "--repair")
