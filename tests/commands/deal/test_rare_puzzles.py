from collections import Counter

import pytest

import s24db
from s24db.game.decks import read_deck
from s24db.puzzles import first_matches, searches


def test_a_deal_for_all_targets_is_even_over_the_solvable_puzzles():
    options = {"deck": "1-3,90", "hand_size": 2, "targets": "-10000..10000", "one": True}
    hands = read_deck("1-3,90").hands(2, ordered=False)
    every = {(hand, each.target) for hand in hands for each in s24db.solve(hand, targets="all")}
    with s24db.Database() as database:
        dealt = database.deal(len(every), **options)
        assert {(each.cards, each.target) for each in dealt} == every
        with pytest.raises(s24db.InputError, match=f"only {len(every)} puzzles"):
            database.deal(len(every) + 1, **options)
        firsts = Counter(database.deal(seed=seed, **options)[0] for seed in range(100 * len(every)))
    assert min(firsts.values()) > 65 and max(firsts.values()) < 135


def test_a_huge_range_of_targets_ends_or_is_refused(monkeypatch, cli):
    assert cli("deal -n 10 --targets all").out.count("\n") == 10
    cli("deal --deck countdown --targets all").assert_error("narrow --targets")
    cli("deal --targets 1000000-9000000").assert_error("only 0 puzzles match")
    monkeypatch.setattr(first_matches, "PATIENCE", 5000)
    cli("deal --deck 1-100 --targets 100000001-104000000").assert_error("were tried", "--targets")


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("--deck 1-100 -v whole+no-multiplication -t 500", "--targets"),
        ("--deck 30-100 --skill addition", "loosen --skill"),
        ("-n 10 --deck 1-100 --max-skill addition", "loosen --max-skill"),
        ("--deck 1-100 -v standard+no-division --skill division", "loosen --skill"),
        ("--deck 1-100 -v standard+no-addition --max-skill addition", "loosen --max-skill"),
        ("--deck 1-100 -v whole -t -5", "--targets"),
        ("--deck 0-1000 -t 1000000000000000000", "--targets"),
        ("--deck 1-1000 --large 0", "loosen --large"),
        ("--deck countdown --skill fractions", "loosen --skill"),
        ("--deck 1-100 -t 999999 -v standard+join+no-multiplication", "--variant"),
        ("--deck 1-100 -t 99999989 -n 1000 --one --workers 2", "--targets"),
    ],
)
def test_a_deal_gives_up_where_too_little_matches(monkeypatch, cli, words, option):
    monkeypatch.setattr(first_matches, "PATIENCE", 8000)
    cli(f"deal --seed 1 {words}").assert_error("puzzles were tried", option)


def test_each_match_earns_more_patience_and_workers_do_not_change_that(monkeypatch, cli):
    monkeypatch.setattr(first_matches, "PATIENCE", 50 * searches.WORK_ON_ARRAYS[4])
    assert cli("deal -n 200 --one --deck 1-100 --seed 1").out.count("\n") == 200
    rare = "deal -n 1000 --one --deck 1-100 -t 500 --seed 1 --workers"
    alone, in_a_pool = cli(rare, 1), cli(rare, 2)
    alone.assert_error("were tried")
    assert alone.err == in_a_pool.err


def test_a_small_game_is_tried_to_its_end(monkeypatch, cli):
    monkeypatch.setattr(first_matches, "PATIENCE", 1820 * searches.WORK_ON_ARRAYS[4] // 3)
    assert cli("deal --skill fractions -n 16").out.count("\n") == 16
    cli("deal -t 9999").assert_error("only 0 puzzles match")


@pytest.mark.slow
def test_four_puzzles_among_thousands_are_found():
    assert s24db.deal(hand_size=5, skill="fractions", seed=4)[0].skill == "fractions"
    with pytest.raises(s24db.InputError, match="only 4 puzzles match"):
        s24db.deal(5, hand_size=5, skill="fractions")


def test_too_few_for_a_term_is_also_met_with_more_targets(cli):
    words = "deal --sheets 12 --max-skill subtraction --max-card 7"
    cli(words).assert_error("loosen --max-skill", "more --targets")
    assert cli(f"{words} --targets 10-24").status == 0
