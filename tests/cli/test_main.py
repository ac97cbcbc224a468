import errno
import os
import subprocess
import sys
import threading

import pytest

import s24db
from s24db.cli.main import COMMANDS
from tests.helpers import S24DB


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lookup 1 2 3 four", "'four' is not a card"),
        ("lookup -3x 4 5 6", "'-3x' is not a card"),
        ("lookup 5", "2 to 6 cards"),
        ("lookup 1 2 3 4 5 6 7 -t 24", "2 to 6 cards"),
        ("lookup 1234 -v upside-down", "'upside-down' is not one of"),
        ("lookup 1234 -t 2.5", "'2.5' is not a target"),
        ("lookup 1234 -t 1000000000000000001", "10^18"),
        ("lookup 1234 --limit -1", "--limit"),
        ("lookup 1234 --step", "--step"),
        ("lookup", "Give either cards"),
        ("lookup 1234 --file x", "Give either cards"),
        ("lookup --file none.txt", "cannot read none.txt"),
        ("check 1234", "--answer"),
        ("build --targets 9-1", "run backwards"),
        ("build --variant nope", "'nope' is not one of"),
        ("build --hand-size 7", "2 to 6"),
        ("build --hand-size 6 -v ordered", "cannot be stored"),
        ("build -v countdown --all", "one solution each"),
        ("deal --one --grade easy", "cannot go with --one"),
        ("deal --deck 1-9 -t 1-10 -n 5000", "only 4,950 puzzles exist"),
        ("lookup 1234 -t 3 --targets 1-9", "not both"),
        ("build --deck poker", "cannot read the deck 'poker'"),
        ("build --deck 9-1", "run backwards"),
        ("build --deck 1-1001", "0 to 1,000"),
        ("build --deck 1-9x0", "1 to 1,000 copies"),
        ("build --deck 1-5,3-9", "names 3 twice"),
        ("build --deck 1-3x1", "cannot deal 4 cards"),
        ("build --deck 1-1000", "this build needs about"),
        ("lookup 1 2 3 4 5 --deck krypto", "--target"),
        ("stats --by hand --plot a.png", "too many hands"),
        ("build --workers 0", "workers"),
        ("stats --max-card 14", "1 to 13"),
        ("stats --plot a.gif", ".png or .svg"),
        ("deal -n 0", "from 1"),
        ("export -o a.dat", "--format"),
        ("export --split a=0.8,b=0.3", "add up to 1.1"),
        ("export --split a", "cannot read the split"),
        ("solve", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(tmp_path, monkeypatch, cli, words, cause):
    monkeypatch.chdir(tmp_path)
    cli(words).assert_error(cause)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_version(cli):
    assert cli("--version") == (0, f"s24db {s24db.__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(cli, command):
    outcome = cli(f"{command} --help")
    assert outcome.status == 0 and f"    s24db {command}" in outcome.out


def test_build_and_info(tmp_path, cli):
    path = tmp_path / "a.db"
    built = cli("build -t 24 -v standard --db", path)
    assert built.out.startswith("Wrote 1,362 puzzles and 3,017 solutions in ")
    assert built.out.endswith(f" kB in {path}\n") and built.err == ""
    assert "standard, 4 cards: targets 24" in cli("info --db", path).out
    info = cli("info --format json --db", path).json
    assert (info["path"], info["size_bytes"]) == (str(path), path.stat().st_size)
    assert info["coverage"] == [
        {
            "variant": "standard",
            "hand_size": 4,
            "min_target": 24,
            "max_target": 24,
            "solutions": "all",
        }
    ]


@pytest.mark.parametrize("words", ["lookup 3388", "export", "stats", "deal", "lookup --help"])
def test_a_closed_pipe(small_db, words):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [*S24DB, *words.split(), "--db", small_db]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(command, stdout=writing_end, stderr=subprocess.PIPE, env=buffered)
    os.close(writing_end)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    "retry",
    [
        "",
        "stopping.RETRY_SECONDS = 0",
        # The first retry lands while the hook that started it is still running.
        "start = stopping.start_new_thread; waits = [0, 0.2]; "
        "stopping.start_new_thread = lambda *job: (start(*job), waits and time.sleep(waits.pop()))",
    ],
    ids=["later", "at once", "inside the hook"],
)
def test_a_signal_that_lands_in_a_finalizer_still_stops_the_command(retry):
    program = f"""
import signal, time, s24db.cli.main as cli, s24db.cli.stopping as stopping
{retry}

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def work(arguments):
    Doomed()
    for _ in range(3000):
        time.sleep(0.01)

cli._invoke = work
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (143, b"")


def test_a_terminal_gets_a_progress_bar(tmp_path):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    seen = []
    reader = threading.Thread(target=lambda: seen.append(os.read(ours, 4096)), daemon=True)
    reader.start()
    command = [*S24DB, "build", "--hand-size", "2", "--db", tmp_path / "a.db"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    os.close(theirs)
    reader.join()
    os.close(ours)
    assert b"Solving:" in seen[0]


def test_a_failing_file_is_named_and_a_traceback_can_be_had(tmp_path, cli, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EACCES, "Permission denied", "/some/template.html")

    monkeypatch.setattr("s24db.output.worksheet.render", fail)
    cli("deal -o", tmp_path / "a.html").assert_error("cannot use /some/template.html")
    monkeypatch.setenv("S24DB_DEBUG", "1")
    for words in ["deal -o", tmp_path / "a.html"], ["lookup 1"]:
        said = cli(*words).err
        assert "Traceback" in said and said.splitlines()[-1].startswith("Error: ")
