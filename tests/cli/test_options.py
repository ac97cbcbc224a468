"""Options that contradict each other are refused, and one with nothing to do is ignored."""

import os
import re
import subprocess

import click
import pytest

import s24db
from s24db.cli.main import COMMANDS
from s24db.cli.main import s24db as group
from tests.helpers import S24DB

HANDS = ["1 2 3 4", "2 2 2 3", "1 5 5 5", "1 1 1 1", "K Q 2 2", "4 4 2", "2 3 4"]


@pytest.fixture(autouse=True)
def folder_with_files(small_db, tmp_path, monkeypatch):
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    monkeypatch.chdir(tmp_path)
    rows = [f"{at},{hand},24,4 6,1*2*3*4" for at, hand in enumerate(HANDS)]
    (tmp_path / "hands.csv").write_text("\n".join(["id,cards,target,other,answer", *rows]))


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_with_one_value_may_be_given_twice(cli, name):
    for option in group.get_command(None, name).params:
        if isinstance(option, click.Option) and not option.is_flag and not option.multiple:
            first, last = option.opts[0], option.opts[-1]
            cli(f"{name} {first} 2 {last} 2").assert_error(f"{first} was given more than once")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("deal --one --all", "--one or --all"),
        ("lookup 1234 --hint --steps", "--hint or --steps"),
        ("lookup 1234 --no-db --db a.sqlite", "--no-db or --db"),
        ("lookup --file hands.csv --nearest --targets 1-9", "--nearest or --targets"),
        ("lookup --file hands.csv -t 0 --targets 1-9", "--target or --targets"),
        ("check 1234 --answer 1 --questions hands.csv", "--answer or --questions"),
        ("export --unsolvable --grade easy", "--unsolvable or --grade"),
        ("export --unsolvable --skill addition", "--unsolvable or --skill"),
        ("export --unsolvable --max-skill addition", "--unsolvable or --max-skill"),
        ("export --unsolvable --include-unsolvable", "--unsolvable or --include-unsolvable"),
        ("build --repair --one", "--repair or --one"),
        ("build --repair -t 0", "--repair or --targets"),
        ("info --deck krypto", "holds the deck standard"),
        ("verify --deck krypto", "holds the deck standard"),
        ("sql --deck 1-9 VALUES(1)", "all of the deck standard"),
    ],
)
def test_a_contradiction_is_an_error(cli, words, named):
    cli(words).assert_error(named)


@pytest.mark.parametrize(
    ("words", "idle"),
    [
        ("deal --seed 1", "--workers 2"),
        ("deal --seed 1", "--lang zh"),
        ("deal --seed 1 --format csv", "--title A --answers"),
        ("deal --seed 1", "--column cards=a --encoding gbk"),
        ("lookup 1234 --one --no-db", "--dedupe algebraic"),
        ("lookup --file hands.csv", "-t 10"),
        ("check 1234 --answer 1*2*3*4", "--summary"),
        ("stats", "--sort deals --limit 1"),
        ("sql VALUES(1)", "--param t=1"),
        ("info", "--deck 1-9"),
    ],
)
def test_an_option_with_nothing_to_do_is_ignored(cli, words, idle):
    outcome = cli(f"{words} {idle}")
    assert outcome == cli(words) and (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("lookup K Q 2 2", "-t 10|-v ordered|--deck faces-ten|--one|--steps|--hint|--limit 0"),
        ("lookup 1234 --format json", "--no-db|--dedupe syntactic|--nearest|--targets 10"),
        ("lookup --file hands.csv", "--column cards=other|--format csv"),
        (
            "check K Q 2 2 --answer K+Q+2+2",
            "-t 29|-v whole+no-addition|--deck faces-ten|--explain|--strict",
        ),
        ("check --file hands.csv", "--by id|--summary|--column cards=other"),
        ("moves K Q 2 2", "-t 10|-v whole|--deck faces-ten|--format json"),
        ("deal -n 9 --seed 5", "-t 10|-v whole|--deck 1-9|--hand-size 3|--max-card 6|--one"),
        ("deal -n 9 --seed 5", "--grade hard|--skill addition|--max-skill addition|--large 4"),
        ("deal -n 9 --seed 5", "--answers|--steps|--title A|--sheets 2|--split a=1"),
        ("export --max-card 5", "--grade easy|--skill addition|--max-skill addition|--one"),
        ("export --max-card 5", "--limit 1|--steps|--unsolvable|--exclude hands.csv|--split a=1"),
        ("stats --by card", "--deck 1-9|--max-card 9|--sort -solvable|--limit 1|--format csv"),
    ],
)
def test_each_option_reaches_its_function(cli, words, options):
    before = cli(words)
    for option in options.split("|"):
        after = cli(f"{words} {option}")
        assert {before.status, after.status} <= {0, 1} and before != after, option


def test_options_filter_a_teachers_file(cli):
    _, out, said = cli("deal --file hands.csv --max-card 5 --hand-size 3")
    assert out.startswith("1. 2 4 4 for 24") and out.count("\n") == 2
    assert "line 6: 2 2 12 13 does not pass --hand-size or --max-card" in said


def test_a_note_is_a_warning_that_names_the_argument_and_points_to_the_caller():
    with pytest.warns(UserWarning, match="so it is left out") as caught:
        s24db.deal(file="hands.csv", max_card=5)
    assert "does not pass `max_card`" in str(caught[-1].message) and caught[0].filename == __file__


def test_targets_may_be_repeated_and_a_limit_holds_for_one_solution(cli):
    rows = cli("lookup 1234 --targets 24 --targets 10 --one --limit 0 --format json").json
    assert [(row["target"], row["solvable"], row["solutions"]) for row in rows] == [
        (10, True, []),
        (24, True, []),
    ]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("s24db lo", "plain,lookup"),
        ("s24db lookup 3 3 8 8 --ste", "plain,--steps"),
        ("s24db lookup -t 1 -t 2 -v wh", "plain,whole"),
        ("s24db deal --deck kr", "plain,krypto"),
        ("s24db check --file ha", "file,ha"),
    ],
)
def test_shell_completion(line, offered):
    typed = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    asking = os.environ | typed | {"_S24DB_COMPLETE": "bash_complete"}
    assert subprocess.check_output(S24DB, env=asking, text=True).split() == [offered]


def test_the_script_that_turns_completion_on():
    asking = os.environ | {"_S24DB_COMPLETE": "zsh_source"}
    assert re.match(b"#compdef s24db", subprocess.check_output(S24DB, env=asking))
