import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.helpers import ROOT


@pytest.mark.slow
def test_the_wheel_builds_and_looks_up_outside_the_checkout(tmp_path):
    def run(*command):
        # PYTHONPATH lends the dependencies, so no network is needed. It does not follow .pth
        # files, so the checkout itself stays out of reach.
        environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / Path(sys.executable).parent.name
    install = ["-m", "pip", "install", "--no-deps", "--no-index", "--ignore-installed"]
    run(programs / "python", *install, *tmp_path.glob("*.whl"))

    where = "from s24db.store.revisions import MIGRATIONS; print(MIGRATIONS)"
    assert run(programs / "python", "-c", where).startswith(str(tmp_path))
    run(programs / "s24db", "build", "-t", "24", "-v", "standard")
    found = run(programs / "s24db", "lookup", "3388", "--format", "json")
    assert '"source": "database"' in found and "8/(3-8/3)" in found
    run(programs / "s24db", "deal", "-o", "term.html")
    assert "Answer key" in (tmp_path / "term-key.html").read_text("utf-8")
    game = run(programs / "s24db", "play", "--max-card", "4", "-o", "-")
    assert "每日一题" in game and "class Board" in game
