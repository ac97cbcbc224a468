"""A database that other connections, threads and processes use too."""

import multiprocessing
import os
import pickle
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import pytest

import s24db
from s24db.commands.build import estimate
from s24db.store import connections, publishing
from tests.helpers import S24DB, as_plain_user, content, names_in, sql

MODES = ["delete", "wal", "memory"]


def connect(path, mode="delete"):
    connection = sqlite3.connect(path, timeout=0.05, isolation_level=None)
    connection.execute(f"PRAGMA journal_mode = {mode}")
    connection.execute("CREATE TABLE IF NOT EXISTS mine (n)")
    return closing(connection)


def in_another_process(path, statements):
    program = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).executescript(sys.argv[2])"
    )
    return subprocess.run([sys.executable, "-c", program, path, statements], capture_output=True)


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_every_row_committed_around_a_build_is_kept(small_db, mode):
    committed = []
    with connect(small_db, mode) as connection:
        build = subprocess.Popen(
            [*S24DB, "build", "-t", "1", "-v", "whole", "--db", small_db], stderr=subprocess.PIPE
        )
        while build.poll() is None:
            time.sleep(0.02)  # Or the build would wait long for its turn.
            with suppress(sqlite3.OperationalError):
                connection.execute("INSERT INTO mine VALUES (?)", (len(committed),))
                committed.append((len(committed),))
        connection.execute("INSERT INTO mine VALUES ('after')")
    assert build.returncode == 0 or b"another program" in build.stderr.read()
    build.stderr.close()
    assert sql(small_db, "SELECT * FROM mine") == [*committed, ("after",)]
    assert sql(small_db, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("mode", MODES)
def test_a_connection_held_open_sees_the_build_and_keeps_writing(small_db, mode):
    with connect(small_db, mode) as connection:
        s24db.build(small_db, targets=24, variants="chain")
        connection.execute("INSERT INTO mine SELECT count(*) FROM coverage")
    assert sql(small_db, "SELECT * FROM mine") == [(2,)]
    assert sql(small_db, "PRAGMA journal_mode") == [("wal" if mode == "wal" else "delete",)]


@pytest.mark.parametrize(("mode", "rows_and_sections"), [("delete", (0, 7)), ("wal", (1, 1))])
def test_a_writer_in_the_moment_before_publishing(small_db, monkeypatch, mode, rows_and_sections):
    """Either the writer is refused, or the build."""

    class Overtaken(sqlite3.Connection):
        def backup(self, target, **options):
            if options:
                writers.append(in_another_process(small_db, "INSERT INTO mine VALUES (1)"))
            super().backup(target, **options)

    writers = []
    with connect(small_db, mode):
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Overtaken))
        with suppress(s24db.BuildError):
            s24db.build(small_db, targets=24, hand_size=2)
    counts = "SELECT (SELECT count(*) FROM mine), (SELECT count(*) FROM coverage)"
    assert sql(small_db, counts) == [rows_and_sections]
    assert (writers[0].returncode == 0) == (mode == "wal")


@pytest.mark.parametrize("statement", ["INSERT INTO mine VALUES (1)", "SELECT * FROM mine"])
def test_an_open_transaction_fails_the_build_and_not_itself(small_db, monkeypatch, statement):
    monkeypatch.setattr(connections, "PATIENCE", 0.1)
    monkeypatch.setattr(publishing, "PATIENCE", 0.1)
    with connect(small_db) as connection:
        connection.executescript(f"BEGIN; {statement}")
        with pytest.raises(s24db.S24Error, match="another program"):
            s24db.build(small_db, targets=24, hand_size=2)
        connection.execute("COMMIT")
    assert len(sql(small_db, "SELECT * FROM coverage")) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX owners")
def test_a_build_keeps_the_owner_and_hard_links(small_db):
    os.link(small_db, link := small_db.with_name("link.db"))
    if os.geteuid() == 0:
        os.chown(small_db, 1234, 1234)
    before = small_db.stat()
    s24db.build(small_db, targets=24, hand_size=2)
    assert (small_db.stat().st_uid, small_db.stat().st_gid) == (before.st_uid, before.st_gid)
    assert content(link) == content(small_db)


def test_opening_a_database_keeps_the_callers_own_locks(small_db, cli):
    with connect(small_db) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with s24db.Database(small_db) as database:
            database.lookup("3388")
        assert cli("deal --format csv -o", small_db).status == 2
        assert b"locked" in in_another_process(small_db, "INSERT INTO mine VALUES (1)").stderr


@pytest.fixture
def crashed(small_db):
    """As a writer leaves it that dies with half of its change on disk."""
    program = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("PRAGMA cache_size = 1")
connection.execute("UPDATE stored_solution SET expression = 'x'")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", program, small_db], check=True)
    assert len(names_in(small_db.parent)) == 2
    return small_db


@pytest.mark.parametrize("command", ["lookup 3388", "stats", "verify", "build -t 24 --hand-size 2"])
def test_a_hot_journal_is_rolled_back(crashed, cli, command):
    assert cli(f"{command} --db", crashed).status == 0
    assert names_in(crashed.parent) == [crashed.name]
    assert cli("lookup 3388 --db", crashed).out.endswith("8/(3-8/3)\n")


def test_a_hot_journal_that_cannot_be_rolled_back_is_named(crashed):
    crashed.chmod(0o444)
    done = subprocess.run(
        [*as_plain_user(), *S24DB, "verify", "--db", crashed], capture_output=True, text=True
    )
    assert (
        done.returncode == 2 and "a program crashed" in done.stderr and "delete" not in done.stderr
    )


def test_threads_share_a_database(small_db):
    hands = [(1, 2, a, b) for a in range(1, 14) for b in range(1, 14)]
    with s24db.Database(small_db) as database, ThreadPoolExecutor(8) as threads:
        assert (
            list(threads.map(database.lookup, hands * 5)) == list(map(database.lookup, hands)) * 5
        )
        decks = threads.map(lambda deck: database.stats(deck=deck).deals, ["1-2", "1-3"] * 10)
        assert list(decks) == [70, 495] * 10


def test_a_database_pickles_and_serves_a_pool(small_db):
    with s24db.Database(small_db) as database, multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(database.lookup, ["3388"]) == [database.lookup("3388")]
        with pickle.loads(pickle.dumps(database)) as copy:
            assert copy.info() == database.info()


def test_a_file_that_appears_while_the_build_asks_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(estimate, "ASK_ABOVE", 1)
    path = tmp_path / "a.db"
    with pytest.raises(s24db.BuildError, match="left alone"):
        s24db.build(
            path, hand_size=2, yes=lambda _: sql(path, "CREATE TABLE mine AS SELECT 1") == []
        )
    assert content(path) == {"mine": [(1,)]}
