"""Results come as they are found, and a terminal is never left without a sign of life."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from threading import Timer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.decks import read_deck
from s24db.game.questions import Question
from s24db.game.scales import SKILLS
from s24db.game.trees import has_whole_steps
from s24db.game.variants import VARIANTS, variant_named
from s24db.puzzles import first_matches
from s24db.puzzles.filters import Filter
from s24db.solving import solver
from s24db.solving.one_solution import one_solution
from tests.support import S24DB


@contextmanager
def running(words, **streams):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        [*S24DB, *words.split()], bufsize=0, env=buffered, **pipes | streams
    ) as process:
        (watchdog := Timer(60, process.kill)).start()  # So that a hang fails.
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


ROW = '{"cards": "3 3 8 8", "answer": "8/(3-8/3)"}'


@pytest.mark.parametrize(
    ("command", "exchange"),
    [
        ("check", [(ROW, '"correct": true'), ("{", "Error: line 2"), (ROW, '"correct": true')]),
        ("check", [('{"q": 1}', "Error: line 1"), (ROW, '"correct": true')]),
        ("check", [("cards,answer\n3 3 8 8,8*3", "wrong_cards"), ("1111,none", '"correct": true')]),
        (
            "lookup",
            [("3 3 8 8", "8/(3-8/3)"), ("x", "Error: line 2"), ("1111", '"solvable": false')],
        ),
        ("lookup", [(ROW, "8/(3-8/3)"), (ROW, "8/(3-8/3)")]),
        ("lookup", [("[3, 3, 8, 8]", "8/(3-8/3)"), ("A 5 5 5", "(5-1/5)*5")]),
        ("moves", [("8/3 3 8", '"solvable": true'), ("1 1", '"solvable": false')]),
    ],
)
def test_an_open_pipe_gets_each_answer_before_its_next_line(command, exchange):
    with running(f"{command} --file - --format jsonl") as process:
        for line, reply in exchange:
            process.stdin.write(f"{line}\n".encode())
            assert reply in process.stdout.readline().decode()


def test_targets_are_printed_as_they_are_solved(monkeypatch, cli):
    printed, solve = [], solver.solve_search
    monkeypatch.setattr(
        solver, "solve_search", lambda *all: printed.append(sys.stdout.tell()) or solve(*all)
    )
    cli("lookup 1 2 3 4 --targets 1-5")
    assert printed == sorted(set(printed)) and len(printed) == 5


@pytest.mark.parametrize(
    ("words", "sign"),
    [
        ("deal --deck 1-100 --max-skill addition --grade expert", b"Dealing"),
        ("lookup --file -", b"Working..."),
    ],
)
def test_a_terminal_shows_a_job_that_has_no_result_yet(words, sign):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with running(words, stderr=theirs), open(ours, "rb", buffering=0) as terminal:
        os.close(theirs)
        seen = b""
        while sign not in seen:
            seen += terminal.read(4096)  # It raises once the watchdog has ended the job.
    assert sign in seen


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
    monkeypatch.setattr(first_matches, "PATIENCE", 50 * first_matches.WORK_TO_SOLVE[4])
    assert cli("deal -n 200 --one --deck 1-100 --seed 1").out.count("\n") == 200
    rare = "deal -n 1000 --one --deck 1-100 -t 500 --seed 1 --workers"
    alone, in_a_pool = cli(rare, 1), cli(rare, 2)
    alone.assert_error("were tried")
    assert alone.err == in_a_pool.err


@settings(max_examples=150)
@given(
    st.lists(st.integers(-3, 9), min_size=2, max_size=4),
    st.integers(-2, 24),
    st.sampled_from([*VARIANTS, "standard+no-addition", "countdown+no-addition"]),
)
def test_one_solution_never_rules_out_a_puzzle_that_has_the_skill(hand, target, name):
    puzzle, variant = s24db.solve(hand, target, name), variant_named(name)
    question = Question(variant.key(tuple(hand)), target, variant)
    solution = one_solution(question)
    for skill in SKILLS if puzzle else ():
        for wanted in Filter(None, skill, None, {}), Filter(None, None, skill, {}):
            may_stay_open = skill in ("division", "fractions") and not has_whole_steps(solution)
            early = wanted.surely_failed(question, solution)
            assert early == wanted.failed(puzzle) or (may_stay_open and not early)
