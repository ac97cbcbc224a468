from contextlib import closing

import pytest

from s24db.store.reader import Reader
from s24db.verification.content import content_digests
from tests.support import sql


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


def test_a_sound_file(small_db, cli):
    before = small_db.read_bytes()
    assert cli("verify --db", small_db).out.startswith("OK: checked 1 digest and solved a sample")
    report = cli("verify --full --format json --db", small_db).json
    assert (report["ok"], report["puzzles_solved"], report["problems"]) == (True, 1362, [])
    assert small_db.read_bytes() == before


@pytest.mark.parametrize("kind", TAMPERING)
def test_tampering_is_found_and_the_puzzle_named(small_db, cli, kind):
    cards, statements = TAMPERING[kind]
    tamper(small_db, statements)
    outcome = cli("verify --db", small_db)
    assert outcome.status == 1
    assert f"standard, cards {cards}" in outcome.out


@pytest.mark.parametrize("kind", ["changed expression", "missing puzzle", "added solution"])
def test_full_finds_tampering_behind_a_forged_digest_and_rebuild_mends_it(small_db, cli, kind):
    cards, statements = TAMPERING[kind]
    tamper(small_db, statements, forge_digest=True)
    (problem,) = cli("verify --full --format json --db", small_db).json["problems"]
    assert problem.startswith(f"standard, cards {cards}, target 24: ")
    cli("build --rebuild -t 24 -v standard --db", small_db)
    assert cli("verify --db", small_db).status == 0


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DROP VIEW puzzles", "puzzles is missing"),
        ("DROP INDEX stored_hand_by_cards", "stored_hand_by_cards is missing"),
        ("DROP TABLE stored_coverage", "is damaged"),
        ("DELETE FROM stored_digest", "the digest does not match"),
        ("DELETE FROM stored_model", "no difficulty model"),
        ("UPDATE stored_coverage SET max_target = 40", "missing, but it is solvable"),
        ("UPDATE stored_coverage SET variant = 'x'", "hands that do not exist"),
    ],
)
def test_a_changed_format(small_db, cli, statement, cause):
    sql(small_db, statement)
    outcome = cli("verify --db", small_db)
    assert outcome.status == 1 and cause in outcome.out


def test_overwritten_pages(small_db, cli):
    with small_db.open("r+b") as file:
        file.seek(small_db.stat().st_size - 8192)
        file.write(b"\xff" * 4096)
    assert cli("verify --db", small_db).status == 1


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
