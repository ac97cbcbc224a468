import gzip
import io
import json
import os
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest
from hypothesis import settings

import s24db
from s24db.cli.main import run
from tests import advice
from tests.helpers import ROOT, arguments_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_user_database(tmp_path, monkeypatch):
    monkeypatch.setenv("S24DB_PATH", str(tmp_path / "default" / "s24db.sqlite"))


@pytest.fixture(scope="session")
def default_db(tmp_path_factory):
    """The default build. Tests must not change it."""
    folder = tmp_path_factory.getbasetemp()
    # Parallel runners share the folder above their own. One builds, and the others wait for it.
    return s24db.build(
        (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "default.sqlite"
    ).path


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    return s24db.build(folder / "small.sqlite", targets=24, variants="standard").path


@pytest.fixture
def small_db(small_original, tmp_path):
    """Standard hands for 24, alone in a folder, for the test to change."""
    (tmp_path / "db").mkdir()
    return shutil.copy(small_original, tmp_path / "db" / "small.sqlite")


@pytest.fixture
def format_1(tmp_path):
    """Built by commit 0e3be71: standard for 24, and two ordered cards for 0-10.

    A user then added a table, a view, an index and a trigger.
    """
    (path := tmp_path / "old" / "format-1.sqlite").parent.mkdir()
    path.write_bytes(gzip.decompress((ROOT / "tests/store/format-1.sqlite.gz").read_bytes()))
    return path


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """Where files go when neither --db nor S24DB_PATH names one."""
    monkeypatch.delenv("S24DB_PATH")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "data"))
    return tmp_path / "data" / "s24db"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def advice(self):
        """The arguments of the command that the output ends by advising."""
        return arguments_of((self.out + self.err).rsplit("run: s24db", 1)[1])

    def assert_error(self, *words):
        """One line that names the cause, status 2, and no result."""
        assert (self.status, self.out) == (2, "")
        assert self.err.startswith("Error: ") and self.err.count("\n") == 1
        assert "unexpected" not in self.err.split()[:2]
        for word in words:
            assert word in self.err


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in this process. The first argument is split at spaces.

    When the test is over, the advice of each refusal is followed, and must not end in that refusal.
    """
    refused = []

    def outcome_of(arguments):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = run(arguments)
        return Outcome(status, out.getvalue(), err.getvalue())

    def invoke(words, *more):
        outcome = outcome_of(arguments := [*words.split(), *map(str, more)])
        if outcome.status == 2 and re.search(
            "--[a-z]|run:? `?s24db", outcome.err.partition("; ")[2]
        ):
            refused.append((arguments, outcome.err))
        return outcome

    yield invoke
    if str(tmp_path) not in os.environ.get("S24DB_PATH", str(tmp_path)):
        refused = [each for each in refused if "s24db build" not in each[1]]  # That file is shared.
    monkeypatch.chdir(os.getcwd() if str(tmp_path) in os.getcwd() else tmp_path)
    for arguments, error in refused:
        for line in advice.suggestions(arguments, error.splitlines()[0]):
            if advice.is_quick_and_harmless(line, tmp_path):
                assert outcome_of(line).err != error, f"{line} gives the same error again"


@pytest.fixture
def worksheet(cli, tmp_path):
    """Deals a worksheet, and gives the page of sheets and the page of keys."""

    def deal(words, *more):
        outcome = cli(f"deal {words}", *more, "--yes", "-o", tmp_path / "term.html")
        assert outcome.status == 0, outcome.err
        return [(tmp_path / name).read_text("utf-8") for name in ("term.html", "term-key.html")]

    return deal
