"""What a family at the card table is told, beyond yes and no."""

import re
from itertools import combinations_with_replacement

import pytest

import s24db
from s24db.commands.lookup import near_misses
from tests.solving.brute_extras import fewest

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
    monkeypatch.delattr(near_misses, "nearest_target")  # That would list all of a hand's values.
    assert cli("lookup 1 1 1 1 1 1 -t 24").out.count("\n") == 1
    assert "nearest number is 9." in cli("lookup 1 1 1 1 1 1 -t 10").out
