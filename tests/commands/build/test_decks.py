"""Building other decks, and which file each goes to."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.decks import Deck
from tests import brute_force
from tests.helpers import DEFAULT_VARIANTS, names_in

copies = st.dictionaries(
    st.integers(0, 3) | st.integers(0, 100), st.integers(1, 4), min_size=2, max_size=3
).filter(lambda each: sum(each.values()) >= 4)


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(copies)
@example({0: 2, 1: 1, 100: 3})
@pytest.mark.slow
def test_file_solver_and_brute_force_agree_on_any_deck(tmp_path_factory, copies):
    deck, path = Deck(copies), tmp_path_factory.mktemp("deck") / "a.db"
    s24db.build(path, deck=deck.spec, targets="all")
    assert s24db.verify(path, full=True).problems == []
    hand = next(deck.hands(4, ordered=False))
    with s24db.Database(path) as database:
        for variant in DEFAULT_VARIANTS:
            stored = database.lookup(hand, sum(hand), variant)
            assert stored == replace(s24db.solve(hand, sum(hand), variant), source="database")
            core_of = brute_force.core_finder(sum(hand))
            cores = {core_of(brute_force.read(each.expression)) for each in stored.solutions}
            assert cores == set(map(core_of, brute_force.solutions(hand, sum(hand), variant)))


def test_a_deck_gets_a_file_of_its_own_unless_the_default_holds_it(data_folder, cli):
    refused = cli("stats --deck 0-9 -t 10")
    refused.assert_error("no database yet")
    assert cli("", *refused.advice).status == 0
    assert cli("build --deck faces-ten -t 24 -v whole").status == 0
    assert names_in(data_folder) == ["s24db-0-9.sqlite", "s24db.sqlite"]

    assert cli("stats --deck 0-9x4 -t 10 --format json").json["solvable"] == 552
    assert cli("lookup 0 1 4 6 -t 10 --deck 0-9 --format json").json["source"] == "database"
    assert cli("verify --deck 0-9").status == 0
    assert [cli(f"info {more} --format json").json["deck"] for more in ("", "--deck 0-9")] == [
        "standard",
        "0-9",
    ]
    assert cli("stats -v whole --format json").json["solvable"] == 1346
    assert cli("export --deck 1-2x2 -v whole --include-unsolvable").out.count("\n") == 2


@pytest.mark.parametrize("command", ["build -t 24 -v standard", "stats", "export"])
def test_another_deck_is_refused_with_the_command_that_works(small_db, cli, command):
    before = small_db.read_bytes()
    refused = cli(f"{command} --deck 0-6 --db", small_db)
    refused.assert_error("holds the deck standard")
    assert cli("", *refused.advice).status == 0
    assert cli(f"{command} --db", refused.advice[-1]).status == 0
    assert small_db.read_bytes() == before


def test_without_a_deck_a_command_takes_the_files_own(tmp_path, cli):
    path = s24db.build(tmp_path / "a.db", deck="faces-ten", targets=24, variants="whole").path
    found = cli("lookup J Q K 6 -v whole --format json --db", path).json
    assert (found["cards"], found["source"]) == ([6, 10, 10, 10], "database")
    assert cli("lookup 11 12 13 6 -v whole --format json --db", path).json["source"] == "solver"
    assert cli("check J Q K 6 --answer J+Q+K-6 --db", path).status == 0
    assert cli("moves K 3 --format json --db", path).json["numbers"] == ["3", "10"]
    stats = cli("stats -v whole --max-card 9 --format json --db", path).json
    assert (stats["deck"], stats["hands"], stats["deals"]) == ("faces-ten", 495, 58905)
    s24db.build(path, targets=25, variants="whole")
    assert max(cli("deal -t 25 -v whole --format json --db", path).json[0]["cards"]) <= 10
