"""A request means what was given, or else the deck's default. A slip gets what was meant."""

import re
import shlex
from itertools import product

import pytest

import s24db
from s24db.game.variants import VARIANTS
from tests.helpers import arguments_of, names_in


@pytest.mark.parametrize(
    "words",
    [
        "lookup 3 3 8 8 24 -t 24",
        "lookup 3 3 8 8 24 --targets 24",
        "lookup 3 8",
        "lookup 8 4 2 18",
        "lookup 2 3 4",
        "check 44 19 35 --answer none",
        "moves 8/3 3 8",
    ],
)
def test_a_hand_that_is_not_in_doubt_gets_no_note(cli, words):
    outcome = cli(words)
    assert (outcome.status, outcome.err) == (0, "") and "24" in outcome.out


@pytest.mark.parametrize(
    "words",
    ["lookup 1 1 1 1 24", "check 3 3 8 8 24 --answer 8/(3-8/3)", "moves -v whole -1 1,1 1 24"],
)
def test_a_last_number_that_may_be_the_target_gets_both_commands(cli, words):
    outcome = cli(words.replace(",", " "))
    outcome.assert_error("--target 24")
    four, five = (
        cli("", *arguments_of(each), "--format", "json").json
        for each in re.findall("`s24db (.*?)`", outcome.err)
    )
    assert [len(each.get("cards") or each["numbers"]) for each in (four, five)] == [4, 5]
    assert four.get("solvable") or four.get("correct") or five["solvable"]


def test_only_typed_text_can_hide_a_target(tmp_path, cli):
    with pytest.raises(s24db.InputError, match="'1 1 1 1' with `target=24`"):
        s24db.lookup("1, 1, 1, 1, 24")
    assert s24db.lookup([1, 1, 1, 1, 24]).solvable
    cli("lookup 75 8 4 6 2 1 608 --deck countdown").assert_error("75 8 4 6 2 1 --target 608")
    (path := tmp_path / "hands").write_text("cards\n1 1 1 1 24\n")
    assert cli("lookup --file", path).status == 0
    path.write_text("1 1 1 1 2\n")
    for command in "lookup", "moves", "deal":
        assert "--target" in cli(f"{command} --file", path).err


@pytest.mark.parametrize(
    "typed",
    ["75, 8, 4, 6, 2, 1. Target: 608", "Make 608 from 75, 8, 4, 6, 2 and 1", "75,8 4 6 2 1 -> 608"],
)
def test_a_target_within_the_hand_gets_the_option(cli, typed):
    cli("lookup --deck countdown", typed).assert_error("the target goes in --target")


def test_only_a_named_database_gives_its_deck(tmp_path, monkeypatch, cli):
    words = "check K Q 2 2 --answer K+Q+2+2"
    path = s24db.build(tmp_path / "a.db", deck="faces-ten", hand_size=2, targets=24).path
    monkeypatch.setenv("S24DB_PATH", str(path))
    assert (cli(words).status, cli(f"{words} --db", path).status) == (1, 0)
    assert s24db.moves("K Q 2 2", db=path).numbers == ("2", "2", "10", "10")
    cli("lookup K Q 2 2").assert_error("--deck faces-ten or --deck standard")
    assert cli("lookup K Q 2 2 --db", path).out.startswith("2 2 10 10 for 24")
    with pytest.raises(s24db.InputError, match="not a path"):
        s24db.check("3388", "", db=True)
    path.write_text("spoilt")
    assert cli(words)[::2] == (1, "")
    for command in words, "moves K Q 2 2", f"{words} --deck 1-9", "play":
        cli(f"{command} --db", path).assert_error("not an s24db database")
        cli(f"{command} --db", tmp_path / "typo.db").assert_error("there is no database")
    assert names_in(tmp_path) == ["a.db"]


def test_the_file_that_happens_to_be_there_changes_no_answer(small_db, tmp_path, monkeypatch, cli):
    others = [
        s24db.build(
            tmp_path / f"{deck}.db", deck=deck, hand_size=2, target=10, variant="whole"
        ).path
        for deck in ("standard", "faces-ten", "red-negative", "countdown", "krypto", "0-9")
    ]
    hands = "3 3 8 8", "K Q 2 2", "4 6", "1 1 1 1 24", "3♥ 8♠ A♠ A♣"
    commands = "lookup", "check --answer K+Q+2+2", "moves"
    refused = 0
    for command, hand, option in product(commands, hands, ("", "-t 10", "-t 10 -v whole")):
        outcomes = []
        for path in tmp_path / "none.db", small_db, *others:
            monkeypatch.setenv("S24DB_PATH", str(path))
            outcomes.append(cli(f"{command} {hand} {option}"))
        for outcome in outcomes:
            if outcome != outcomes[0]:
                outcome.assert_error("--deck")
                assert command == "lookup"
                refused += 1
    assert 0 < refused < 30


@pytest.mark.parametrize("built", ["--hand-size 3 --one -t 24", "-t 10 -v whole"])
@pytest.mark.parametrize("words", ["stats", "stats --by variant", "export", "export --unsolvable"])
def test_another_game_is_listed_and_never_taken(cli, built, words):
    cli(f"build --deck 1-5 {built}")
    outcome = cli(words)
    outcome.assert_error("4 cards in standard, for 24, are not built", "the file holds")
    assert cli(f"{words} {re.search('as in (.*?);', outcome.err)[1]}").status == 0
    with pytest.raises(s24db.NotBuiltError, match="as in `variant="):
        s24db.stats()
    assert cli("", *outcome.advice).status == cli(words).status == 0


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
    assert "--variant whole+factorial" in cli("lookup 1 1 1 1 -v whole").out


def test_the_help_explains_variants_and_difficulty(cli):
    text = " ".join(cli("lookup --help").out.split())
    assert "out of 100" in text and all(each.base.sentence in text for each in VARIANTS.values())


def test_an_export_gives_what_is_stored(tmp_path, cli):
    path = s24db.build(tmp_path / "a.db", deck="1-4", targets=10, variants="standard").path
    s24db.build(path, targets=11, variants="standard", one=True)
    every = list(s24db.export("10,11", include_unsolvable=True, db=path))
    assert [each.target for each in every] == [10, 11] * 35
    for each in every:
        assert each == s24db.lookup(each.cards, each.target, one=each.target == 11, db=path)
    ones = list(s24db.export("10,11", include_unsolvable=True, one=True, db=path))
    assert [(each.skill, each.grade) for each in ones] == [
        (each.skill, each.grade) for each in every
    ]
    assert {len(each.solutions) for each in ones} == {0, 1} and any(each.grade for each in ones)
    cli("export -t 11 --all --db", path).assert_error("only one solution")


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
