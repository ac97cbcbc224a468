"""The groups of the benchmark. Each prints its rows, with every figure beside its target."""

import csv
import gc
import io
import json
import os
import random
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from itertools import product
from statistics import median
from subprocess import DEVNULL, PIPE

import pyarrow as pa
import pyarrow.parquet as pq
from grid import grid
from harness import (
    FIRST_RELEASE,
    LAST_RELEASE,
    S24DB,
    SOURCE,
    peak_megabytes,
    random_hands,
    row,
    run,
    timed,
)
from many import less, many, puzzle_file, term

import s24db
from tests.questions import GAME, QUESTIONS

BARE_QUERY = (
    "SELECT expression FROM solutions WHERE variant = 'standard' AND cards = ? AND target = 24"
    " ORDER BY rank"
)
STATS_VIEWS = [
    "",
    *(f"--by {by}" for by in ("target", "variant", "card", "skill", "grade", "solutions", "hand")),
    "--by target --variant ordered",
    "--by variant --targets 0-100",
    "--by card --variant ordered --targets 0-100",
]
AWKWARD_UNITS = "1*1=", "1*1=1, ", "1*1*1=1*1=1,", "1/1=", "\n+1=1", "1*1 is 1 ", "no solution "
SMALL = "build -v standard -t 24"
LONG_DEALS = (
    "deal --deck 1-100 -v whole+no-multiplication -t 500",
    "deal --deck 30-100 --skill addition",
    "deal -n 10 --deck 1-100 --max-skill addition",
)
BARE_CSV = """
import csv, sqlite3, sys
database, query, output = sys.argv[1:]
with open(output, "w", newline="") as file:
    csv.writer(file).writerows(sqlite3.connect(database).execute(query))
"""
BARE_LOOKUPS = """
import csv, sqlite3, sys
database, puzzles, output = sys.argv[1:]
query = "SELECT * FROM puzzles WHERE variant = 'standard' AND cards = ? AND target = ?"
with sqlite3.connect(database) as connection, open(output, "w", newline="") as file:
    writer = csv.writer(file)
    for row in csv.DictReader(open(puzzles)):
        key = " ".join(sorted(row["cards"].split(), key=int)), int(row["target"])
        writer.writerow(connection.execute(query, key).fetchone() or key)
"""
# As published by andywarduk/countdown_numbers.
COUNTDOWN_FIGURES = (13_243, 10_871_986, 1_226, [[1, 1, 2, 2, 3, 3]], (9_017, 947))


def builds(bench):
    bench.against_the_floor(
        {
            "build: default": ("build", "0.5, 400 MB, file 100 MB"),
            "build: standard, 24": ("build -v standard -t 24", "0.1"),
            "build: standard, 0-100": ("build -v standard", ""),
            "build: standard+no-division, 0-100": (
                "build -v standard+no-division",
                "no longer than standard",
            ),
            "build: deck red-negative, standard, 24": (
                "build --deck red-negative -t 24 -v standard",
                "0.25",
            ),
            "build: standard, 0-1000": ("build -v standard -t 0-1000", "0.2"),
            "build: standard, five cards, 24": ("build --hand-size 5", "0.27"),
            "build: deck 1-24, standard, 24": (
                "build --deck 1-24 -t 24 -v standard",
                "0.6, 400 MB",
            ),
        }
    )


def reading(bench):
    bench.against_the_floor(
        {
            "`export -v ordered -t 0-100`": ("export -v ordered -t 0-100", "1.2"),
            "`export -v ordered -t 0-9`": ("export -v ordered -t 0-9", "the same memory"),
            "`verify`, default build": ("verify", "0.8"),
        }
    )
    slowest = max(
        timed(run, S24DB, "stats", "--db", bench.database, *view.split()) for view in STATS_VIEWS
    )
    row("`stats`, slowest view", f"{slowest:.2f} s", "", "", "2 s")


def _compare_processes(bench, commands, target, rounds=None):
    """The first command is the baseline. They run from the data folder, as most users' do."""
    environment = os.environ | {"XDG_DATA_HOME": str(bench.database.parents[1])}
    environment.pop("S24DB_PATH", None)
    times = {name: [] for name in commands}
    for _ in range(rounds or bench.rounds * 10):
        for name, command in commands.items():
            times[name].append(timed(lambda command=command: run(*command, env=environment)))
    (baseline, base), (name, seconds) = ((name, median(each)) for name, each in times.items())
    row(
        name,
        f"{seconds * 1e3:.0f} ms",
        f"{baseline}, {base * 1e3:.0f} ms",
        f"{seconds / base:.2f}",
        target,
    )


