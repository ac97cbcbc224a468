import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from s24db.arrays.kernel.text import expressions
from s24db.arrays.sweep.one_each import solve_hands
from s24db.game.variants import VARIANTS

ROOT = Path(__file__).parents[1]
S24DB = [sys.executable, "-m", "s24db"]
ON_WINDOWS = sys.platform == "win32"
VARIANT_NAMES = list(VARIANTS)
DEFAULT_VARIANTS = [name for name, variant in VARIANTS.items() if variant.uses_every_card]


def sql(path, query, *arguments):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, arguments).fetchall()


def content(path):
    """Every row of every table."""
    tables = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(path, f"SELECT * FROM {name}") for (name,) in tables}


def arguments_of(line):
    """What a program gets when this platform's shell runs it with that line."""
    if not ON_WINDOWS:
        return shlex.split(line)
    program = f'"{sys.executable}" -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
    return json.loads(subprocess.check_output(f"{program} {line.strip()}", shell=True))


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def as_plain_user():
    """What to put before a command so that permissions count, which for root they do not."""
    if ON_WINDOWS:
        pytest.skip("needs Unix permissions")
    if os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("running as root, without setpriv")
    return ["setpriv", "--bounding-set=-dac_override"]


def swept(hand, variant, targets):
    """What a build stores for a hand, with one solution."""
    found = solve_hands([hand], variant, targets, hand)
    return dict(zip(found.target.tolist(), expressions(found.line), strict=True))
