import os
import subprocess
import sys
from contextlib import closing

import pytest

import s24db
from s24db.commands.verify.content import content_digests
from s24db.store.reader import Reader
from tests.helpers import content, sql


def hand(cards):
    return f"(SELECT id FROM stored_hand WHERE cards = '{cards}')"


def where(cards):
    return f"WHERE hand_id = {hand(cards)}"


TAMPERING = {
    "changed expression": (
        "3 3 8 8",
        [f"UPDATE stored_solution SET expression = '8*3+8-3' {where('3 3 8 8')}"],
    ),
    "changed skill": ("3 3 8 8", [f"UPDATE stored_puzzle SET skill = 0 {where('3 3 8 8')}"]),
    "changed count": (
        "3 3 8 8",
        [f"UPDATE stored_puzzle SET solution_count = 2 {where('3 3 8 8')}"],
    ),
    "changed difficulty": (
        "3 3 8 8",
        [f"UPDATE stored_puzzle SET difficulty_tenths = 1 {where('3 3 8 8')}"],
    ),
    "changed rank": ("3 3 8 8", [f"UPDATE stored_solution SET rank = 2 {where('3 3 8 8')}"]),
    "changed hand": ("3 3 8 8", ["UPDATE stored_hand SET deals = 1 WHERE cards = '3 3 8 8'"]),
    "missing hand": ("1 1 1 1", ["DELETE FROM stored_hand WHERE cards = '1 1 1 1'"]),
    "missing solution": (
        "1 2 3 4",
        [f"DELETE FROM stored_solution {where('1 2 3 4')} AND rank = 3"],
    ),
    "missing only solution": ("3 3 8 8", [f"DELETE FROM stored_solution {where('3 3 8 8')}"]),
    "missing puzzle": (
        "3 3 8 8",
        [f"DELETE FROM stored_{table} {where('3 3 8 8')}" for table in ("puzzle", "solution")],
    ),
    "added solution": (
        "1 2 3 4",
        [f"INSERT INTO stored_solution VALUES ({hand('1 2 3 4')}, 24, 4, '4*3*2*1')"],
    ),
    "added solution without a puzzle": (
        "1 1 1 1",
        [f"INSERT INTO stored_solution VALUES ({hand('1 1 1 1')}, 24, 1, '1+1+1+1')"],
    ),
    "added puzzle": (
        "1 1 1 1",
        [f"INSERT INTO stored_puzzle VALUES ({hand('1 1 1 1')}, 24, 1, 0, 0, NULL)"],
    ),
    "added puzzle outside the coverage": (
        "1 1 1 1",
        [f"INSERT INTO stored_puzzle VALUES ({hand('1 1 1 1')}, 4, 1, 0, 0, NULL)"],
    ),
}


def tamper(path, statements, forge_digest=False):
    for statement in statements:
        sql(path, statement)
    if forge_digest:
        with closing(Reader(path)) as reader:
            digest = content_digests(reader, "standard", 4)["standard", 4, 24]
        sql(path, "UPDATE stored_digest SET sha256 = ?", digest)


def assert_the_advice_mends(path, cli, *options):
    """Returns what `verify` said."""
    outcome = cli("verify", *options, "--db", path)
    assert outcome.status == 1
    assert cli("", *outcome.advice).status == 0
    assert cli("verify --db", path).status == 0
    assert sql(path, "SELECT * FROM mine") == [("kept",)]
    assert sql(path, "SELECT expression FROM my_view") == [("8/(3-8/3)",)]
    return outcome.out


@pytest.fixture(scope="module")
def small_original(tmp_path_factory):
    """Few hands, because most of these tests solve all of them again."""
    path = tmp_path_factory.mktemp("few") / "few.db"
    return s24db.build(path, deck="1-4,8", targets=24, variants="standard").path