def lookups(bench):
    commands = {
        "importing click and sqlite3": (sys.executable, "-c", "import click, sqlite3"),
        "`s24db lookup 3 3 8 8`": (S24DB, "lookup", "3", "3", "8", "8"),
    }
    _compare_processes(bench, commands, "1.35")
    hands = random_hands(5000, 4)
    keys = [(" ".join(map(str, sorted(hand))),) for hand in hands]
    ours, bare = [], []
    with (
        s24db.Database(bench.database) as database,
        closing(sqlite3.connect(bench.database)) as connection,
    ):
        for _ in range(bench.rounds * 3):
            ours.append(timed(lambda: [database.lookup(hand) for hand in hands]))
            bare.append(timed(lambda: [connection.execute(BARE_QUERY, k).fetchall() for k in keys]))
    each, base = (median(times) / len(hands) * 1e6 for times in (ours, bare))
    row(
        "`Database.lookup`", f"{each:.1f} µs", f"bare SQL, {base:.1f} µs", f"{each / base:.2f}", "5"
    )


def unsolvable(bench):
    """Each of the hands that do not make 24, in turn with one that does."""
    with s24db.Database(bench.database) as database:
        hands = [each.cards for each in database.export(24, unsolvable=True)]

    def lookup(hand):
        words = S24DB, "lookup", *map(str, hand), "--db", bench.database
        return timed(partial(subprocess.run, stdout=DEVNULL), words)

    runs = [(lookup(hand), lookup((3, 3, 8, 8))) for hand in hands]
    ours, solvable = map(median, zip(*runs, strict=True))
    slowest, floor = max(seconds for seconds, _ in runs), bench.floor()
    job = f"`lookup` of the {len(hands)} unsolvable hands"
    for which, seconds, baseline, base, target in (
        ("median", ours, "a solvable one", solvable, "2"),
        ("slowest", slowest, "floor", floor, "0.3"),
    ):
        measured, ratio = f"{seconds * 1e3:.0f} ms", f"{seconds / base:.2f}"
        row(f"{job}, {which}", measured, f"{baseline}, {base * 1e3:.0f} ms", ratio, target)


def questions(bench):
    jobs = {
        f"`sql`, question {number}": (
            f"sql {shlex.quote(query)}",
            "0.15" if GAME in query else "0.5",
        )
        for number, query in enumerate(QUESTIONS, 1)
    }
    for words, target in {
        "export --unsolvable": "0.15",
        "stats --by grade": "0.15",
        "stats --by target -t 1-100 --sort -solvable": "0.5",
        "stats --by hand -t 1-100 --sort -targets --limit 1": "0.5",
    }.items():
        jobs[f"`{words}`"] = words, target
    bench.against_the_floor(jobs)
    every_row = "sql 'SELECT * FROM outcomes' --variant all --format csv", "100 MB"
    bench.against_the_floor({"`sql`, all of `outcomes` as CSV": every_row}, rounds=1)
    commands = {
        "`lookup 3 3 8 8`": (S24DB, "lookup", "3", "3", "8", "8"),
        '`sql "SELECT 1"`': (S24DB, "sql", "SELECT 1"),
    }
    _compare_processes(bench, commands, "1.2")


def release(bench):
    """Beside the last release, in turn."""
    bench.beside_the_last_release("lookup 3 3 8 8", "1.05", bench.rounds * 20, "build")
    for query in "SELECT 1", *QUESTIONS:
        words = f"sql {shlex.quote(' '.join(query.split()))}"
        bench.beside_the_last_release(words, "1.05", bench.rounds * 4, "build")
    bench.beside_the_last_release("build", "1.05", bench.rounds * 2)
    bench.beside_the_last_release("build --hand-size 5", "1.05", bench.rounds * 4)
    bench.beside_the_last_release("build -v standard -t 24", "1.05", bench.rounds * 7)


