"""After any build, upgrade or repair, every object of a user's is the same."""

import gzip
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import s24db
from tests.helpers import ROOT, sql

# Each has a table {t} with a column `t`, and names all its objects after that table.
SCHEMAS = [
    "CREATE TABLE {t} (t)",
    "CREATE TABLE {t} (t, rowid DEFAULT 7, [a b] AS (length(t)) STORED)",
    "CREATE TABLE {t} (id INTEGER PRIMARY KEY AUTOINCREMENT, t TEXT UNIQUE)",
    "CREATE TABLE {t} (t TEXT PRIMARY KEY, n DEFAULT 1.5) WITHOUT ROWID;"
    "CREATE INDEX {t}_index ON {t} (n, t)",
    "CREATE TABLE {t} (t TEXT PRIMARY KEY, hand REFERENCES stored_hand (id))",
    "CREATE VIRTUAL TABLE {t} USING fts5 (t)",
    "CREATE TABLE {t} (t); CREATE VIRTUAL TABLE {t}_search USING fts5 (t, content={t});"
    "CREATE TRIGGER {t}_trigger AFTER INSERT ON {t}"
    " BEGIN INSERT INTO {t}_search (rowid, t) VALUES (new.rowid, new.t); END",
    "CREATE TABLE {t} (t); CREATE INDEX {t}_index ON stored_hand (deals);"
    "CREATE TRIGGER {t}_trigger AFTER INSERT ON Stored_Puzzle"
    " BEGIN INSERT INTO {t} VALUES ('fired'); END",
    "CREATE TABLE {t} (t); CREATE VIEW {t}_view AS SELECT t FROM {t}, stored_model;"
    "CREATE TRIGGER {t}_trigger INSTEAD OF DELETE ON {t}_view BEGIN DELETE FROM {t}; END; ANALYZE",
]
ROWS = st.lists(
    st.tuples(st.text("ab'24点", min_size=1), st.booleans()), unique_by=lambda row: row[0]
)


def add(path, tables):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        for number, (schema, rows) in enumerate(tables):
            database.executescript(schema.format(t=(name := f"my_{number}")))
            database.executemany(f"INSERT INTO {name} (t) VALUES (?)", [row[:1] for row in rows])
            gone = [row[:1] for row in rows if row[1]]
            database.executemany(f"DELETE FROM {name} WHERE t = ?", gone)


def everything_of_theirs(path):
    found = {}
    for kind, name, text in sql(path, "SELECT type, name, sql FROM sqlite_master"):
        if name.startswith("my_") or name == "sqlite_sequence":
            found[name] = [text]
            if kind == "table":
                columns = "*" if "WITHOUT ROWID" in text else "_rowid_, *"
                found[name] += sorted(sql(path, f"SELECT {columns} FROM {name}"), key=repr)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("job", ["build", "upgrade", "repair"])
@settings(max_examples=5)
@given(tables=st.lists(st.tuples(st.sampled_from(SCHEMAS), ROWS), min_size=1, max_size=4))
@example(tables=[(schema, [("a", True), ("b", False), ("c", True)]) for schema in SCHEMAS])
def test_every_object_stays_the_same(tmp_path_factory, job, tables):
    path = tmp_path_factory.mktemp("theirs") / "a.db"
    small = {"hand_size": 2, "variants": "standard", "workers": 1}
    if job == "upgrade":
        path.write_bytes(gzip.decompress((ROOT / "tests/store/format-1.sqlite.gz").read_bytes()))
    else:
        s24db.build(path, targets=3, **small)
    add(path, tables)
    before = everything_of_theirs(path)
    s24db.build(path, **({"repair": True, "workers": 1} if job == "repair" else small))
    assert everything_of_theirs(path) == before
    assert s24db.verify(path, workers=1).problems == []


@pytest.mark.parametrize("cut", [3, 4096])
@pytest.mark.parametrize("schema", [SCHEMAS[0], SCHEMAS[3]])
def test_an_index_that_is_cut_short_is_made_again(small_db, cli, schema, cut):
    add(small_db, [(schema, [("first", True), ("second", False), ("third", False)])])
    sql(small_db, "CREATE INDEX my_last ON my_0 (t)")
    before = everything_of_theirs(small_db)
    os.truncate(small_db, small_db.stat().st_size - cut)
    assert cli("", *cli("verify --db", small_db).advice).status == 0
    assert cli("verify --db", small_db).status == 0
    assert everything_of_theirs(small_db) == before