@pytest.fixture
def small_db(small_db):
    """With a user's table and view, under a name that a shell needs quoted."""
    sql(small_db, "CREATE TABLE mine AS SELECT 'kept'")
    sql(
        small_db,
        "CREATE VIEW my_view AS SELECT * FROM solutions WHERE cards = '3 3 8 8' AND target = 24",
    )
    return small_db.rename(small_db.with_name("it's mine.db"))


def test_a_sound_file(small_db, cli):
    before = small_db.read_bytes()
    assert cli("verify --db", small_db).out.startswith("OK: checked 1 digest and solved a sample")
    report = cli("verify --full --format json --db", small_db).json
    assert (report["ok"], report["puzzles_solved"], report["problems"]) == (
        True,
        *sql(small_db, "SELECT count(*) FROM puzzles")[0],
        [],
    )
    assert small_db.read_bytes() == before


@pytest.mark.parametrize("kind", TAMPERING)
def test_tampering_is_found_and_the_puzzle_named(small_db, cli, kind):
    cards, statements = TAMPERING[kind]
    tamper(small_db, statements)
    assert f"standard, cards {cards}" in assert_the_advice_mends(small_db, cli)


@pytest.mark.parametrize("kind", ["changed expression", "missing puzzle", "added solution"])
def test_full_finds_tampering_behind_a_forged_digest(small_db, cli, kind):
    cards, statements = TAMPERING[kind]
    tamper(small_db, statements, forge_digest=True)
    (problem,) = cli("verify --full --format json --db", small_db).json["problems"]
    assert problem.startswith(f"standard, cards {cards}, target 24: ")
    assert_the_advice_mends(small_db, cli, "--full")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DROP VIEW puzzles", "puzzles is missing"),
        ("DROP INDEX stored_hand_by_cards", "stored_hand_by_cards is missing"),
        ("DROP TABLE stored_coverage", "is damaged"),
        ("DELETE FROM stored_digest", "the digest does not match"),
        ("DELETE FROM stored_model", "no difficulty model"),
        ("UPDATE stored_coverage SET max_target = 40", "missing, but it is solvable"),
        ("UPDATE stored_coverage SET variant = 'x'", "does not belong"),
        ("UPDATE stored_coverage SET hand_size = 9", "hands that do not exist"),
        ("UPDATE stored_coverage SET min_target = 'x'", "not in whole numbers"),
        ("UPDATE stored_puzzle SET skill = 'x'", "the digest does not match"),
        ("DROP TABLE stored_solution", "stored_solution is missing"),
        ("ALTER TABLE stored_digest DROP COLUMN sha256", "stored_digest is missing, or differs"),
        ("DROP TABLE stored_deck", "is damaged"),
        ("UPDATE stored_deck SET cards = '1-5'", "stored_deck should have one row"),
        ("UPDATE stored_deck SET name = '1-5'", "stored_deck should have one row"),
        ("INSERT INTO stored_deck SELECT * FROM stored_deck", "stored_deck should have one row"),
        ("PRAGMA user_version = 0", "no format version"),
    ],
)
def test_a_changed_format(small_db, cli, statement, cause):
    sql(small_db, statement)
    assert cause in assert_the_advice_mends(small_db, cli)


def overwrite_first_page(path, table):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize("table", ["stored_solution", "stored_coverage", "stored_hand_by_cards"])
def test_overwritten_pages(small_db, cli, table):
    overwrite_first_page(small_db, table)
    assert_the_advice_mends(small_db, cli)


def test_a_file_that_is_cut_short_after_the_users_tables(small_db, cli):
    s24db.build(small_db, targets="25-60", variants="standard")
    os.truncate(small_db, small_db.stat().st_size - 20_000)
    assert_the_advice_mends(small_db, cli)


def test_deleting_is_advised_only_when_the_users_own_table_is_spoilt(small_db, cli):
    overwrite_first_page(small_db, "mine")
    before = small_db.read_bytes()
    assert "cannot read your table mine" in cli("verify --db", small_db).out
    cli("build --repair --db", small_db).assert_error("delete it")
    assert small_db.read_bytes() == before


