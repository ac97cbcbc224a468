"""A default is silent only where it is safe, and a slip gets what was meant."""

import shlex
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
    assert "out of 100" in text and all(each.base.sentence in text for each in VARIANTS.values())


@pytest.mark.parametrize(
    "words",
    ["deal", "lookup 3388", "lookup 3388 --targets 24", "check 3388 --answer 8", "moves 3 8"],
)
def test_a_default_that_the_file_lacks_gets_a_note(tmp_path, cli, words):
    path = s24db.build(tmp_path / "a.db", deck="faces-ten", targets=24, variants="whole").path
    outcome = cli(f"{words} --format json --db", path)
    assert '"standard"' in outcome.out
    assert outcome.err == (
        "The defaults give 4 cards in standard, for 24, "
        "but the file holds 4 cards in whole, for 24.\n"
    )
    assert cli(f"{words} -v standard --db", path).err == ""


@pytest.mark.parametrize("one", [False, True])
def test_an_export_takes_what_the_file_holds(tmp_path, cli, one):
    path = s24db.build(tmp_path / "a.db", deck="1-4", targets=10, variants="whole", one=one).path
    outcome = cli("export --db", path)
    assert outcome.out == cli(f"export -t 10 -v whole {'--one' * one} --db", path).out != ""
    assert "exports what is: 4 cards in whole, for 10" in outcome.err
    rows = cli("export --unsolvable -t 10 -v whole --format json --db", path).json
    assert len(rows) + outcome.out.count("\n") - 1 == 35 and rows[0]["cards"] == [1, 1, 1, 1]


@pytest.mark.parametrize("name", ["lookup", "check", "moves"])
def test_no_example_in_the_help_draws_a_note(default_db, cli, name):
    lines = [line.strip() for line in cli(f"{name} --help").out.splitlines()]
    examples = [line for line in lines if line.startswith("s24db") and "--file" not in line]
    assert examples
    for line in examples:
        assert cli("", *shlex.split(line)[1:], "--db", default_db).err == ""


@pytest.mark.parametrize(
    ("puzzle", "needs"),
    [
        ("3388 -t -24", "fractions and negative numbers"),
        ("3388 -t 24", "fractions"),
        ("1234 -t -2", "negative numbers"),
        ("-8 -8 -3 -3 -t 24", "fractions and negative numbers"),
    ],
)
def test_what_a_hand_needs_beyond_whole_steps(cli, puzzle, needs):
    assert f"With {needs} it has one" in cli(f"lookup {puzzle} -v whole").out


def test_the_note_on_dedupe_says_what_is_given(cli):
    said = cli("lookup 1234 --targets 1-30 --limit 0 --dedupe algebraic").err
    assert said == "--dedupe has no effect, as no solution is given.\n"
