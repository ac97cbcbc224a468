import hashlib
import shutil

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import URL, NullPool, create_engine

import s24db
from s24db.store import file, revisions, schema
from tests.support import content, names_in, sql


def test_the_schema_and_the_revisions_agree(small_original, tmp_path):
    """By their SQL, because Alembic's own comparison misses STRICT and WITHOUT ROWID."""
    path = tmp_path / "declared.db"
    schema.metadata.create_all(
        create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    )
    query = "SELECT name, sql FROM sqlite_master WHERE type != 'view' AND tbl_name != ? ORDER BY 1"
    assert sql(path, query, "alembic_version") == sql(small_original, query, "alembic_version")
    head = ScriptDirectory(str(revisions.MIGRATIONS)).get_current_head()
    assert sql(small_original, "PRAGMA user_version") == [(int(head),)]


@pytest.mark.parametrize(
    ("view", "columns"),
    [
        ("puzzles", "variant hand_size cards target solution_count skill difficulty grade"),
        ("solutions", "variant hand_size cards target rank expression"),
        ("coverage", "variant hand_size min_target max_target"),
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
    assert [step.split()[0] for step in plan] == ["SEARCH", "SEARCH"]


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
        current = file.FORMAT_VERSION
        (folder / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision = '{current + 1:04}'\n"
            f"down_revision = '{current:04}'\ndef upgrade():\n    {body}\n"
        )
        monkeypatch.setattr(revisions, "MIGRATIONS", folder)
        monkeypatch.setattr(file, "FORMAT_VERSION", current + 1)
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
