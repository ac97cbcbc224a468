import subprocess
import sys

import pytest

import s24db
from tests.helpers import S24DB, names_in


def test_text(default_db, cli):
    difficulty = s24db.solve("3 3 8 8").difficulty
    assert cli("lookup 8 3 8 3 --steps --db", default_db) == (
        0,
        f"3 3 8 8 for 24: 1 solution, expert ({difficulty}), needs fractions\n"
        "8/(3-8/3)\n    8 ÷ 3 = 8/3\n    3 - (8/3) = 1/3\n    8 ÷ (1/3) = 24\n",
        "",
    )
    status, out, _ = cli("lookup 1111 --db", default_db)
    assert status == 1 and out.startswith("1 1 1 1 for 24: no solution\n")


def test_json(default_db, cli):
    assert cli("lookup 8 3 8 3 --format json --db", default_db).json == {
        "cards": [3, 3, 8, 8],
        "target": 24,
        "variant": "standard",
        "dedupe": "distinct",
        "source": "database",
        "solvable": True,
        "skill": "fractions",
        "difficulty": s24db.solve("3 3 8 8").difficulty,
        "grade": "expert",
        "estimated": False,
        "solution_count": 1,
        "solutions": [{"expression": "8/(3-8/3)"}],
    }
    unsolvable = cli("lookup 1111 --format json --db", default_db).json
    keys = "solvable", "skill", "difficulty", "grade", "solutions"
    assert [unsolvable[key] for key in keys] == [False, None, None, None, []]


def test_a_sequence_and_its_steps(default_db, cli):
    found = cli("lookup 1 2 3 4 -v ordered-left-to-right --steps --format json --db", default_db)
    assert {
        "expression": "(1+2+3)*4",
        "sequence": "1+2+3*4",
        "steps": ["1 + 2 = 3", "3 + 3 = 6", "6 * 4 = 24"],
    } in found.json["solutions"]


@pytest.mark.parametrize("source", ["--no-db", ""])
def test_the_count_is_taken_before_the_limit(small_db, monkeypatch, cli, source):
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    found = cli(f"lookup 1234 --limit 1 --format json {source}").json
    assert (found["solution_count"], len(found["solutions"])) == (3, 1)
    assert found["source"] == ("solver" if source else "database")
    assert cli(f"lookup 1234 --limit 1 {source}").out.endswith("... and 2 more\n")


@pytest.mark.parametrize("form", ["text", "json", "jsonl", "csv"])
def test_a_hint_keeps_the_rest_back(cli, form):
    out = cli(f"lookup 3388 --hint --limit 0 --format {form}").out
    assert ("8 ÷ 3 = 8/3" if form == "text" else "8 / 3 = 8/3") in out
    assert "(3-8/3)" not in out and "1/3" not in out and "solutions" not in out


@pytest.mark.parametrize(
    "words",
    [
        "8 4 2 18",
        "0 1 4 6",
        "1 2 3 4 5 -t 24",
        "1 1 2 2 3 3 -t 24",
        "1234 -t 10",
        "1234 -t -5",
        "1234 -v chain",
        "1234 --dedupe algebraic",
    ],
)
def test_what_is_not_built_is_solved_on_the_spot(small_db, cli, words):
    before = small_db.read_bytes()
    found = cli(f"lookup {words} --format json --db", small_db).json
    assert (found["source"], found["solvable"]) == ("solver", True)
    assert small_db.read_bytes() == before


def test_no_database_yet(tmp_path, cli):
    assert cli("lookup 3 3 8 8").out.endswith("\n8/(3-8/3)\n")
    assert names_in(tmp_path) == []


def test_a_lookup_imports_nothing_heavy(small_db):
    command = [sys.executable, "-X", "importtime", *S24DB[1:], "lookup", "3388", "--db", small_db]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "sqlite3" in imports
    assert not {"numpy", "sqlalchemy", "alembic", "tqdm", "jinja2", "filelock"} & set(imports)
