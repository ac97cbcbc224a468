"""A default is silent only where it is safe, and a slip gets what was meant."""

from functools import partial

import pytest

import s24db
from s24db.game.variants import VARIANTS
from tests.support import names_in


@pytest.mark.parametrize(
    ("words", "is_safe"),
    [
        ("lookup 3 3 8 8", True),
        ("lookup 3 3 8 8 24", False),
        ("lookup 3 3 8 8 24 -t 24", True),
        ("lookup 3 8", False),
        ("lookup 3 3 8 20", False),
        ("lookup 3 3 8 20 --deck 1-24", True),
        ("lookup 3 3 3 8 --deck 1-9x2", False),
        ("check 44 19 35 --answer none", False),
        ("moves 8/3 3 8", True),
        ("moves 3 3 8 8 24", False),
    ],
)
def test_the_default_target(cli, words, is_safe):
    err = cli(words).err
    assert err == "" if is_safe else "The target is 24 by default" in err and "--target" in err


@pytest.mark.parametrize("command", ["lookup", "moves", "deal"])
def test_a_file_gets_the_note_once(tmp_path, cli, command):
    (path := tmp_path / "hands").write_text("1,2,3,4,10\n3,3,8,8,24\n")
    assert cli(f"{command} --file", path).err.count("by default") == 1


@pytest.mark.parametrize("columns", [{"answer": [98, 98]}, {"target": [None, None]}])
def test_the_reward_warns_once(columns):
    with pytest.warns(UserWarning, match="24 by default") as caught:
        s24db.reward(["<answer>none</answer>"] * 2, nums=[[44, 19, 35]] * 2, **columns)
    assert len(caught) == 1


def test_the_deck_of_a_database(tmp_path, monkeypatch, cli):
    words, call = "check K Q 2 2 --answer K+Q+2+2", partial(s24db.check, "K Q 2 2", "K+Q+2+2")
    for command in words, "moves K Q 2 2", f"{words} --deck 1-9", "play", "build --repair":
        cli(f"{command} --db", tmp_path / "typo.db").assert_error("there is no database")
    assert names_in(tmp_path) == []
    path = s24db.build(tmp_path / "a.db", deck="faces-ten", hand_size=2, targets=24).path
    monkeypatch.setenv("S24DB_PATH", str(path))
    assert cli(words).status == 0 and call(db=True) and call(db=path) and not call()
    assert s24db.moves("K Q 2 2", db=True).numbers == ("2", "2", "10", "10")
    path.write_text("spoilt")
    assert "the standard one is taken" in cli(words).err


@pytest.mark.parametrize(
    ("built", "heading"),
    [
        ("--hand-size 3 --one -t 24", "Target 24, standard rules, 3 cards"),
        ("-t 10 -v whole", "Target 10, whole rules, 4 cards"),
    ],
)
def test_stats_shows_what_the_file_has(cli, built, heading):
    cli(f"build --deck 1-5 {built}")
    outcome = cli("stats")
    assert outcome.out.startswith(heading) and "The default is not built" in outcome.err
    cli("stats -t 11").assert_error("not built")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("3 3 8 8", "`s24db lookup 3 3 8 8`"),
        ("K Q 6 K -t 10", "`s24db lookup K Q 6 K -t 10`"),
        ("solve 3 3 8 8", "`s24db lookup 3 3 8 8`"),
        ("stat", "`s24db stats`"),
        ("Lookup 3388", "`s24db lookup 3388`"),
        ("help", "`s24db --help`"),
        ("help deal", "`s24db deal --help`"),
        ("check 3 3 8 8 8/(3-8/3)", "--answer"),
        ("check 3 3 8 8 8-3-8-3", "--answer"),
        ("lookup 3 3/4 3 6", "s24db moves"),
        ("lookup 3 4 -6 10", "s24db moves"),
        ("lookup 3 4 2.5 10", "s24db moves"),
        ("lookup 3 3 8 8 = 24", "--target"),
        ("lookup 3 3 8 8 whole", "--variant"),
        ("lookup 3388 --step", "--steps"),
        ("lookup hands.csv", "--file"),
        ("deal 5", "-n"),
        ("deal hard", "--grade"),
        ("stats 36", "--targets"),
        ("build krypto", "--deck"),
    ],
)
def test_a_slip_gets_what_was_meant(cli, words, meant):
    cli(words).assert_error(meant)


@pytest.mark.parametrize(
    "typed", ["13, 12, 6, 13.", "K-Q-6-K", "13 - 12 - 6 - 13", "K, Q, 6 and K"]
)
def test_hands_as_a_sentence_has_them(typed):
    assert s24db.solve(typed).cards == (6, 12, 13, 13)


def test_what_would_solve_it(cli):
    assert "With fractions it has one" in cli("lookup 1 3 4 6 -v whole").out
    assert "With another order it has one" in cli("lookup 1 1 2 7 -v ordered").out
    assert "With" not in cli("lookup 1 1 1 1 -v whole").out


def test_the_help_explains_variants_and_difficulty(cli):
    text = " ".join(cli("lookup --help").out.split())
    assert "out of 100" in text and all(each.sentence in text for each in VARIANTS.values())
