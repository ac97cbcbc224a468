"""Builds that are interrupted, on real processes and files."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import s24db
from tests.helpers import S24DB, content, names_in, sql

resource = pytest.importorskip("resource", reason="these faults need POSIX")
PATIENCE = 120  # Only tells a hang from a slow machine.


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def with_start_method(method):
    lines = [
        "import multiprocessing, signal, s24db.cli.main",
        # A test run in the background would pass on an ignored SIGINT.
        "signal.signal(signal.SIGINT, signal.default_int_handler)",
        f"multiprocessing.set_start_method({method!r})",
        "s24db.cli.main.main()",
    ]
    return [sys.executable, "-c", "\n".join(lines)]


@pytest.fixture
def start():
    """Starts a build in a process group of its own, as a terminal does."""
    started = []

    def start_build(path, *options, program=S24DB, **more):
        command = [*program, "build", "--workers", "2", "--db", str(path), *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(psutil.Popen(command, start_new_session=True, **pipes, **more))
        return started[-1]

    yield start_build
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def draft_size(path):
    with suppress(FileNotFoundError):
        return (path.parent / f".{path.name}.building" / "draft").stat().st_size
    return 0


def workers_of(build):
    with suppress(psutil.NoSuchProcess):
        return [
            child
            for child in build.children(recursive=True)
            if not child.children() and "resource_tracker import" not in " ".join(child.cmdline())
        ]
    return []


FAULTS = {
    "ctrl-c": (lambda build, _: os.killpg(build.pid, signal.SIGINT), 130),
    "sigterm": (lambda build, _: build.terminate(), 143),
    "sigterm to the group": (lambda build, _: os.killpg(build.pid, signal.SIGTERM), 143),
    "sigkill": (lambda build, _: build.kill(), -signal.SIGKILL),
    "killed worker": (lambda _, workers: workers[-1].kill(), 2),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("when", "method"), [("early", "fork"), ("late", "fork"), ("early", "spawn")]
)
@pytest.mark.parametrize("fault", FAULTS)
def test_an_interrupted_build_loses_nothing(small_db, start, fault, when, method):
    before = small_db.read_bytes()
    build = start(small_db, program=with_start_method(method))
    wait_until(lambda: len(workers_of(build)) == 2)
    if when == "late":
        wait_until(lambda: draft_size(small_db) > 3e6)
    family = build.children(recursive=True)
    strike, status = FAULTS[fault]
    strike(build, workers_of(build))

    _, errors = build.communicate(timeout=PATIENCE)
    wait_until(lambda: all(map(is_gone, family)))
    assert build.returncode == status
    assert small_db.read_bytes() == before
    if fault == "sigkill":
        assert len(names_in(small_db.parent)) > 1
        assert not s24db.build(small_db, targets=24, variants="standard").changed
    else:
        assert "Traceback" not in errors
        assert ("a worker process died" in errors) == (fault == "killed worker")
    assert names_in(small_db.parent) == [small_db.name]


@pytest.mark.parametrize("fault", ["ctrl-c", "sigterm"])
def test_a_task_that_would_take_minutes_does_not_hold_up_a_stop(tmp_path, start, fault):
    program = with_start_method("fork")
    # Each task now outlasts the test's patience, so a build that waits for one fails the test.
    endless = "import s24db.commands.build.shards as s, time\n"
    program[-1] = f"{endless}s.write_shard = lambda *_: time.sleep(3600)\n{program[-1]}"
    build = start(tmp_path / "new.sqlite", program=program)
    wait_until(lambda: len(workers_of(build)) == 2)
    workers = workers_of(build)
    strike, status = FAULTS[fault]
    strike(build, workers)
    assert build.wait(PATIENCE) == status
    assert all(map(is_gone, workers)) and names_in(tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize("limit", [100_000, 8_000_000], ids=["early", "late"])
def test_a_failed_write_loses_nothing(small_db, start, limit):
    before = small_db.read_bytes()
    build = start(
        small_db, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    _, errors = build.communicate(timeout=PATIENCE)
    assert build.returncode == 2
    assert errors.startswith(f"Error: cannot write {small_db}") and errors.count("\n") == 1
    assert small_db.read_bytes() == before
    assert names_in(small_db.parent) == [small_db.name]


def test_a_build_killed_while_it_publishes_loses_nothing(small_db, start, cli):
    before = content(small_db)
    program = """
import os, signal, s24db.cli.main, s24db.store.publishing as publishing
def die_near_the_end(*_):
    return lambda _, pages_left, __: pages_left < 5 and os.kill(os.getpid(), signal.SIGKILL)
publishing._copy_check = die_near_the_end
s24db.cli.main.main()
"""
    build = start(small_db, "-t", "1", "-v", "ordered", program=[sys.executable, "-c", program])
    assert build.wait(PATIENCE) == -signal.SIGKILL
    assert f"{small_db.name}-journal" in names_in(small_db.parent)
    assert cli("lookup 3388 --db", small_db).status == 0
    assert content(small_db) == before


def test_lookups_during_a_build_stay_right(small_db, start):
    build = start(small_db, "--rebuild", "--targets", "24-25")
    answers = set()
    with s24db.Database(small_db) as opened_before:
        while build.poll() is None:
            with s24db.Database(small_db) as database:
                answers.add(database.lookup("3 3 8 8"))
        answers.add(opened_before.lookup("3 3 8 8"))
    assert build.returncode == 0
    (puzzle,) = answers
    assert (puzzle.source, puzzle.solutions[0].expression) == ("database", "8/(3-8/3)")


@pytest.mark.slow
def test_of_builds_at_once_the_later_ones_wait(small_db, start):
    first = start(small_db, "--targets", "1-3", "-v", "standard")
    wait_until(lambda: draft_size(small_db))
    first.suspend()
    later = [start(small_db, "--targets", target, "-v", "standard") for target in ("50", "60")]
    assert [build.stderr.readline() for build in later] == ["Waiting for another build...\n"] * 2
    first.resume()
    assert [build.wait(PATIENCE) for build in (first, *later)] == [0, 0, 0]
    built = sql(small_db, "SELECT DISTINCT target FROM puzzles WHERE variant = 'standard'")
    assert sorted(built) == [(1,), (2,), (3,), (24,), (50,), (60,)]
    assert names_in(small_db.parent) == [small_db.name]


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_each_start_method(small_original, tmp_path, start, method):
    path, program = tmp_path / "a.db", with_start_method(method)
    assert start(path, "-t", "24", "-v", "standard", program=program).wait(PATIENCE) == 0
    assert content(path) == content(small_original)
    assert subprocess.run([*program, "verify", "--db", path], capture_output=True).returncode == 0