def test_the_spoilt_index_of_a_constraint_is_made_again(small_db, cli):
    add(small_db, [(SCHEMAS[2], [("first", True), ("second", False)])])
    before = everything_of_theirs(small_db)
    query = "SELECT rootpage FROM sqlite_master WHERE tbl_name = 'my_0' AND type = 'index'"
    ((page,),) = sql(small_db, query)
    with small_db.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert cli("", *cli("verify --db", small_db).advice).status == 0
    assert cli("verify --db", small_db).status == 0
    assert everything_of_theirs(small_db) == before


def test_no_repair_is_advised_for_a_row_that_breaks_the_users_own_rule(small_db, cli):
    schema = "PRAGMA ignore_check_constraints = ON; CREATE TABLE {t} (t CHECK (t = 'a'))"
    add(small_db, [(schema, [("b", False)])])
    sql(small_db, "DROP VIEW puzzles")
    assert "cannot copy your table my_0 (CHECK" in cli("verify --db", small_db).out
    cli("build --repair --db", small_db).assert_error("mend or drop")


# Starts every connection in defensive mode, as Apple's SQLite does.
DEFENSIVELY = """
import _sqlite3, ctypes
from s24db.cli.main import main
sqlite = ctypes.CDLL(_sqlite3.__file__)
@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
def defend(connection):
    return sqlite.sqlite3_db_config(ctypes.c_void_p(connection), 1010, 1, None)
sqlite.sqlite3_auto_extension(defend)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reaches into the SQLite library")
@pytest.mark.parametrize(("schema", "cut"), [(SCHEMAS[0], 0), (SCHEMAS[5], 0), (SCHEMAS[0], 4096)])
def test_a_repair_in_defensive_mode_works_or_says_why_not(small_db, schema, cut):
    add(small_db, [(schema, [("first", True), ("second", False)])])
    sql(small_db, "CREATE INDEX my_last ON stored_hand (deals)")
    before = everything_of_theirs(small_db)
    os.truncate(small_db, small_db.stat().st_size - cut)
    command = [sys.executable, "-c", DEFENSIVELY, "build", "--repair", "--db", small_db]
    done = subprocess.run(command, capture_output=True, text=True)
    if sys.version_info < (3, 12) and (cut or "VIRTUAL" in schema):
        assert done.returncode == 2 and "defensive mode" in done.stderr
    else:
        assert done.returncode == 0, done.stderr
        assert everything_of_theirs(small_db) == before and s24db.verify(small_db).ok


@pytest.mark.parametrize("journal", ["wal", "delete"])
@pytest.mark.parametrize("page_size", [1024, 16384])
def test_a_repair_keeps_the_page_size(small_db, journal, page_size):
    with closing(sqlite3.connect(small_db)) as connection:
        connection.executescript(
            f"PRAGMA page_size={page_size}; VACUUM; PRAGMA journal_mode={journal}"
        )
    s24db.build(small_db, repair=True)
    assert sql(small_db, "SELECT * FROM pragma_page_size, pragma_journal_mode") == [
        (page_size, journal)
    ]
    assert s24db.verify(small_db)


@pytest.mark.parametrize("table", ["stored_hand", "stored_solution", "stored_coverage"])
@pytest.mark.parametrize("job", ["--repair", "-t 25 -v standard", "-t 24 -v standard --rebuild"])
def test_a_column_that_was_added_to_our_table_is_never_lost(small_db, cli, table, job):
    sql(small_db, f"ALTER TABLE {table} ADD COLUMN mine")
    sql(small_db, f"UPDATE {table} SET mine = 7")
    before = small_db.read_bytes()
    cli(f"build {job} --db", small_db).assert_error(f"{table}.mine", "table of your own")
    assert small_db.read_bytes() == before
    assert "--repair" not in cli("verify --db", small_db).out
