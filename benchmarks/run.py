"""Measure each speed and memory figure beside its baseline, and print a Markdown table.

    python benchmarks/run.py [--rounds N]

A job and its baseline alternate, so that a machine whose speed drifts treats both alike.
"""

import argparse
import compileall
import os
import platform
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

import psutil

import s24db

S24DB = str(Path(sys.executable).with_name("s24db"))
STANDARD = ["--variant", "standard"]
BUILDS = {
    "default": [],
    "standard, 1-100": [*STANDARD, "--targets", "1-100"],
    "standard, 0-1000": [*STANDARD, "--targets", "0-1000"],
    "standard, five cards, 24": ["--hand-size", "5"],
    "all variants, 1-10": ["--targets", "1-10"],
    "all variants, 0-1000": ["--targets", "0-1000", "--yes"],
}
BARE_QUERY = (
    "SELECT expression FROM solutions WHERE variant = 'standard' AND cards = ? AND target = 24"
    " ORDER BY rank"
)
STATS_VIEWS = [
    [],
    *(["--by", by] for by in ("target", "variant", "card", "skill", "solutions")),
    ["--by", "target", "--variant", "ordered"],
    ["--by", "variant", "--targets", "0-100"],
    ["--by", "card", "--variant", "ordered", "--targets", "0-100"],
]


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def run(*command, env=None):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=env)


def build_command(path, options):
    path.unlink(missing_ok=True)
    return S24DB, "build", "--db", str(path), *options


