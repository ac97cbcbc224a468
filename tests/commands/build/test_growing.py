import shutil
from types import SimpleNamespace

import pytest

import s24db
from s24db.commands.build import estimate
from s24db.game.decks import STANDARD_DECK, read_deck
from s24db.game.questions import Game
from s24db.game.targets import ALL_TARGETS, read_targets
from s24db.game.variants import STANDARD, variant_named
from tests.helpers import DEFAULT_VARIANTS, ON_WINDOWS, content, names_in, sql


@pytest.mark.slow
def test_the_content_is_the_same_for_any_number_of_workers(tmp_path):
    one, three = (s24db.build(tmp_path / f"{n}.db", targets="0-1", workers=n).path for n in (1, 3))
    assert content(one) == content(three)


def test_partial_builds_equal_one_whole_build(tmp_path):
    whole = s24db.build(tmp_path / "whole.db", targets="-3..30", hand_size=3)
    parts = [
        s24db.build(tmp_path / "parts.db", hand_size=3, **part)
        for part in (
            {"targets": "5-10", "variants": ["chain", "ordered"]},
            {"targets": "-3..7,24"},
            {"targets": "-3..30"},
        )
    ]
    assert content(parts[0].path) == content(whole.path)
    assert sum(part.solutions for part in parts) == whole.solutions


@pytest.mark.parametrize("hand_size", [2, 3])
@pytest.mark.slow
def test_small_hands_for_all_targets(tmp_path, cli, hand_size):
    path = s24db.build(tmp_path / "a.db", targets="all", hand_size=hand_size).path
    assert len(sql(path, "SELECT * FROM coverage")) == len(DEFAULT_VARIANTS)
    assert cli("verify --full --db", path).status == 0


def test_nothing_missing_leaves_the_file_alone(small_db, cli):
    before = small_db.stat()
    outcome = cli("build -t 24 -v standard --db", small_db)
    assert outcome.out.startswith("Nothing is missing.")
    assert (small_db.stat().st_ino, small_db.stat().st_mtime_ns) == (
        before.st_ino,
        before.st_mtime_ns,
    )


def test_adding_keeps_other_parts_the_users_tables_and_the_mode(small_db):
    sql(small_db, "CREATE TABLE favourites AS SELECT '3 3 8 8' AS cards")
    small_db.chmod(0o640)
    s24db.build(small_db, targets="23,25,30", variants="standard")
    s24db.build(small_db, targets=24, variants="chain", hand_size=2)
    assert sql(
        small_db, "SELECT variant, hand_size, min_target, max_target FROM coverage ORDER BY 1, 3"
    ) == [
        ("chain", 2, 24, 24),
        ("standard", 4, 23, 25),
        ("standard", 4, 30, 30),
    ]
    assert sql(small_db, "SELECT * FROM favourites") == [("3 3 8 8",)]
    assert ON_WINDOWS or small_db.stat().st_mode & 0o777 == 0o640
    assert names_in(small_db.parent) == [small_db.name]


def test_rebuild_solves_the_named_parts_and_keeps_the_rest(small_db):
    s24db.build(small_db, targets=25, variants="standard")
    sql(small_db, "UPDATE stored_solution SET expression = 'spoilt'")
    assert s24db.build(small_db, targets=24, variants="standard", rebuild=True).puzzles == 1362
    spoilt = sql(small_db, "SELECT DISTINCT target FROM solutions WHERE expression = 'spoilt'")
    assert spoilt == [(25,)]


def test_a_file_scored_by_another_model_is_scored_again(small_db, tmp_path, cli):
    sql(small_db, "UPDATE stored_model SET name = 'older'")
    sql(small_db, "UPDATE stored_puzzle SET difficulty_tenths = 5")
    assert cli("lookup 3388 --format json --db", small_db).json["difficulty"] == 0.5
    assert "scored again" in cli("build -t 24 --hand-size 2 --db", small_db).err
    fresh = s24db.build(tmp_path / "fresh.db", targets=24, variants="standard").path
    s24db.build(fresh, targets=24, hand_size=2)
    assert content(small_db) == content(fresh)


def test_a_target_that_no_hand_makes_is_covered(tmp_path):
    report = s24db.build(tmp_path / "a.db", targets=10**18, hand_size=2)
    with s24db.Database(report.path) as database:
        assert (report.puzzles, database.lookup("1 2", 10**18).source) == (0, "database")


def test_a_huge_job_states_its_size_and_needs_a_yes(small_db, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: False))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**13))
    before = small_db.read_bytes()
    cli("build --hand-size 5 -v ordered -t all --db", small_db).assert_error(" GB", "--yes")
    assert small_db.read_bytes() == before


def test_yes_and_a_confirmation_let_a_large_job_run(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(estimate, "ASK_ABOVE", 1)
    assert cli("build --hand-size 2 --yes --db", tmp_path / "a.db").status == 0
    asked = []
    s24db.build(tmp_path / "b.db", hand_size=2, yes=lambda text: asked.append(text) or True)
    assert len(asked) == 1 and "will write about" in asked[0]


def test_a_job_that_the_disk_cannot_hold_is_refused(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50 * 10**6))
    cli("build --yes --db", tmp_path / "a.db").assert_error("50.0 MB free")
    assert names_in(tmp_path) == []


def test_the_estimate_is_near_the_real_size(tmp_path):
    real = s24db.build(tmp_path / "a.db", targets="0-200", variants="standard").size_bytes
    assert (
        0.75
        < estimate.sampled_size(Game(STANDARD_DECK, STANDARD, 4, read_targets("0-200"))) / real
        < 1.33
    )


@pytest.mark.parametrize("words", ["--hand-size 6", "-v standard+all"])
def test_a_huge_build_is_refused_without_solving(cli, monkeypatch, words):
    monkeypatch.setattr("s24db.solving.reach.one_tree", None)
    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Disk", (), {"free": 10**12}))
    cli(f"build {words} --targets all").assert_error("--yes")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "countdown", "whole+factorial"])
def test_the_estimate_for_one_solution(tmp_path, variant):
    real = s24db.build(
        tmp_path / "a.db", deck="3-7", targets="all", variants=variant, one=True
    ).size_bytes
    game = Game(read_deck("3-7"), variant_named(variant), 4, ALL_TARGETS, one=True)
    assert 0.5 < estimate.sampled_size(game) / real < 2
