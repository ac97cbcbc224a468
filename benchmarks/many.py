"""The groups `many`, `less` and `term`: jobs on many puzzles, each in turn with its baseline."""

import csv
import random
import shlex
import subprocess
import sys
from itertools import product
from statistics import median

from harness import LAST_RELEASE, S24DB, SOURCE, peak_megabytes, row, run, started_from, timed

import s24db
from s24db.game.cards import hand_text

COUNTDOWN_TILES = [*range(1, 11), *range(1, 11), 25, 50, 75, 100]
MANY_FROM_PYTHON = """
import csv, sys, time, s24db
rows = list(csv.DictReader(open(sys.argv[1])))
hands = [list(map(int, row["cards"].split())) for row in rows]
targets = [int(row["target"]) for row in rows]
with s24db.Database(sys.argv[2]) as database:
    started = time.perf_counter()
    for puzzle in database.lookup_many(hands, targets, deck=sys.argv[3]):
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


def puzzle_file(bench, count, size, highest, targets, with_answers=False):
    """Six cards up to 100 are those of Countdown."""
    generator = random.Random(count)
    with (path := bench.folder / f"{count}x{size}-to-{highest}.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["cards", "target", *["answer"] * with_answers])
        for _ in range(count):
            hand = [generator.randint(1, highest) for _ in range(size)]
            if highest == 100 and size == 6:
                hand = generator.sample(COUNTDOWN_TILES, size)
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

    stored = puzzle_file(bench, 100_000, 4, 13, (0, 100))
    for form in "jsonl", "csv":
        beside_for(stored, f"lookup --format {form}", "1.2")
    _self_timed(
        bench,
        "`lookup_many` on those",
        "1.2",
        lambda source: [
            *("env", f"PYTHONPATH={source}", sys.executable, "-c", MANY_FROM_PYTHON),
            *(stored, bench.database_of(source), "standard"),
        ],
    )
    beside_for(puzzle_file(bench, 20_000, 4, 50, (10, 100)), "lookup --format jsonl", "1.2")
    beside_for(puzzle_file(bench, 3000, 5, 25, (10, 100)), "lookup --format jsonl", "1.2")
    beside("deal -n 10000 --deck 1-100 --targets 10-100 --seed 1", "1.2")
    for option in "--steps", "--one", "--limit 1", "--include-unsolvable":
        beside(f"export -t 0-100 {option}", "1.2")
    for form in "jsonl", "parquet", "csv":
        beside(f"export -t 0-100 --format {form}", "1.2")
    # Naming the column makes both releases read every variant.
    beside("sql 'SELECT * FROM solutions WHERE variant NOT NULL' --format csv", "1.25")
    answers = puzzle_file(bench, 100_001, 4, 13, (24, 24), with_answers=True)
    beside_for(answers, "check --format jsonl", "1.05", bench.rounds * 3)
    beside_for(puzzle_file(bench, 10, 4, 13, (0, 100)), "lookup", "1.05", bench.rounds * 20)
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
    tenfold = puzzle_file(bench, 1_000_000, 4, 13, (0, 100))
    few, most = (
        peak_megabytes([S24DB, "lookup", "--file", each, "--format", "csv", "--db", bench.database])
        for each in (stored, tenfold)
    )
    baseline = f"100,000 rows, {few:.0f} MB"
    row("`lookup --file`, 1,000,000 rows", f"{most:.0f} MB", baseline, f"{most / few:.2f}", "flat")


def less(bench):
    """Many targets, one solution, and Countdown. The release takes minutes for the first two."""

    def beside(words, target, rounds=None):
        bench.beside_the_last_release(words, f"{target}, 400 MB", rounds, built_by="build")

    def lookup(*arguments):
        return f"lookup --file {shlex.quote(str(puzzle_file(bench, *arguments)))}"

    beside(f"{lookup(1000, 4, 13, (24, 24))} --targets 1-1000", "0.05", 1)
    beside(f"{lookup(200, 6, 100, (24, 24))} --deck countdown --targets 100-999 --one", "0.08", 1)
    beside(f"{lookup(5000, 5, 100, (100, 999))} --one", "0.22")
    beside("deal --one -n 5000 --hand-size 5 --deck 1-100 --targets 100-999 --seed 1", "0.14")
    beside("deal --one -n 100000 --deck 1-100 --targets 10-100 --seed 1", "0.7")
    beside(f"{lookup(300, 6, 100, (100, 999))} --deck countdown", "0.4")
    show = puzzle_file(bench, 300, 6, 100, (100, 999))
    _self_timed(
        bench,
        "`lookup_many` on those",
        "0.4",
        lambda source: [
            *("env", f"PYTHONPATH={source}", sys.executable, "-c", MANY_FROM_PYTHON),
            *(show, bench.database_of(source), "countdown"),
        ],
    )
    beside("lookup 3 3 8 8 --targets 1-100", "1.05", bench.rounds * 10)
    beside("lookup 3 3 8 18 --targets 1-100", "1.05", bench.rounds * 10)


def term(bench):
    """Sheets of ten for 30 pupils, beside the same answers with their cards given."""
    generator = random.Random(0)
    for sheets in 36, 72:
        s24db.save(
            dealt := s24db.deal(10, sheets=sheets, seed=1), page := bench.folder / f"{sheets}.html"
        )
        form, plain = [["Name", *range(1, 11)]], [["cards", "answer"]]
        for start, pupil in product(range(0, len(dealt), 10), range(30)):
            own = [
                (
                    hand_text(each.cards),
                    generator.choice([*each.solutions, "{}+{}*{}-{}".format(*each.cards)]),
                )
                for each in dealt[start : start + 10]
            ]
            form.append([f"pupil {pupil}", *(answer for _, answer in own)])
            plain += own
        commands = []
        for name, rows, more in ("form", form, ["--questions", page]), ("plain", plain, []):
            with (path := bench.folder / f"{name}.csv").open("w", newline="") as file:
                csv.writer(file).writerows(rows)
            commands.append([S24DB, "check", "--summary", "--file", path, *more])
        runs = [[timed(run, *each) for each in commands] for _ in range(bench.rounds * 2)]
        ours, theirs = map(median, zip(*runs, strict=True))
        baseline = f"{len(plain) - 1:,} answers with cards, {theirs:.2f} s"
        row(f"a term of {sheets} sheets", f"{ours:.2f} s", baseline, f"{ours / theirs:.2f}", "3")
