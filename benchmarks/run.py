"""Measure each speed and memory figure beside its baseline, and print a Markdown table.

    PYTHONPATH=. python benchmarks/run.py [GROUP ...] [--rounds N]

A job and its baseline alternate, so that a machine whose speed drifts treats both alike.
"""

import argparse
import compileall
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from groups import GROUPS
from harness import SOURCE, Bench, row


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each job")
    options = parser.parse_args()
    if unknown := set(options.groups) - GROUPS.keys():
        parser.error(f"there is no group {min(unknown)}")
    compileall.compile_dir(SOURCE, quiet=1)  # As pip does for a wheel.
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, ", end="")
    print(f"SQLite {sqlite3.sqlite_version}\n")
    row("job", "measured", "baseline", "ratio", "target")
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.rounds)
        for name in options.groups or GROUPS:
            GROUPS[name](bench)


if __name__ == "__main__":
    main()