def peak_megabytes(command):
    """The highest sum of resident memory over the process and its workers."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.005)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return peak / 1e6


def floor_seconds(built, scratch):
    """One process inserting a build's finished rows with `executemany`, journal off."""
    with closing(sqlite3.connect(built)) as source:
        schema = source.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL")
        schema = schema.fetchall()
        tables = {
            name: source.execute(f"SELECT * FROM {name}").fetchall()
            for kind, name, _ in schema
            if kind == "table"
        }
    scratch.unlink(missing_ok=True)
    with closing(sqlite3.connect(scratch)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        copy.executescript(";".join(sql for _, _, sql in schema))
        started = time.perf_counter()
        for name, rows in tables.items():
            copy.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
        copy.commit()
        return time.perf_counter() - started


def row(job, measured, baseline, ratio, target):
    print(f"| {job} | {measured} | {baseline} | {ratio} | {target} |", flush=True)


def measure_builds(folder, database, rounds):
    scratch = folder / "scratch.sqlite"
    floors, runs = [], {name: [] for name in BUILDS}
    for _ in range(rounds):
        floors.append(floor_seconds(database, scratch))
        for name, options in BUILDS.items():
            runs[name].append(timed(run, *build_command(scratch, options)))
    floor, seconds = median(floors), {name: median(times) for name, times in runs.items()}
    memory = {name: peak_megabytes(build_command(scratch, BUILDS[name])) for name in BUILDS}

    def cost(name):
        return f"{seconds[name]:.2f} s, {memory[name]:.0f} MB"

    for name, target in zip(BUILDS, ("1.0, 400 MB", "0.35", "0.35", "0.7, 600 MB"), strict=False):
        ratio = f"{seconds[name] / floor:.2f}"
        row(f"build: {name}", cost(name), f"floor, {floor:.2f} s", ratio, target)
    row("default file", f"{database.stat().st_size / 1e6:.1f} MB", "", "", "110 MB")
    for few, many in (
        ("standard, 1-100", "standard, 0-1000"),
        ("all variants, 1-10", "default"),
        ("default", "all variants, 0-1000"),
    ):
        ratios = f"{seconds[many] / seconds[few]:.2f} time, {memory[many] / memory[few]:.2f} memory"
        row(f"ten times the targets: {many}", cost(many), f"{few}: {cost(few)}", ratios, "10, 1.5")


def measure_lookup_process(folder, database, rounds):
    """From the data folder, as most users run it. That costs an import that `--db` does not."""
    environment = {**os.environ, "XDG_DATA_HOME": str(folder)}
    environment.pop("S24DB_PATH", None)
    commands = {
        "baseline": (sys.executable, "-c", "import click, sqlite3"),
        "`s24db lookup 3 3 8 8`": (S24DB, "lookup", "3", "3", "8", "8"),
        "the same with `--db`": (S24DB, "lookup", "3", "3", "8", "8", "--db", str(database)),
    }
    times = {name: [] for name in commands}
    for _ in range(rounds * 10):
        for name, command in commands.items():
            times[name].append(timed(lambda command=command: run(*command, env=environment)))
    base = median(times.pop("baseline"))
    for name, each in times.items():
        baseline = f"importing click and sqlite3, {base * 1e3:.0f} ms"
        row(name, f"{median(each) * 1e3:.0f} ms", baseline, f"{median(each) / base:.2f}", "1.5")


def random_hands(count, size):
    generator = random.Random(size)
    return [[generator.randint(1, 13) for _ in range(size)] for _ in range(count)]


def measure_lookup_loop(path, rounds):
    hands = random_hands(5000, 4)
    keys = [(" ".join(map(str, sorted(hand))),) for hand in hands]
    ours, bare = [], []
    with s24db.Database(path) as database, closing(sqlite3.connect(path)) as connection:
        for _ in range(rounds * 3):
            ours.append(timed(lambda: [database.lookup(hand) for hand in hands]))
            bare.append(timed(lambda: [connection.execute(BARE_QUERY, k).fetchall() for k in keys]))
    each, base = (median(times) / len(hands) * 1e6 for times in (ours, bare))
    row(
        "`Database.lookup`", f"{each:.1f} µs", f"bare SQL, {base:.1f} µs", f"{each / base:.2f}", "5"
    )


def measure_solver():
    for size, target in (5, "0.3 s"), (6, "3 s"):
        seconds = median(timed(s24db.solve, hand) for hand in random_hands(21, size))
        row(f"on the spot, {size} cards", f"{seconds:.2f} s", "", "", target)


def measure_check(rounds):
    answers = [
        (puzzle.cards, solution.expression)
        for puzzle in map(s24db.solve, random_hands(3000, 4))
        for solution in puzzle.solutions
    ]
    typed = str.maketrans({"*": " × ", "/": " ÷ ", "+": " + ", "-": " − "})
    for name, cases in {
        "`check`, as `(1+2+3)*4`": answers,
        "`check`, as `(1 + 2 + 3) × 4 = 24`": [
            (cards, f"{text.translate(typed)} = 24") for cards, text in answers
        ],
    }.items():
        seconds = median(
            timed(lambda cases=cases: [s24db.check(*case) for case in cases])
            for _ in range(rounds * 3)
        )
        row(name, f"{len(cases) / seconds:,.0f} a second", "", "", "at least 20,000")


def measure_readers(folder, database):
    slowest = max(timed(run, S24DB, "stats", "--db", str(database), *view) for view in STATS_VIEWS)
    row("`stats`, slowest view", f"{slowest:.2f} s", "", "", "2 s")
    small = folder / "small.sqlite"
    run(*build_command(small, [*STANDARD, "--targets", "24"]))
    seconds = timed(run, S24DB, "verify", "--full", "--db", str(small))
    row("`verify --full`, standard, 24", f"{seconds:.2f} s", "", "", "20 s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="runs of each build")
    rounds = parser.parse_args().rounds
    compileall.compile_dir(Path(s24db.__file__).parent, quiet=1)  # As pip does for a wheel.
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, ", end="")
    print(f"SQLite {sqlite3.sqlite_version}\n")
    row("job", "measured", "baseline", "ratio", "target")
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        database = folder / "s24db" / "s24db.sqlite"
        run(*build_command(database, []))
        measure_builds(folder, database, rounds)
        measure_lookup_process(folder, database, rounds)
        measure_lookup_loop(database, rounds)
        measure_solver()
        measure_check(rounds)
        measure_readers(folder, database)


if __name__ == "__main__":
    main()
