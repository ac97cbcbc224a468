import hashlib
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from alembic.script import ScriptDirectory

import s24db
from s24db.batch import job
from s24db.store import revisions, schema
from tests.support import content, names_in, sql


def definitions(path):
    rows = sql(path, "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
    return {name: "".join(text.split()) for name, text in rows if text}


def test_the_schema_and_the_revisions_agree(small_original, tmp_path):
    head = ScriptDirectory(str(revisions.MIGRATIONS)).get_current_head()
    with closing(sqlite3.connect(tmp_path / "revised.db")) as revised:
        revisions.upgrade(revised, int(head))
    assert definitions(tmp_path / "revised.db") == definitions(small_original)
    assert sql(small_original, "PRAGMA user_version") == [(int(head),)]
    assert sql(small_original, "SELECT * FROM alembic_version") == [(head,)]
    assert not any("STRICT" in text for text in definitions(small_original).values())


@pytest.mark.parametrize(
    ("view", "columns"),
    [
        ("puzzles", "variant hand_size cards target solution_count skill difficulty grade"),
        ("solutions", "variant hand_size cards target rank expression"),
        ("coverage", "variant hand_size min_target max_target solutions"),
        ("hands", "variant hand_size cards deals"),
    ],
)
def test_the_public_views(small_original, view, columns):
    names = sql(small_original, "SELECT name FROM pragma_table_info(?)", view)
    assert [name for (name,) in names] == columns.split()


@pytest.mark.parametrize(
    ("query", "result"),
    [
        (
            "SELECT expression FROM solutions WHERE variant = 'standard' AND cards = '3 3 8 8'"
            " AND target = 24 ORDER BY rank",
            "8/(3-8/3)",
        ),
        (
            "SELECT count(*) FROM puzzles WHERE variant = 'standard' AND hand_size = 4"
            " AND target = 24",
            1362,
        ),
    ],
)
def test_the_usual_queries_use_an_index(default_db, query, result):
    assert sql(default_db, query) == [(result,)]
    plan = [step[-1] for step in sql(default_db, f"EXPLAIN QUERY PLAN {query}")]
    assert {step.split()[0] for step in plan if "ORDER BY" not in step} == {"SEARCH"}


def test_hand_ids_and_the_digest_text_are_as_documented(default_db):
    query = "SELECT id FROM stored_hand WHERE variant = ? AND cards = ?"
    assert sql(default_db, query, "standard", "1 1 1 1") == [(546 * 2048,)]
    assert sql(default_db, query, "ordered", "1 1 2 1") == [(559 * 2048 + 128 + 1,)]
    rows = sql(
        default_db,
        "SELECT cards, solution_count, skill, difficulty_tenths, rank, expression"
        " FROM stored_hand JOIN stored_puzzle ON id = hand_id"
        " JOIN stored_solution USING (hand_id, target)"
        " WHERE variant = 'ordered' AND target = 24 ORDER BY id, rank",
    )
    text = "".join("|".join(map(str, row)) + "\n" for row in rows)
    stored = "SELECT sha256 FROM stored_digest WHERE variant = 'ordered' AND target = 24"
    assert sql(default_db, stored) == [(hashlib.sha256(text.encode()).hexdigest(),)]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a revision with the given body, as a later release would."""

    def add(body):
        folder = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
        current = schema.FORMAT_VERSION
        (folder / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision = '{current + 1:04}'\n"
            f"down_revision = '{current:04}'\ndef upgrade():\n    {body}\n"
        )
        monkeypatch.setattr(revisions, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "FORMAT_VERSION", current + 1)
        return current + 1

    return add


def test_only_build_upgrades_an_older_file(small_db, next_release, cli):
    version = next_release("op.execute('CREATE TABLE added (x)')")
    before, rows = small_db.read_bytes(), content(small_db)
    for command in "lookup 3388", "stats", "export", "deal", "info", "verify":
        assert cli(f"{command} --db", small_db).status == 0
    assert small_db.read_bytes() == before
    assert "Upgrading" in cli("build -t 24 -v standard --db", small_db).err
    assert content(small_db) == rows | {"added": [], "alembic_version": [(f"{version:04}",)]}
    assert sql(small_db, "PRAGMA user_version") == [(version,)]


def test_a_failed_upgrade_loses_nothing(small_db, next_release):
    next_release("op.execute('DROP TABLE stored_solution'); raise RuntimeError")
    before = small_db.read_bytes()
    with pytest.raises(RuntimeError):
        s24db.build(small_db, targets=24, variants="standard")
    assert small_db.read_bytes() == before
    assert names_in(small_db.parent) == [small_db.name]


def test_a_revision_that_adds_a_column_follows_the_recipe(small_db, next_release, monkeypatch):
    definition = "INTEGER NOT NULL DEFAULT 7"
    next_release(f"op.execute('ALTER TABLE stored_hand ADD COLUMN added {definition}')")
    monkeypatch.setitem(schema.HAND.columns, "added", definition)
    monkeypatch.setattr(job, "run_in_pool", in_this_process)
    for path in small_db, small_db.with_name("new.db"):
        s24db.build(path, targets=24, hand_size=2)
        assert sql(path, "SELECT DISTINCT added FROM stored_hand") == [(7,)]
        assert sql(path, "SELECT count(*) FROM puzzles WHERE cards = '4 6'") == [(6,)]


@contextmanager
def in_this_process(function, tasks, _workers):
    yield map(function, tasks)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("lookup 3388 --format json", '"source": "database"'),
        ("lookup 1111 --format json", '"source": "database"'),
        ("stats", "1,362 of 1,820"),
        ("stats --deck faces-ten", "201,956 of 270,725"),
        ("stats --by hand", "2 4 8 10"),
        ("stats --by card --hand-size 2 -v ordered -t 1", "of 25"),
        ("export", "8/(3-8/3)"),
        ("deal --format json", '"source": "database"'),
        ("info", "Format version    1"),
        ("verify --full", "OK"),
    ],
)
def test_format_1_is_read_untouched(format_1, cli, command, shown):
    before = format_1.read_bytes()
    outcome = cli(f"{command} --db", format_1)
    assert shown in outcome.out and outcome.err == ""
    assert format_1.read_bytes() == before and names_in(format_1.parent) == [format_1.name]


def test_format_1_is_upgraded_with_nothing_lost(format_1, tmp_path, cli):
    mine = {
        name: text for name, text in definitions(format_1).items() if name[:3] in ("my_", "fav")
    }
    puzzles = sql(format_1, "SELECT * FROM puzzles ORDER BY 1, 2, 3, 4")
    assert "Upgrading" in cli("build -t 24 -v standard --db", format_1).err
    assert sql(format_1, "SELECT * FROM puzzles ORDER BY 1, 2, 3, 4") == puzzles
    assert sql(format_1, "SELECT * FROM my_solutions") == [("the hard one", "8/(3-8/3)")]

    fresh = s24db.build(tmp_path / "fresh.db", targets=24, variants="standard").path
    s24db.build(fresh, targets="0-10", variants="ordered", hand_size=2)
    assert len(mine) == 4 and definitions(format_1) == definitions(fresh) | mine
    assert content(format_1) == content(fresh) | {"favourites": [("3 3 8 8", "the hard one")]}


def test_the_revision_alone_keeps_every_row(format_1):
    before = [
        sql(format_1, f"SELECT * FROM {view} ORDER BY 1, 3, 4, 5")
        for view in ("puzzles", "solutions")
    ]
    with closing(sqlite3.connect(format_1)) as database:
        revisions.upgrade(database, 2)
    assert [
        sql(format_1, f"SELECT * FROM {view} ORDER BY 1, 3, 4, 5")
        for view in ("puzzles", "solutions")
    ] == before


def test_a_users_table_with_a_name_that_the_new_format_needs(format_1, cli):
    sql(format_1, "CREATE TABLE hands AS SELECT 1")
    before = format_1.read_bytes()
    with pytest.raises(s24db.DatabaseError, match=r"table hands already exists.*rename"):
        s24db.build(format_1, targets=24, variants="standard")
    assert format_1.read_bytes() == before
