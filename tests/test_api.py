import inspect
import json
import subprocess
import sys
import typing
from inspect import Parameter
from operator import attrgetter

import pytest

import s24db
from s24db.cli.main import s24db as group
from s24db.commands.stats.breakdowns import BREAKDOWNS
from tests.helpers import ROOT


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


@pytest.mark.parametrize("name", ["lookup", "stats", "sql", "export", "deal", "info"])
def test_a_method_is_its_function(name):
    function, method = getattr(s24db, name), getattr(s24db.Database, name)
    own = inspect.signature(function).parameters
    assert list(inspect.signature(method).parameters) == ["self", *list(own)[:-1]]
    assert method.__doc__ == function.__doc__ and list(own)[-1] == "db"
    assert not {each.kind for each in own.values()} & {
        Parameter.VAR_KEYWORD,
        Parameter.VAR_POSITIONAL,
    }


ONLY_FOR_PRINTING = "format output steps hint answers title lang plot summary yes"
OTHER_CALLS = {"lookup": "file columns encoding no_db workers", "moves": "file columns encoding"}


@pytest.mark.parametrize("name", group.list_commands(None))
def test_keywords_have_the_names_of_the_options(name):
    options = [each for each in group.get_command(None, name).params if each.opts[0][0] == "-"]
    flags = {flag for each in options for flag in each.opts if flag.startswith("--")}
    names = {flag[2:].replace("-", "_") for flag in flags - {"--column", "--param"}}
    for call in [name, "check_file"] if name == "check" else [name]:
        names -= inspect.signature(getattr(s24db, call)).parameters.keys()
    assert names <= {*ONLY_FOR_PRINTING.split(), *OTHER_CALLS.get(name, "").split()}


def test_both_names_of_an_argument(tmp_path):
    path = s24db.build(db=tmp_path / "a.db", deck="1-6", target=24, variant="whole").path
    assert s24db.verify(db=path).digests == s24db.verify(path).digests != []
    exported = list(s24db.export(target=24, variant="whole", db=path))
    assert exported == list(s24db.export(24, "whole", db=path)) != []
    with pytest.raises(s24db.InputError, match="either `path` or `db`"):
        s24db.verify(path, db=path)


@pytest.mark.parametrize(
    "call",
    [
        lambda: s24db.lookup("3388", deck="countdown"),
        lambda: s24db.lookup("3388", targets="1-9", nearest=True),
        lambda: s24db.lookup("3 3 8 8 = 24"),
        lambda: s24db.deal(one=True, grade="easy"),
        lambda: s24db.deal(99, max_card=3, grade="expert"),
        lambda: s24db.deal(large=5),
        lambda: s24db.deal(skill="division", max_skill="addition"),
        lambda: s24db.play(targets="1-9"),
        lambda: s24db.build(repair=True, one=True),
        lambda: s24db.save([], "a.dat"),
    ],
)
def test_a_message_names_the_argument_and_not_the_option(call):
    with pytest.raises(s24db.InputError, match=r"`[a-z_]+[`=]") as raised:
        call()
    assert "--" not in str(raised.value)


def test_results_have_a_truth_and_a_text():
    made, unmade = s24db.lookup("3388", one=True, limit=0), s24db.lookup("1111")
    assert made and not unmade and s24db.moves("3 8") and not s24db.moves("3 7")
    assert [move.step for move in s24db.moves("3 8").moves if move] == ["3 * 8 = 24"]
    assert (str(made), str(s24db.solve("3388").solutions[0])) == ("3 3 8 8 for 24", "8/(3-8/3)")
    assert str(s24db.check("4 6", "4*6")) == "Correct: that makes 24. Read as 4*6"


def test_results_in_a_data_frame():
    import pandas

    table = pandas.DataFrame([s24db.lookup("3388"), s24db.lookup("1111"), *s24db.deal(1)])
    assert list(table.solvable) == [True, False, True] and table.grade[0] == "expert"
    assert not [name for name in table if name.startswith("_")]
    verdicts = pandas.DataFrame(s24db.check("4 6", each) for each in ("4*6", "4+6"))
    assert list(verdicts.correct) == [True, False]


def test_results_that_are_read_later_keep_their_file_open(small_db):
    rows = iter(s24db.sql("SELECT cards FROM hands", lazy=True, db=small_db))
    puzzles = iter(s24db.lookup("3388", targets="22-24", lazy=True, db=small_db))
    assert len(list(rows)) == 1820 and list(puzzles)[-1].source == "database"


def test_a_puzzle_serves_as_its_hand():
    puzzle = s24db.solve("2 3 4", 14, "ordered")
    assert s24db.check(puzzle, "2+3*4") and s24db.check(puzzle, "2*3*4", 24)
    assert s24db.check(puzzle, "4*3+2").reason == "wrong_order"
    assert s24db.moves(puzzle).numbers == ("2", "3", "4")
    first, second = s24db.deal(2, seed=1)
    assert s24db.deal(1, seed=1, exclude=[first]) == [second]


@pytest.mark.parametrize("steps", [False, True])
def test_nearest_is_saved_in_every_format(tmp_path, steps):
    puzzles = [s24db.solve(cards, nearest=True) for cards in ("3388", "1111")]
    for format in "parquet", "csv", "json":
        s24db.save(puzzles, tmp_path / f"n.{format}", steps=steps)
        first, second = (row.input for row in s24db.read_rows(tmp_path / f"n.{format}"))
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
assert_type(s24db.solve("3388", targets="1-9"), list[s24db.Puzzle])
assert_type(s24db.Database().lookup("3388", limit=1), s24db.Puzzle)
s24db.lookup("3388", limit="1")
s24db.Database().deal(grades="easy")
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
    assert (said.count("error:"), said.count("Non-overlapping equality")) == (4, 2), said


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


@pytest.mark.parametrize("name", s24db.__all__)
def test_annotations_can_be_read_while_a_program_runs(name):
    public = getattr(s24db, name)
    methods = [each for _, each in inspect.getmembers(public, inspect.isfunction)]
    for each in [public, *methods] if inspect.isclass(public) else [public]:
        assert typing.get_type_hints(each).keys() >= inspect.get_annotations(each).keys()


def test_results_in_a_polars_frame():
    polars = pytest.importorskip("polars")
    dealt = s24db.deal(2, seed=1)
    table = polars.DataFrame(dealt)
    assert table["cards"].to_list() == [list(each.cards) for each in dealt]
    assert table["grade"].to_list() == [each.grade for each in dealt]
    verdicts = polars.DataFrame([s24db.check("4 6", each) for each in ("4*6", "4+6")])
    assert verdicts["correct"].to_list() == [True, False]
