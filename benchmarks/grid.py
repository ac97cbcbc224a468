"""The group `grid`: asking for less must never take longer, and no core should idle meanwhile."""

import json
import subprocess
import sys
import time

import psutil
from harness import S24DB, row
from many import puzzle_file

# The file's rows or the deal's arguments, and then those of the depth, are given as JSON.
FROM_PYTHON = """
import csv, json, sys, s24db
job, options = sys.argv[1], json.loads(sys.argv[2])
if job == "deal":
    s24db.deal(**options)
else:
    rows = list(csv.DictReader(open(options.pop("file"))))
    hands, targets = [row["cards"] for row in rows], [int(row["target"]) for row in rows]
    for puzzle in s24db.lookup_many(hands, targets, **options):
        pass
"""
DEPTHS = {"all": {}, "one": {"one": True}, "limit 0": {"limit": 0}}
# Each has a variant, a hand size, the highest card, the targets, and a count for each kind of job:
# a file with a target a row, a file for all the targets, and a deal.
GAMES = [
    ("standard", 3, 60, (1, 200), (60_000, 8000, 15_000)),
    ("standard", 4, 13, (0, 100), (60_000, 1500, 40_000)),  # These are stored.
    ("standard", 4, 40, (1, 200), (40_000, 1500, 15_000)),
    ("whole", 4, 40, (1, 200), (40_000, 1500, 15_000)),
    ("ordered", 4, 40, (1, 200), (30_000, 2000, 4000)),
    ("chain+no-division", 4, 40, (1, 200), (40_000, 2000, 8000)),
    ("countdown", 4, 40, (1, 200), (4000, 200, 1500)),
    ("standard", 5, 12, (1, 60), (4000, 100, 4000)),
    ("standard", 5, 70, (1, 500), (6000, 150, 4000)),
    ("whole", 5, 25, (1, 25), (4000, 300, 4000)),
    ("ordered", 5, 25, (1, 200), (3000, 60, 1000)),
    ("left-to-right", 5, 25, (1, 200), (6000, 150, 4000)),
    ("countdown", 6, 25, (100, 130), (200, 16, 200)),
    ("whole", 6, 25, (200, 206), (100, 12, 100)),
    ("standard", 6, 25, (200, 203), (40, 10, 40)),
]


def _seconds_and_cores(command):
    """The time, and how many cores were busy on average, on a machine that does nothing else."""
    psutil.cpu_percent()
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started, psutil.cpu_percent() * psutil.cpu_count() / 100


def _typed(job, options):
    words = [S24DB, job, "--format", "jsonl"]
    for name, value in options.items():
        flag = "-n" if name == "n" else f"--{name.replace('_', '-')}"
        words += [flag if value else "--all"] if type(value) is bool else [flag, str(value)]
    return words


def _from_python(job, options):
    return [sys.executable, "-c", FROM_PYTHON, job, json.dumps(options)]


def grid(bench):
    for variant, size, highest, targets, (rows, hands, dealt) in GAMES:
        shared = {"variant": variant, "db": str(bench.database)}
        span = "{}-{}".format(*targets)
        a_file, few = (str(puzzle_file(bench, n, size, highest, targets)) for n in (rows, hands))
        deal = {"n": dealt, "deck": f"1-{highest}", "hand_size": size, "targets": span, "seed": 1}
        deal["one"] = False
        for name, command, job, options in [
            ("`lookup --file`", _typed, "lookup", {"file": a_file}),
            ("`lookup_many`", _from_python, "lookup", {"file": a_file}),
            ("`lookup --file --targets`", _typed, "lookup", {"file": few, "targets": span}),
            ("`deal`", _typed, "deal", deal),
            ("`s24db.deal`", _from_python, "deal", deal),
        ]:
            measured = {
                depth: _seconds_and_cores(command(job, shared | options | more))
                for depth, more in DEPTHS.items()
                if job == "lookup" or "limit" not in more
            }
            (usual, _), *less = measured.values()
            row(
                f"{name}, {size} cards to {highest}, `{variant}`",
                "; ".join(
                    f"{key} {s:.2f} s on {cores:.1f}" for key, (s, cores) in measured.items()
                ),
                "all solutions",
                f"{max(seconds for seconds, _ in less) / usual:.2f}",
                "1",
            )
