"""Odd, foreign and damaged files as --db."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

import s24db
from s24db.store.connections import uri
from tests.helpers import S24DB, as_plain_user, names_in, not_on_windows, sql

READERS = ["lookup 3 3 8 8", "stats", "export", "deal", "info", "verify"]
SMALL_BUILD = "build --hand-size 2 -t 24"


@pytest.mark.parametrize("command", READERS)
def test_reading_a_missing_file_is_an_error(tmp_path, cli, command):
    cli(f"{command} --db", tmp_path / "none.db").assert_error("no database", "s24db build")
    assert names_in(tmp_path) == []


@pytest.mark.parametrize("command", [*READERS, "build", "build --rebuild"])
def test_foreign_and_newer_files_are_refused_and_left_alone(tmp_path, small_db, cli, command):
    sql(tmp_path / "other.db", "CREATE TABLE notes (text)")
    (tmp_path / "notes.txt").write_text("my notes")
    sql(small_db, "PRAGMA user_version = 99")
    for path, cause in (
        (tmp_path / "other.db", "not an s24db database"),
        (tmp_path / "notes.txt", "not an s24db database"),
        (small_db, "format 99"),
    ):
        before = path.read_bytes()
        cli(f"{command} --db", path).assert_error(cause)
        assert path.read_bytes() == before
    cli(f"{command} --db", tmp_path).assert_error("is a folder")
    assert names_in(tmp_path) == ["db", "notes.txt", "other.db"]


@pytest.mark.parametrize("size", [100, 80_000, 200_000])
def test_a_truncated_file(small_db, cli, size):
    os.truncate(small_db, size)
    for command in [*READERS[:-1], SMALL_BUILD]:
        cli(f"{command} --db", small_db).assert_error(
            "is damaged", "delete it" if size == 100 else "--repair"
        )
    assert cli("verify --db", small_db).status == 1
    assert small_db.stat().st_size == size


def test_a_build_that_meets_damage_does_not_advise_deleting(small_db, cli):
    sql(small_db, "DROP TABLE stored_digest")
    before = small_db.read_bytes()
    cli(f"{SMALL_BUILD} --db", small_db).assert_error("stored_digest", "s24db verify")
    assert small_db.read_bytes() == before


def test_an_empty_file_cannot_be_read_but_can_be_built(tmp_path, cli):
    (path := tmp_path / "empty").touch()
    cli("lookup 4 6 --db", path).assert_error("not an s24db database")
    assert cli(f"{SMALL_BUILD} --db", path).status == 0


@pytest.mark.parametrize(
    "name",
    [
        "a b.db",
        "a#b.db",
        pytest.param("a?mode=rw", marks=not_on_windows("a name there cannot hold ?")),
        "50%20.db",
        "二十四点.db",
    ],
)
def test_odd_paths(tmp_path, cli, name):
    path = tmp_path / name / name
    for command in SMALL_BUILD, "build --hand-size 2 -t 25", "stats --hand-size 2", "verify":
        assert cli(f"{command} --db", path).status == 0
    assert cli("lookup 4 6 --format json --db", path).json["source"] == "database"
    assert names_in(tmp_path) == names_in(path.parent) == [name]


@not_on_windows("Wine makes no symbolic links, and Windows only with a privilege")
def test_a_symlink_stays_a_symlink(small_db, tmp_path):
    (link := tmp_path / "link.db").symlink_to(small_db)
    s24db.build(link, targets=24, variants="chain")
    assert link.is_symlink()
    assert len(sql(small_db, "SELECT * FROM coverage")) == 2


def test_a_read_only_folder(small_db):
    as_user = as_plain_user()

    def run(words):
        command = [*as_user, *S24DB, *words.split(), "--db", small_db]
        return subprocess.run(command, capture_output=True, text=True)

    small_db.parent.chmod(0o555)
    try:
        for words in "lookup 3 3 8 8", "stats", "verify", "build -t 24 -v standard":
            assert run(words).returncode == 0
        refused = run(SMALL_BUILD)
    finally:
        small_db.parent.chmod(0o755)
    assert refused.returncode == 2 and "Permission denied" in refused.stderr
    assert names_in(small_db.parent) == [small_db.name]


def test_a_file_switched_to_wal_keeps_its_content_and_its_mode(small_db, tmp_path):
    with closing(sqlite3.connect(small_db, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine AS SELECT 1")
        copy = shutil.copytree(small_db.parent, tmp_path / "crashed") / small_db.name
    s24db.build(copy, targets=24, hand_size=2)
    assert names_in(copy.parent) == [copy.name]
    assert sql(copy, "PRAGMA journal_mode") == [("wal",)]
    assert sql(copy, "SELECT * FROM mine") == [(1,)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no XDG_DATA_HOME")
def test_the_default_path(tmp_path, monkeypatch, cli):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert cli(f"{SMALL_BUILD} --format json").json["path"] == os.environ["S24DB_PATH"]
    monkeypatch.delenv("S24DB_PATH")
    assert cli(f"{SMALL_BUILD} --format json").json["path"] == f"{tmp_path}/data/s24db/s24db.sqlite"
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert cli(f"{SMALL_BUILD} --format json").json["path"].startswith(f"{tmp_path}/home/")


def test_a_path_that_can_only_be_a_folder(tmp_path, cli):
    cli(f"{SMALL_BUILD} --db", f"{tmp_path}/new/").assert_error("is a folder")
    cli("deal -o", f"{tmp_path}/new/").assert_error("not the name of a file")
    assert names_in(tmp_path) == []


def test_a_windows_share_has_no_authority_in_its_uri(small_db):
    assert (
        uri(PureWindowsPath("//server/share/a b.db"), "mode=ro")
        == "file:////server/share/a%20b.db?mode=ro"
    )
    assert uri(PureWindowsPath("C:/a.db"), "mode=ro") == "file:///C:/a.db?mode=ro"


@pytest.mark.parametrize("command", [*READERS, SMALL_BUILD])
def test_an_old_sqlite_is_named_as_the_cause(format_1, cli, monkeypatch, command):
    with closing(sqlite3.connect(format_1)) as connection:  # A word that this SQLite lacks.
        connection.executescript(
            "PRAGMA writable_schema = ON;"
            " UPDATE sqlite_master SET sql = replace(sql, 'STRICT', 'NEW')"
        )
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 2))
    outcome = cli(f"{command} --db", format_1)
    outcome.assert_error("needs SQLite 3.37")
    assert "delete" not in outcome.err and "damaged" not in outcome.err
