"""Results come as they are found, and a terminal is never left without a sign of life."""

import os
import subprocess
import sys
from contextlib import contextmanager
from threading import Timer

import pytest

import s24db
from s24db.solving import one_solution, solver
from tests.helpers import S24DB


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
        ("lookup", [("3 3 8 8\n", "8/(3-8/3)"), ("1 5 5 5\n\n", "(5-1/5)*5")]),
        ("check", [('cards,answer\n1111,no\n3388,"8/3\n', '"1111"'), ('8*3"', '"3388"')]),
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
    printed, solve = [], solver.find_ways
    monkeypatch.setattr(
        solver, "find_ways", lambda *all: printed.append(sys.stdout.tell()) or solve(*all)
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


def test_puzzles_with_extras_come_as_they_are_found(monkeypatch):
    asked, solve = [], one_solution.one_solution_each
    monkeypatch.setattr(
        one_solution, "one_solution_each", lambda *each: asked.append(each[1].size) or solve(*each)
    )
    puzzles = s24db.solve("3 4 7 11", variant="standard+factorial", targets="all", lazy=True)
    assert next(iter(puzzles)).target < -(10**17) and asked == [one_solution.FIRST_LOT]
