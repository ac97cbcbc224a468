"""`build` inside other people's programs."""

import multiprocessing
import subprocess
import sys

import pytest

import s24db
from tests.helpers import names_in

METHODS = multiprocessing.get_all_start_methods()
PATIENCE = 120  # Only tells a hang from a slow machine.


def run_script(folder, text):
    (folder / "script.py").write_text(f"import multiprocessing, signal, s24db\n{text}")
    command = [sys.executable, "script.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"fork"}))
@pytest.mark.parametrize("call", ["build('a.db', hand_size=2)", "verify('db/small.sqlite')"])
def test_a_script_without_a_guard_ends_and_is_told(tmp_path, small_db, method, call):
    done = run_script(tmp_path, f"multiprocessing.set_start_method({method!r}, True)\ns24db.{call}")
    assert done.returncode == 1
    assert 'if __name__ == "__main__":' in done.stderr.splitlines()[-1]
    assert names_in(tmp_path) == ["db", "script.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks")
@pytest.mark.parametrize("method", METHODS)
def test_the_callers_later_processes_still_take_signals(tmp_path, method):
    script = f"""
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    s24db.build("a.db", hand_size=2)
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(signal.pthread_sigmask, (signal.SIG_BLOCK, [])))
"""
    assert run_script(tmp_path, script).stdout == "set()\n"


def test_a_daemon_worker_builds_by_itself(tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        report = pool.apply(s24db.build, [tmp_path / "a.db"], {"hand_size": 2, "targets": 24})
        assert report.puzzles and pool.apply(s24db.verify, [report.path]).ok


@pytest.mark.parametrize("name", ["path", "targets", "variants", "hand_size", "deck", "workers"])
@pytest.mark.parametrize("value", [2.5, object(), [None]], ids=["float", "object", "list"])
def test_an_argument_of_the_wrong_type(name, value):
    with pytest.raises(s24db.InputError):
        s24db.build(**{name: value})
