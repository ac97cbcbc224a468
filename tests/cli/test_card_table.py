"""What a family at the card table is told, beyond yes and no."""

import re
from itertools import combinations_with_replacement

import pyarrow.parquet as pq
import pytest

import s24db
from tests.solving.brute_extras import fewest
from tests.support import sql

RESCUE = re.compile(r"^With .* it has one, as --variant (\S+) allows\.\n(\S+) = 24$", re.MULTILINE)
NEAREST = re.compile(r"nearest number is (\d+)\.\n(\S+) = \1$", re.MULTILINE)


def test_a_hand_without_a_solution(cli):
    assert cli("lookup 5 5 7 9") == (
        1,
        "5 5 7 9 for 24: no solution\n"
        "With joined digits it has one, as --variant standard+join allows.\n"
        "75/5+9 = 24\n"
        "As the rules stand, the nearest number is 23.\n"
        "5*5+7-9 = 23\n",
        "",
    )
    assert "    75 ÷ 5 = 15\n" in cli("lookup 5 5 7 9 --steps").out
    assert "=" not in cli("lookup 5 5 7 9 --hint").out
    assert cli("lookup 5 5 7 9 --nearest").out.lower().count("nearest") == 1
    assert "nearest" not in cli("lookup 5 5 7 9 --format json").json


@pytest.mark.slow
def test_each_of_the_458_hands_by_brute_force(cli):
    unsolvable = 0
    for hand in combinations_with_replacement(range(1, 14), 4):
        if 24 in (made := fewest(hand, "standard", ())):
            continue
        unsolvable += 1
        out = cli("lookup", *hand).out
        whole = (value for value in made if value.denominator == 1)
        nearest, expression = NEAREST.search(out).groups()
        assert int(nearest) == min(whole, key=lambda value: (abs(value - 24), value))
        assert s24db.check(hand, expression, int(nearest))
        extras = "join", "power", "root", "factorial"
        first = next((each for each in extras if 24 in fewest(hand, "standard", {each})), None)
        shown = RESCUE.search(out)
        assert (shown and shown[1]) == (first and f"standard+{first}")
        assert not shown or s24db.check(hand, shown[2], 24, shown[1])
    assert unsolvable == 458


def test_the_help_is_bounded(cli, tmp_path, monkeypatch):
    (tmp_path / "hands.txt").write_text("5 5 7 9\n")
    assert cli("lookup --file", tmp_path / "hands.txt").out == "5 5 7 9 for 24: no solution\n"
    monkeypatch.delattr(loosening, "nearest_target")  # That would list all of a hand's values.
    assert cli("lookup 1 1 1 1 1 1 -t 24").out.count("\n") == 1
    assert "nearest number is 9." in cli("lookup 1 1 1 1 1 1 -t 10").out


@pytest.mark.parametrize(
    ("answer", "start"),
    [
        ("7x7=49", "Good so far: from 1 2 49, 24 can still be made."),
        ("7*7", "Good so far"),
        ("7x7=49, 49-1=48", "Good so far: from 2 48,"),
        ("7+7=14", "The arithmetic is right, but from 1 2 14, 24 cannot be made."),
        ("7x7=49, 2-1=1", "The arithmetic is right, but from 1 49,"),
        ("7x7=48", "Wrong"),
        ("7x7=24", "Wrong"),
        ("7*7*7", "Wrong"),
        ("7x7=49, 49-1=47", "Wrong"),
        ("7x7=49, 49-3=46", "Wrong"),
        ("(7*7+1)/2", "Wrong"),
        ("(7*7-1)/2", "Correct"),
    ],
)
def test_right_steps_that_stop_early(cli, answer, start):
    plain = cli("check 1 2 7 7 --answer", answer)
    explained = cli("check 1 2 7 7 --explain --answer", answer)
    assert explained.out.startswith(start)
    assert plain.out in explained.out and plain.status == explained.status


def test_a_step_that_the_variant_forbids_is_not_praised(cli):
    assert cli("check 3388 -v whole --explain --answer 8/3").out.startswith("Wrong")


@pytest.mark.parametrize(
    "words",
    [
        "lookup 3388 --steps",
        "lookup 3388 --hint",
        "moves 3 3 8 8",
        "check 3388 --explain --answer 8/(3-8/3)",
        "deal --max-card 8 --skill fractions --steps --seed 1",
        "export --skill fractions --steps --db {}",
    ],
)
def test_only_text_has_the_signs_of_school(cli, small_db, words):
    words = words.format(small_db)
    text, json = (cli(f"{words} --format {form}").out for form in ("text", "json"))
    assert " ÷ " in text and " / " not in text and " * " not in text
    assert " / " in json and "÷" not in json and "×" not in json


@pytest.mark.parametrize(
    ("words", "estimated"),
    [
        ("3 3 8 8", False),
        ("3 3 8 8 --deck 1-24", False),
        ("1 2 3 4 -t 10", True),
        ("1 2 3 4 -v whole", True),
        ("2 3 4", True),
        ("8 4 2 18", True),
        ("0 1 4 6", True),
        ("1 1 1 1", None),
        ("3 3 8 8 --one", None),
    ],
)
def test_a_grade_says_where_it_is_an_estimate(cli, words, estimated):
    assert cli(f"lookup {words} --format json").json["estimated"] is estimated
    assert ("an estimate" in cli(f"lookup {words}").out) == bool(estimated)


@pytest.mark.parametrize("words", ["stats", "stats --by grade", "stats --by hand --limit 1"])
def test_statistics_say_so_too(cli, default_db, words):
    assert "estimate" not in cli(f"{words} --db", default_db).out
    assert "an estimate" in cli(f"{words} -t 10 --db", default_db).out


def test_a_worksheet_says_so_too(worksheet):
    assert "an estimate" in worksheet("-n 3 -t 10 --seed 1")[0]
    assert "an estimate" not in worksheet("-n 3 --seed 1")[0]


def test_an_unsolvable_puzzle_with_extras_has_its_bound(cli, tmp_path):
    assert cli("lookup 1111 -v standard+power --format json").json["bound"] == 10**18
    assert "bound" not in cli("lookup 1234 -v standard+power --format json").json
    assert s24db.solve("1111").bound is None
    game = {"deck": "1-3", "variant": "standard+power", "target": 24}
    path = s24db.build(tmp_path / "a.db", **game).path
    s24db.save(s24db.export(unsolvable=True, db=path, **game), tmp_path / "a.parquet")
    assert set(pq.read_table(tmp_path / "a.parquet")["bound"].to_pylist()) == {10**18}


def test_a_file_that_another_model_scored_does_not_change_a_deal(small_db, cli):
    sql(small_db, "UPDATE stored_model SET name = 'older'")
    sql(small_db, "UPDATE stored_puzzle SET difficulty_tenths = 1000 - difficulty_tenths")
    words = "deal -n 5 --grade hard --seed 1"
    assert cli(f"{words} --db", small_db) == cli(words)


def test_no_deal_has_five_of_a_kind(cli):
    dealt = s24db.deal(2, 6, hand_size=5, max_card=2, one=True)
    assert all(len(set(each.cards)) == 2 for each in dealt)
    cli("deal -n 7 -t 6 --hand-size 5 --max-card 2").assert_error("only 4 puzzles exist")
    cli("deal -t 5 --hand-size 5 --max-card 1").assert_error("cannot deal 5 cards")
