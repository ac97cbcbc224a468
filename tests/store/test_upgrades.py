"""Files that each release really wrote, with a user's own things in them."""

import gzip
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import s24db
from s24db.commands.sql.views import VIEWS
from s24db.store import schema
from tests.helpers import ROOT, S24DB, content, not_on_windows, sql

FILE_OF_RELEASE = {
    "0e3be71": "format-1",
    # Standard hands for 24, and three cards in `whole` with one solution.
    "3c96d29": "format-2-at-3c96d29",
    # The same, and two cards for all targets.
    "20f6578": "format-2-at-20f6578",
    # As 3c96d29.
    "a49701f": "format-3-at-a49701f",
    "0edf5d9": "format-3-at-0edf5d9",
}
PART = {"targets": 24, "variants": "standard"}


def released(commit, folder):
    frozen = ROOT / "tests" / "store" / f"{FILE_OF_RELEASE[commit]}.sqlite.gz"
    (path := folder / "released.sqlite").write_bytes(gzip.decompress(frozen.read_bytes()))
    sql(path, "CREATE TABLE notes AS SELECT '3 3 8 8' AS cards, 'hard' AS note")
    sql(path, "CREATE VIEW noted AS SELECT * FROM notes JOIN puzzles USING (cards)")
    return path


def without_scores(path, view):
    """A build scores a file again if an earlier difficulty model scored it."""
    scored = ("difficulty", "grade", "expression")
    columns = ", ".join(each for each in VIEWS[view][1] if each not in scored)
    return sorted(str(row) for row in s24db.sql(f"SELECT {columns} FROM {view}", db=path))


@pytest.mark.parametrize("commit", FILE_OF_RELEASE)
def test_every_view_has_the_same_rows_before_and_after(commit, tmp_path):
    path, views = released(commit, tmp_path), VIEWS.keys() - {"steps"}
    untouched, noted = path.read_bytes(), sql(path, "SELECT note, skill FROM noted")
    before = {view: without_scores(path, view) for view in views}
    assert path.read_bytes() == untouched and all(before.values())
    s24db.build(path, **PART)
    assert {view: without_scores(path, view) for view in views} == before
    assert sql(path, "SELECT note, skill FROM noted") == noted == [("hard", "fractions")]
    assert sql(path, "SELECT count(*), sum(solvable) FROM classic") == [(1820, 1362)]
    assert s24db.verify(path).problems == []


def test_format_2_is_upgraded_without_solving(tmp_path):
    before = content(path := released("20f6578", tmp_path))
    assert s24db.build(path, **PART).puzzles == 0
    after = content(path)
    assert after.pop("stored_target") and after == before | {"alembic_version": [("0003",)]}


@pytest.mark.parametrize(
    ("commit", "kind", "name"),
    [
        ("0e3be71", "TABLE", "hands"),
        ("20f6578", "TABLE", "Outcomes"),
        ("20f6578", "VIEW", "classic"),
        ("20f6578", "VIEW", "hand_cards"),
    ],
)
def test_a_users_own_object_keeps_the_name_of_a_view(tmp_path, commit, kind, name):
    path = released(commit, tmp_path)
    sql(path, f"CREATE {kind} {name} AS SELECT 'mine' AS whose")
    for job in PART, {"repair": True}:
        s24db.build(path, **job)
        assert sql(path, f"SELECT * FROM {name}") == [("mine",)] and s24db.verify(path).ok
        assert s24db.sql(f"SELECT * FROM main.{name}", db=path) == [{"whose": "mine"}]
    if name == "classic":
        assert s24db.sql("SELECT * FROM classic", db=path) == [{"whose": "mine"}]
    else:
        with pytest.warns(UserWarning, match=f"main.{name.lower()}"):
            assert "variant" in s24db.sql(f"SELECT * FROM {name} LIMIT 1", db=path)[0]
    sql(path, f"DROP {kind} {name}")
    s24db.build(path, **PART)
    assert sql(path, f"SELECT cards FROM {name} LIMIT 1")


KILLED_IN_THE_REVISION = """
import os, signal, sys, alembic.op, s24db
create = alembic.op.create_table
def create_and_die(*given, **named):
    create(*given, **named)
    os.killpg(0, signal.SIGKILL)
alembic.op.create_table = create_and_die
s24db.build(sys.argv[1], targets=24, variants="standard")
"""


@not_on_windows("sends a signal, and limits the size of files")
@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_an_upgrade_that_does_not_finish_loses_nothing(tmp_path, fault):
    import resource

    before = (path := released("20f6578", tmp_path)).read_bytes()
    if fault == "kill":
        command = [sys.executable, "-c", KILLED_IN_THE_REVISION, path]
        assert subprocess.run(command, preexec_fn=os.setsid).returncode == -signal.SIGKILL
    else:
        done = subprocess.run(
            [*S24DB, "build", "-t", "24", "-v", "standard", "--db", path],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before),) * 2),
            capture_output=True,
        )
        assert done.returncode == 2 and b"cannot write" in done.stderr
    assert path.read_bytes() == before
    s24db.build(path, **PART)
    with closing(sqlite3.connect(path)) as upgraded:
        assert upgraded.execute("PRAGMA user_version").fetchone() == (schema.FORMAT_VERSION,)


def test_a_wrong_list_of_targets_is_damage(small_db):
    sql(small_db, "INSERT INTO stored_target VALUES ('standard', 4, 25)")
    assert "stored_target" in s24db.verify(small_db).problems[0]


@pytest.mark.parametrize("name", ["classic", "Hand_Cards"])
def test_a_users_own_index_keeps_the_name_of_a_view(tmp_path, name):
    path = released("20f6578", tmp_path)
    sql(path, f"CREATE INDEX {name} ON stored_puzzle (target)")
    for job in PART, PART | {"targets": 25}, {"repair": True}:
        assert s24db.build(path, **job).changed and s24db.verify(path).ok
        assert sql(path, "SELECT type FROM sqlite_master WHERE name LIKE ?", name) == [("index",)]
    assert not s24db.build(path, **PART).changed


def test_an_index_with_the_name_of_one_of_our_tables_is_named(tmp_path):
    path = released("20f6578", tmp_path)
    sql(path, "CREATE INDEX stored_target ON stored_puzzle (target)")
    with pytest.raises(s24db.DatabaseError, match=r"named stored_target.*rename yours"):
        s24db.build(path, **PART)


@pytest.mark.parametrize("commit", ["a49701f", "0edf5d9"])
def test_a_file_of_format_3_grows_and_keeps_all_that_it_had(tmp_path, commit):
    before = content(path := released(commit, tmp_path))
    assert not s24db.build(path, **PART).changed
    assert s24db.build(path, targets="24,36", variants=["standard", "chain"]).changed
    after = content(path)
    assert all(set(rows) <= set(after[table]) for table, rows in before.items())
    assert after["notes"] == before["notes"] and s24db.verify(path).ok
    assert s24db.lookup("3 3 8 8", 36, "chain", db=path).source == "database"
