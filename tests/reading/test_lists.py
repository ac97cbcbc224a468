"""Lists of hands, as people type them and as programs save them."""

from pathlib import Path

import pandas as pd
import pytest

HAND = [3, 3, 8, 8]


@pytest.fixture
def read(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def puzzles(text, words=""):
        Path("list.txt").write_text(text, "utf-8")
        outcome = cli(f"lookup --file list.txt --format json {words}")
        assert outcome.status == 0, outcome.err
        return [(each["cards"], each["target"]) for each in outcome.json]

    return puzzles


@pytest.mark.parametrize("above", ["", "# week 2, Monday\n", "Puzzles\n#1\n"])
@pytest.mark.parametrize("mark", ["", "1. ", "12) ", "3)", "- ", "* ", "• ", "1．\t"])
@pytest.mark.parametrize(
    ("end", "target"), [("", 24), (" = 22", 22), (" for -2.", -2), ("＝22", 22)]
)
def test_a_line_may_have_a_mark_and_a_target(read, above, mark, end, target):
    text = f"{above}{mark}3 3 8 8{end}\n  # next\n{mark}8, 3, 8, 3{end}\n"
    assert read(text) == [(HAND, target)] * 2


def test_a_lines_target_comes_before_the_option_and_is_its_last_number(read):
    assert read("3 3 8 8 = 22\n3 3 8 8", "-t 10") == [(HAND, 22), (HAND, 10)]
    assert read("1. 3 3 8 8 = 22\n2. 3 3 8 8 10", "--column target=last") == [
        (HAND, 22),
        (HAND, 10),
    ]
    assert read("-3 3 8 8\n- -3 3 8 8\n1.5 3 8 8")[:2] == [([-3, 3, 8, 8], 24)] * 2


@pytest.mark.parametrize(
    "words",
    [
        "-n 12",
        "-n 3 --answers --split a=1 -t -9..9 --deck red-negative --title Puzzles",
        "--sheets 2 -n 2 --steps -v standard+no-division --title Week,two",
        "-n 2 --steps --deck countdown",
        "-n 3 --steps -v standard+all -t 97",
    ],
)
def test_the_text_of_deal_reads_back(read, cli, words):
    dealt = cli(f"deal --seed 1 {words} --format json").json
    assert read(cli(f"deal --seed 1 {words}").out) == [
        (each["cards"], each["target"]) for each in dealt
    ]
    assert cli("lookup --file list.txt --format json").json[0]["variant"] == dealt[0]["variant"]


def test_the_header_that_pandas_makes_up_is_no_hand(read, cli):
    frame = pd.DataFrame([HAND, HAND])
    assert read(frame.to_csv(index=False)) == [(HAND, 24)] * 2
    cli("lookup --file list.txt --deck 0-9").assert_error("a hand or a header")
    assert read(frame.to_csv(), "--column cards=2,3,4,5") == [(HAND, 24)] * 2
    frame.to_excel("frame.xlsx", index=False)
    assert len(cli("lookup --file frame.xlsx --format json").json) == 2
    assert read("0 1 2 3\n0,1,2,3") == [([0, 1, 2, 3], 24)] * 2


@pytest.mark.parametrize("number", ["1", "1234", "Q1", ""])
def test_a_running_number_under_puzzle_is_no_hand(read, number):
    assert read(f"Puzzle,Card 1,Card 2,Card 3,Card 4\n{number},3,3,8,8") == [(HAND, 24)]


def test_what_an_excluded_file_must_have(read, cli):
    for text in "", "cards\n", "# nothing yet\n":
        Path("done.txt").write_text(text)
        cli("deal --exclude done.txt").assert_error("no hand")
    cli("deal -n 3 -o w1.csv")
    for more in "", "--column target=last":
        outcome = cli(f"deal --hand-size 3 --exclude w1.csv {more}")
        assert outcome.status == 0 and "w1.csv excludes nothing" in outcome.err
    Path("done.txt").write_text("cards\n3 3 8 24\n")
    cli("deal --hand-size 3 --exclude done.txt").assert_error("target=last", "target=none")
    assert "excludes nothing" in cli("deal --hand-size 2 --exclude done.txt").err
    cli("deal --exclude w1.csv w2.csv").assert_error("before it: --exclude")
