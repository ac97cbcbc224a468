import inspect
import json
import subprocess
import sys
from operator import attrgetter

import pytest

import s24db
from s24db import commands
from s24db.cli.main import s24db as group
from s24db.queries.breakdowns import BREAKDOWNS
from tests.support import ROOT


def test_every_public_name_loads_and_errors_share_a_base():
    public = {name: getattr(s24db, name) for name in s24db.__all__}
    assert all(map(callable, public.values()))
    errors = [value for name, value in public.items() if name.endswith("Error")]
    assert len(errors) == 5 and all(issubclass(error, s24db.S24Error) for error in errors)
    assert not hasattr(s24db, "nothing")


def test_a_closed_database_says_so(small_db):
    with s24db.Database(small_db) as database:
        assert database.lookup("3388").source == "database"
    with pytest.raises(s24db.DatabaseError, match="closed"):
        database.lookup("3388")


def test_before_any_build():
    with s24db.Database() as database:
        assert database.lookup("3388") == s24db.solve("3388")
        with pytest.raises(s24db.NotBuiltError, match="s24db build --targets 24"):
            database.stats()
        with pytest.raises(s24db.DatabaseError, match="no database"):
            database.info()


@pytest.mark.parametrize(
    "call",
    [
        lambda database: database.lookup("3388", 24.5),
        lambda database: database.lookup("3388", variant=7),
        lambda database: database.lookup("3388", dedupe="none"),
        lambda database: database.lookup("3388", limit=-1),
        lambda database: database.stats(max_card=0),
        lambda database: database.deal(grade="trivial"),
        lambda database: database.deal(max_skill="powers"),
        lambda database: database.deal(exclude=5),
        lambda database: database.deal(workers=-5),
        lambda database: s24db.save(database.lookup("3388")),
        lambda _: s24db.build(variants=[]),
    ],
)
def test_bad_arguments(small_db, call):
    with s24db.Database(small_db) as database, pytest.raises(s24db.InputError):
        call(database)


def test_the_api_does_what_the_commands_do(small_db, tmp_path, cli):
    with s24db.Database(small_db) as database:
        for by in BREAKDOWNS:
            rows = cli(f"stats --by {by} --deck 1-5 --format json --db", small_db).json
            assert database.stats(by=by, deck="1-5") == rows != []
        s24db.save(database.export(max_card=6, split="a=0.5,b=0.5"), tmp_path / "out.csv")
    exported = cli("export --max-card 6 --split a=0.5,b=0.5 --db", small_db).out
    assert (tmp_path / "out.csv").read_text() == exported
    findings = s24db.verify(small_db)
    assert (
        findings.ok
        and findings.digests == cli("verify --format json --db", small_db).json["digests"]
    )


def test_each_command_has_a_function(small_db, monkeypatch):
    assert set(group.list_commands(None)) <= set(s24db.__all__)
    puzzles = s24db.export(db=small_db, limit=1)
    assert len(list(puzzles)) == s24db.stats(db=small_db).solvable == 1362
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    assert s24db.lookup("3388").source == s24db.deal(2)[1].source == "database"
    assert s24db.info().path == small_db
    assert s24db.sql("SELECT :n AS n", {"n": 1}) == [{"n": 1}]


@pytest.mark.parametrize(
    ("name", "options"), [("deal", commands.DealOptions), ("export", commands.ExportOptions)]
)
def test_a_function_declares_all_that_its_method_takes(name, options):
    function, method = (
        inspect.signature(getattr(owner, name)).parameters.keys()
        for owner in (s24db, s24db.Database)
    )
    assert (function | options.__optional_keys__) - {"db", "options"} == method - {"self"}


def test_a_puzzle_serves_as_its_hand():
    puzzle = s24db.solve("2 3 4", 14, "ordered")
    assert s24db.check(puzzle, "2+3*4") and s24db.check(puzzle, "2*3*4", 24)
    assert s24db.check(puzzle, "4*3+2").reason == "wrong_order"
    assert s24db.moves(puzzle).numbers == ("2", "3", "4")
    first, second = s24db.deal(2, seed=1)
    assert s24db.deal(1, seed=1, exclude=[first]) == [second]


def test_a_warning_points_to_the_caller():
    with pytest.warns(UserWarning, match="--workers") as caught:
        s24db.deal(workers=2)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("steps", [False, True])
def test_nearest_is_saved_in_every_format(tmp_path, steps):
    puzzles = [s24db.solve(cards, nearest=True) for cards in ("3388", "1111")]
    for format in "parquet", "csv", "json":
        s24db.save(puzzles, tmp_path / f"n.{format}", steps=steps)
        first, second = (
            row.input for row in s24db.read_rows(tmp_path / f"n.{format}", on_note=print)
        )
        assert first.keys() == second.keys() and not first["nearest"]
        assert second["nearest"] == "4" or second["nearest"]["target"] == 4
    with pytest.raises(s24db.InputError, match="Parquet cannot hold"):
        s24db.save([s24db.solve("1/2 4 4 3")], tmp_path / "n.parquet")


@pytest.mark.slow
def test_a_users_program_passes_a_strict_type_check(tmp_path):
    (program := tmp_path / "program.py").write_text(
        """
from dataclasses import dataclass
from typing import Literal, assert_type
import s24db

@dataclass
class Message:
    role: str
    content: str

names: list[str] = list(s24db.__all__)
s24db.reward([Message("assistant", ""), [Message("assistant", "")]], cards=[])
puzzle = s24db.lookup("3388", db="a.sqlite")
assert_type(puzzle.grade, Literal["easy", "medium", "hard", "expert"] | None)
assert_type(s24db.stats(), s24db.Stats)
s24db.deal(3, exclude=[puzzle], grade="easy")
puzzle.skill == "fraction"
s24db.check(puzzle, "").reason == "wrong"
"""
    )
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--cache-dir",
        ROOT / ".mypy_cache",
        program,
    ]
    said = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
    assert said.count("error:") == said.count("Non-overlapping equality") == 2, said


RELEASED = json.loads((ROOT / "tests" / "released.json").read_text())


@pytest.mark.parametrize(("name", "released"), RELEASED["calls"].items())
def test_released_arguments_still_work(name, released):
    """A name that ends in = was keyword-only."""
    now = inspect.signature(attrgetter(name)(s24db)).parameters
    by_place = [each for each in released.split() if not each.endswith("=")]
    assert list(now)[: len(by_place)] == by_place
    assert set(released.replace("=", "").split()) <= now.keys()


@pytest.mark.parametrize(("name", "released"), RELEASED["commands"].items())
def test_released_options_still_exist(name, released):
    options = group.get_command(None, name).params
    assert set(released.split()) <= {
        flag for each in options for flag in each.opts + each.secondary_opts
    }
