"""The group `many`: each job on many puzzles, in turn with the last release."""

import csv
import random
import shlex
import subprocess
import sys
from statistics import median

from harness import LAST_RELEASE, S24DB, SOURCE, peak_megabytes, row, started_from

MANY_FROM_PYTHON = """
import csv, sys, time, s24db
rows = list(csv.DictReader(open(sys.argv[1])))
hands = [list(map(int, row["cards"].split())) for row in rows]
targets = [int(row["target"]) for row in rows]
with s24db.Database(sys.argv[2]) as database:
    started = time.perf_counter()
    many = getattr(database, "lookup_many", lambda *columns: map(database.lookup, *columns))
    for puzzle in many(hands, targets):
        pass
    print(time.perf_counter() - started)
"""
THROUGH_A_PIPE = """
import subprocess, sys, time
with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
    for number in range(3001):
        if number == 1:  # The first waits for the start.
            started = time.perf_counter()
        process.stdin.write(b'{"cards": "%d 3 8 8", "answer": "8*3"}\\n' % (number % 13 + 1))
        process.stdin.flush()
        process.stdout.readline()
    print(time.perf_counter() - started)
"""


def _puzzles(bench, count, size, highest, targets, with_answers=False):
    generator = random.Random(count)
    with (path := bench.folder / f"{count}x{size}-to-{highest}.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["cards", "target", *["answer"] * with_answers])
        for _ in range(count):
            hand = [generator.randint(1, highest) for _ in range(size)]
            answer = ["({}+{})*{}-{}".format(*hand)] if with_answers else []
            writer.writerow([" ".join(map(str, hand)), generator.randint(*targets), *answer])
    return path


def _self_timed(bench, job, target, command):
    """`command` gives, for a source, a program that prints how long its work took."""
    sources = bench.source_at(LAST_RELEASE), SOURCE
    runs = [
        [
            float(subprocess.check_output(command(each), stderr=subprocess.DEVNULL))
            for each in sources
        ]
        for _ in range(bench.rounds)
    ]
    then, now = map(median, zip(*runs, strict=True))
    ratio = median(ours / theirs for theirs, ours in runs)
    row(job, f"{now:.2f} s", f"{LAST_RELEASE}, {then:.2f} s", f"{ratio:.2f}", target)


def many(bench):
    def beside(words, target, rounds=None):
        bench.beside_the_last_release(words, target, rounds, built_by="build")

    def beside_for(path, words, target, rounds=None):
        beside(f"{words} --file {shlex.quote(str(path))}", target, rounds)

    stored = _puzzles(bench, 100_000, 4, 13, (0, 100))
    for form in "jsonl", "csv":
        beside_for(stored, f"lookup --format {form}", "0.3, aiming for 0.17")
    _self_timed(
        bench,
        "`lookup_many` on those, beside a loop over `Database.lookup`",
        "0.35",
        lambda source: [
            *("env", f"PYTHONPATH={source}", sys.executable, "-c", MANY_FROM_PYTHON),
            *(stored, bench.database_of(source)),
        ],
    )
    beside_for(_puzzles(bench, 20_000, 4, 50, (10, 100)), "lookup --format jsonl", "0.1", 1)
    beside_for(_puzzles(bench, 3000, 5, 25, (10, 100)), "lookup --format jsonl", "0.1", 1)
    beside("deal -n 10000 --deck 1-100 --targets 10-100 --seed 1", "0.15", 1)
    for option in "--steps", "--one", "--limit 1", "--include-unsolvable":
        beside(f"export -t 0-100 {option}", "0.5")
    for form, target in ("jsonl", "0.65"), ("parquet", "0.65"), ("csv", "1.25"):
        beside(f"export -t 0-100 --format {form}", target, bench.rounds * 3)
    beside("sql 'SELECT * FROM solutions' --format csv", "1.25")
    answers = _puzzles(bench, 100_001, 4, 13, (24, 24), with_answers=True)
    beside_for(answers, "check --format jsonl", "0.5")
    beside_for(_puzzles(bench, 10, 4, 13, (0, 100)), "lookup", "1.05", bench.rounds * 20)
    for name in "lookup", "check":
        _self_timed(
            bench,
            f"`{name}`, 3,000 requests through an open pipe",
            "1.05",
            lambda source, name=name: [
                *(sys.executable, "-c", THROUGH_A_PIPE, *started_from(source), name),
                *("--file", "-", "--format", "jsonl", "--db", bench.database_of(source)),
            ],
        )
    training = "--deck 1-100 --targets 10-100 -n 100000 --one --split train=0.9,test=0.1"
    beside(f"deal {training} --seed 1 --format jsonl", "1.05, 400 MB", 1)
    tenfold = _puzzles(bench, 1_000_000, 4, 13, (0, 100))
    few, most = (
        peak_megabytes([S24DB, "lookup", "--file", each, "--format", "csv", "--db", bench.database])
        for each in (stored, tenfold)
    )
    baseline = f"100,000 rows, {few:.0f} MB"
    row("`lookup --file`, 1,000,000 rows", f"{most:.0f} MB", baseline, f"{most / few:.2f}", "flat")