def pipes(bench):
    lines = [
        json.dumps({"cards": hand, "answer": "({}+{})*{}-{}".format(*hand)}).encode() + b"\n"
        for hand in random_hands(1001, 4)
    ]
    for name in "check", "lookup":
        command = S24DB, name, "--file", "-", "--format", "jsonl", "--db", bench.database
        with subprocess.Popen(command, 0, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
            replies = io.BufferedReader(process.stdout)

            def ask(line, process=process, replies=replies):
                process.stdin.write(line)
                json.loads(replies.readline())

            _, *times = (timed(ask, line) for line in lines)  # The first waits for the start.
        measured = f"{sum(times) / len(times) * 1e3:.2f} ms each"
        row(f"`{name}`, 1,000 requests through an open pipe", measured, "", "", "2 ms")


def solving(bench):
    for size, target in (5, "0.3 s"), (6, "3 s"):
        seconds = median(timed(s24db.solve, hand, 24) for hand in random_hands(11, size))
        row(f"all solutions, {size} cards", f"{seconds:.2f} s", "", "", target)
    with s24db.Database(bench.database) as database:
        dealt = database.deal(21, deck="countdown", seed=1)
    seconds = median(timed(s24db.solve, each.cards, each.target, "countdown") for each in dealt)
    row("all solutions, six cards, `countdown`", f"{seconds:.2f} s", "", "", "0.3 s")

    generator = random.Random(0)
    four = [(hand, generator.randint(1, 1000)) for hand in random_hands(1500, 4, 100)]
    six = [(hand, generator.randint(1, 1000), "countdown") for hand in random_hands(200, 6, 100)]
    positions = [(hand,) for hand in random_hands(1000, 4)]
    now, then, countdown, moves, ratio = bench.rates(
        (SOURCE, "solve", {"one": True}, four),
        (bench.source_at(FIRST_RELEASE), "solve", {}, four),
        (SOURCE, "solve", {"one": True}, six),
        (SOURCE, "moves", {}, positions),
    )
    row(
        "one solution, four cards",
        f"{now:,.0f} a second",
        f"`solve` at {FIRST_RELEASE}, {then:,.0f}",
        f"{ratio:.1f}",
        "at least 5",
    )
    row("one solution, six cards, `countdown`", f"{countdown:,.0f} a second", "", "", "at least 50")
    row("`moves`, four numbers", f"{moves:,.0f} a second", "", "", "at least 1,000")


def judging(bench):
    solved = [
        (puzzle.cards, each)
        for puzzle in map(s24db.solve, random_hands(3000, 4))
        for each in puzzle.solutions
    ]
    typed = str.maketrans({"*": " × ", "/": " ÷ ", "+": " + ", "-": " − "})
    for (name, target), cases in {
        ("as `(1+2+3)*4`", 0.95): [(cards, each.expression) for cards, each in solved],
        ("as `(1 + 2 + 3) × 4 = 24`", 0.95): [
            (cards, f"{each.expression.translate(typed)} = 24") for cards, each in solved
        ],
        ("three steps", 0.95): [(cards, "\n".join(each.steps)) for cards, each in solved],
    }.items():
        now, then, ratio = bench.rates(
            *((source, "check", {}, cases) for source in (SOURCE, bench.source_at(LAST_RELEASE)))
        )
        row(
            f"`check`, {name}",
            f"{now:,.0f} a second",
            f"{LAST_RELEASE}, {then:,.0f}",
            f"{ratio:.2f}",
            f"at least {target}",
        )
    gc.freeze()  # Or a collection would walk the floor's rows, and be timed too.
    slowest = max(
        timed(partial(s24db.check, [1] * size, text, 1, variant, strict=strict))
        for unit, repeats in product(AWKWARD_UNITS, (15, 45, 10_000))
        for text in [f"<answer>{(unit * repeats)[:9980]}1</answer>"]
        for size, variant, strict in product((4, 6, 16), ("ordered", "countdown"), (False, True))
    )
    row("`check`, the slowest of many awkward texts", f"{slowest:.2f} s", "", "", "0.2 s")


def extras(bench):
    bench.against_the_floor(
        {
            "build: standard+all, 24": ("build -v standard+all -t 24", "1"),
            "build: deck 0-9, standard+all, 1-100": (
                "build --deck 0-9 -v standard+all -t 1-100",
                "10, 1 GB",
            ),
        },
        rounds=1,
    )
    generator = random.Random(0)
    for name, targets, target in ("one target", "--target", "0.2 s"), ("1-100", "--targets", "1 s"):
        times = []
        for hand in random_hands(21, 4):
            asked = "1-100" if targets == "--targets" else generator.randint(1, 100)
            words = map(str, ("lookup", *hand, targets, asked, "-v", "standard+all", "--no-db"))
            times.append(timed(partial(subprocess.run, [S24DB, *words], stdout=DEVNULL)))
        row(f"`lookup`, `standard+all`, {name}", f"{median(times):.2f} s", "", "", target)


def _write_rows(path, rows):
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
        return
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([rows[0], *(each.values() for each in rows)])
        else:
            file.writelines(json.dumps(each) + "\n" for each in rows)


def files(bench):
    rows = [
        {"id": number, "cards": " ".join(map(str, hand)), "answer": "({}+{})*{}-{}".format(*hand)}
        for number, hand in enumerate(random_hands(100_000, 4))
    ]
    for form in "csv", "jsonl", "parquet":
        figures = []
        for count in 10_000, 100_000:
            _write_rows(path := bench.folder / f"rows.{form}", rows[:count])
            command = S24DB, "check", "--file", path, "--format", "jsonl"
            figures.append((timed(run, *command), peak_megabytes(command)))
        (few, few_memory), (many, memory) = figures
        ratios = f"{many / few:.1f} time, {memory / few_memory:.2f} memory"
        row(
            f"`check --file`, 100,000 rows, {form}",
            f"{many:.1f} s, {memory:.0f} MB",
            f"10,000 rows, {few:.1f} s, {few_memory:.0f} MB",
            ratios,
            "10, flat",
        )


def _countdown_figures(path):
    with s24db.Database(path) as database:
        hands, targets = database.stats(by="hand"), database.stats(by="target")
    return (
        len(hands),
        sum(each["solvable"] for each in targets),
        sum(each["targets"] == 900 for each in hands),
        [each["cards"] for each in hands if not each["targets"]],
        min((each["solvable"], each["target"]) for each in targets),
    )


def countdown(bench):
    """It fails if a published figure is not reproduced."""

    def check_figures():
        if (found := _countdown_figures(bench.scratch)) != COUNTDOWN_FIGURES:
            raise SystemExit(f"Countdown gave {found}, and not {COUNTDOWN_FIGURES}")
        bench.scratch.rename(path)
        return "; the published figures hold"

    path = bench.folder / "countdown.sqlite"
    bench.beside_the_last_release("build --deck countdown", "1.05, 400 MB", after=check_figures)
    bench.beside_the_last_release(
        "stats --deck countdown", "1.05", built_by="build --deck countdown"
    )
    words = "deal --deck countdown --grade easy -n 10"
    seconds = median(timed(run, S24DB, *words.split(), "--seed", str(seed)) for seed in range(5))
    row(f"`{words}`", f"{seconds:.1f} s", "", "", "3 s")
    six = "25", "50", "75", "100", "3", "6", "-t", "952", "--one", "--db", path
    commands = {
        "four cards": (S24DB, "lookup", "3", "3", "8", "8"),
        "`lookup --one`, six cards, from the file": (S24DB, "lookup", *six),
    }
    _compare_processes(bench, commands, "1")


def big(bench):
    """The other big games, which take minutes."""
    bench.beside_the_last_release("build --deck krypto", "1.05, 400 MB")
    bench.beside_the_last_release("build --hand-size 6", "1.05, 400 MB")
    page = shlex.quote(str(bench.folder / "game.html"))
    bench.beside_the_last_release(f"play --deck red-negative -o {page}", "1.05", built_by=SMALL)


def growth(bench):
    """Decks with about ten times the hands of Krypto and of Countdown."""
    jobs = {
        "build: ten times Krypto": "--deck 1-39 --hand-size 5 -v whole -t 1-25 --one",
        "build: ten times Countdown": (
            "--deck 1-16x2,25x1,50x1,75x1,100x1 --hand-size 6 -v countdown -t 100-999"
        ),
    }
    bench.against_the_floor(
        {name: (f"build {words} --yes", "400 MB") for name, words in jobs.items()}, rounds=1
    )


def long_jobs(bench):
    for words in LONG_DEALS:
        deal = partial(subprocess.run, stdout=DEVNULL, stderr=DEVNULL)
        slowest = max(timed(deal, [S24DB, *words.split(), "--seed", seed]) for seed in "12345")
        row(f"`{words}`, slowest of five seeds", f"{slowest:.1f} s", "", "", "10 s")

    words = "stats --by card --targets 1-100000 --sort -solvable --limit 2"
    path = bench.database_of(SOURCE, "build -v standard -t all")
    memory = peak_megabytes([S24DB, *words.split(), "--db", path])
    row(f"`{words}`", f"{memory:.0f} MB", "", "", "200 MB")
    seconds = timed(run, S24DB, "verify", "--full", "--db", bench.database)
    row("`verify --full`, default build", f"{seconds:.0f} s", "", "", "")


def floors(bench):
    """Jobs on many puzzles, beside the least that a program on `sqlite3` and `csv` must do."""
    output, puzzles = bench.folder / "rows.csv", puzzle_file(bench, 100_000, 4, 13, (0, 100))
    standard = "SELECT * FROM puzzles WHERE variant = 'standard'"
    solutions = "SELECT * FROM solutions"
    for words, target, program, given in (
        (f"lookup --file {shlex.quote(str(puzzles))}", "", BARE_LOOKUPS, puzzles),
        ("export -t 0-100", "", BARE_CSV, standard),
        (f"sql '{solutions}' --variant all", "1.3", BARE_CSV, solutions),
    ):
        commands = {
            "a bare program": (sys.executable, "-c", program, bench.database, given, output),
            f"`{words.split()[0]}`, to CSV": (S24DB, *shlex.split(words), "-o", output),
        }
        _compare_processes(bench, commands, target, bench.rounds)


GROUPS = {
    group.__name__: group
    for group in (
        builds,
        release,
        many,
        floors,
        less,
        grid,
        term,
        reading,
        lookups,
        unsolvable,
        questions,
        pipes,
        solving,
        judging,
        extras,
        files,
        countdown,
        big,
        growth,
        long_jobs,
    )
}
