"""A stop signal ends a job as a stop, at whichever line it lands."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.helpers import not_on_windows

PATIENCE = 120  # Only tells a hang from a slow machine.

# This runs a job again and again, and each time the signal lands one step later. `interrupt_main`
# passes the signal mask, as a signal does that the thread of a progress bar has taken.
AT_EACH_STEP = """
import _thread, gc, itertools, os, signal, sys, s24db
from s24db.support.pool import run_in_pool

parent = os.getpid()

def in_pool():
    with run_in_pool(abs, range(2), 1) as results:
        list(results)

def is_stopped_at(step):
    gc.collect()  # Or the last run's pipes could be collected in this one, and drop the signal.
    steps_left = step

    def count_down(frame, event, _):
        nonlocal steps_left
        is_a_step = os.getpid() == parent and event in ("call", "c_return")
        if is_a_step and {place!r} in repr(frame.f_code):
            steps_left -= 1
            if not steps_left:
                _thread.interrupt_main()

    try:
        sys.setprofile(count_down)
        {job}
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    assert steps_left > 0, "the signal was lost"

signal.signal(signal.SIGINT, signal.default_int_handler)
{job}
print(len(list(itertools.takewhile(is_stopped_at, range(1, {most} + 1)))))
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
"""


@pytest.mark.parametrize(
    ("job", "place", "most"),
    [
        ("in_pool()", "multiprocessing", 300),
        ("s24db.sql('SELECT 1', db=sys.argv[1])", "threading.py", 300),
        ("s24db.sql('SELECT 1 FROM hands WHERE hand_size = 4', db=sys.argv[1])", "take_note", 3),
        ("s24db.stats(deck='1-9', db=sys.argv[1])", "_deals_from_deck", 3),
    ],
    ids=["a pool's pipes", "a query's locks", "an authorizer", "a function in SQL"],
)
def test_ctrl_c_neither_hangs_nor_turns_into_another_error(small_db, job, place, most):
    program = AT_EACH_STEP.format(job=job, place=place, most=most)
    command = [sys.executable, "-c", program, small_db]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) >= 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    "disguise", ["ImportError", "s24db.BuildError('a worker died')", "OSError"]
)
def test_the_status_is_the_signals_whatever_error_follows_from_it(number, disguise):
    program = f"""
import signal, s24db, s24db.cli.main as cli

def work(arguments):
    try:
        signal.raise_signal({number})
    except BaseException:
        raise {disguise} from None

signal.signal(signal.SIGINT, signal.default_int_handler)
cli._invoke = work
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (128 + number, b"")


# At a terminal, a thread shows that the command is working. It starts before the command's own
# errors are caught, and ends after that.
AROUND_THE_COMMAND = """
import _thread, signal, sys, s24db.cli.main as cli

def interrupt(frame, event, _):
    if event == "call" and frame.f_code.co_qualname == {function!r}:
        sys.setprofile(None)
        _thread.interrupt_main(signal.SIGTERM)

sys.stderr.isatty = lambda: True
sys.setswitchinterval(60)  # So the new thread cannot report before the main one waits for it.
cli._invoke = lambda arguments: 0
sys.setprofile(interrupt)
cli.main()
"""


@pytest.mark.parametrize(
    "function", ["waiting_shown", "Condition._acquire_restore", "_Status.clear"]
)
def test_a_signal_before_or_after_the_command_is_a_stop_too(function):
    program = AROUND_THE_COMMAND.format(function=function)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (128 + signal.SIGTERM, b"")


def started(*words):
    """The command, with Ctrl-C as a terminal has it, though the tests may run in the background."""
    program = "import signal, s24db.cli.main as cli\n"
    program += "signal.signal(signal.SIGINT, signal.default_int_handler); cli.main()"
    command = [sys.executable, "-c", program, *map(str, words)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


@not_on_windows("sends a signal")
@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("lookup 3388", signal.SIGINT),
        ("stats", signal.SIGTERM),
        ("sql VALUES(1)", signal.SIGINT),
        ("build --repair", signal.SIGTERM),
    ],
)
def test_a_command_that_waits_on_a_lock_says_so_and_stops(small_db, words, number):
    with closing(sqlite3.connect(small_db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with started(*words.split(), "--db", small_db) as command:
            assert command.stderr.readline().startswith("Waiting for another program")
            command.send_signal(number)
            assert command.wait(PATIENCE) == 128 + number


def test_a_reader_goes_on_once_the_lock_is_free(small_db):
    with closing(sqlite3.connect(small_db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        command = started("lookup", "3388", "--db", small_db)
        assert command.stderr.readline().startswith("Waiting")
    assert command.communicate(timeout=PATIENCE)[1] == "" and command.returncode == 0


ENDLESS_STATEMENT = """
import signal, sqlite3, threading, _thread
from s24db.support.signals import interruptible

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with interruptible(connection := sqlite3.connect(":memory:")):
        threading.Timer(0.1, _thread.interrupt_main).start()
        connection.execute("WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n")
except KeyboardInterrupt:
    print("stopped")
"""


def test_a_long_statement_is_stopped():
    command = [sys.executable, "-c", ENDLESS_STATEMENT]
    assert subprocess.check_output(command, text=True, timeout=PATIENCE) == "stopped\n"