def test_a_damaged_file_of_format_1_is_mended(format_1, cli):
    sql(format_1, "DROP VIEW puzzles")
    assert cli("", *cli("verify --db", format_1).advice).status == 0
    assert cli("verify --db", format_1).status == 0
    assert sql(format_1, "SELECT * FROM my_solutions") == [("the hard one", "8/(3-8/3)")]
    assert len(sql(format_1, "SELECT * FROM sqlite_master WHERE name LIKE 'my%'")) == 3


def test_a_repair_finds_the_deck_again(tmp_path, cli):
    path = s24db.build(tmp_path / "a.db", deck="0-5", targets=10, variants="whole").path
    before = content(path)
    sql(path, "DELETE FROM stored_deck")
    assert cli("", *cli("verify --db", path).advice).status == 0
    assert content(path) == before


def test_a_part_can_be_built_over_a_row_outside_the_coverage(small_db, cli):
    tamper(small_db, TAMPERING["added puzzle outside the coverage"][1])
    assert cli("build -t 4 -v standard --db", small_db).status == 0
    assert cli("verify --db", small_db).status == 0


@pytest.mark.parametrize(
    "kind",
    [
        "changed count",
        "missing hand",
        "missing solution",
        "missing only solution",
        "added solution",
        "added solution without a puzzle",
        "added puzzle",
    ],
)
def test_a_lookup_that_sees_a_contradiction_reports_damage(small_db, cli, kind):
    cards, statements = TAMPERING[kind]
    tamper(small_db, statements)
    cli(f"lookup {cards} --db", small_db).assert_error("is damaged", "--repair")


def test_a_variant_of_a_later_release_is_no_damage(small_db, cli):
    s24db.build(small_db, targets=24, variants="chain")
    for table in "hand", "coverage", "digest", "target":
        sql(small_db, f"UPDATE stored_{table} SET variant = 'powers' WHERE variant = 'chain'")
    outcome = cli("verify --db", small_db)
    assert outcome.status == 0 and "powers is a variant of a later release" in outcome.out
    cli("build --repair --db", small_db).assert_error("upgrade s24db")


@pytest.mark.skipif(sys.platform != "linux", reason="workers must inherit the fault")
@pytest.mark.parametrize(
    "fault",
    [
        "Deck.deals = lambda *_: 1",
        "numbering.ORDER_SLOTS = 256",
        "Deck.has = lambda _, hand: 2 not in hand",
    ],
)
def test_a_fault_in_the_code_that_writes_hands_is_found(tmp_path, fault):
    program = f"""
import multiprocessing, s24db
from s24db.commands.build import numbering
from s24db.game.decks import Deck
multiprocessing.set_start_method("fork")
{fault}
path = s24db.build({str(tmp_path / "a.db")!r}, deck="1-2x2,3x1", hand_size=2).path
print(s24db.verify(path, full=True).problems)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "the hand is missing or changed" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("expression", "status"), [("8*3+1-1", 0), ("8*3/1/1", 0), ("8*3+1+1", 1), ("none", 1)]
)
def test_another_model_is_verified_on_classes_and_skill(small_db, cli, expression, status):
    statements = [
        "UPDATE stored_model SET name = 'older'",
        "UPDATE stored_puzzle SET difficulty_tenths = 5",
        f"UPDATE stored_solution SET expression = '{expression}' {where('1 1 3 8')}",
    ]
    tamper(small_db, statements, forge_digest=True)
    assert cli("verify --full --db", small_db).status == status


def test_another_model_may_not_list_a_class_twice(small_db, cli):
    statements = [
        "UPDATE stored_model SET name = 'older'",
        f"UPDATE stored_solution SET expression = '1*2*3*4' {where('1 2 3 4')}",
    ]
    tamper(small_db, statements, forge_digest=True)
    assert "1 2 3 4, target 24: its solutions" in cli("verify --full --db", small_db).out
