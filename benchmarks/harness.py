"""Timing, memory and the baselines that the groups of the benchmark share."""

import compileall
import json
import os
import random
import shlex
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from statistics import median

import psutil

S24DB = str(Path(sys.executable).with_name("s24db"))
ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
FIRST_RELEASE, LAST_RELEASE = "0e3be71", "0edf5d9"


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def run(*command, env=None):
    subprocess.run(
        command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env
    )


def started_from(source):
    return "env", f"PYTHONPATH={source}", sys.executable, "-m", "s24db"


def peak_megabytes(command):
    """The highest sum of resident memory over the process and its workers."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.005)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return peak / 1e6


def row(job, measured, baseline, ratio, target):
    print(f"| {job} | {measured} | {baseline} | {ratio} | {target} |", flush=True)


def random_hands(count, size, highest=13):
    generator = random.Random(size)
    return [[generator.randint(1, highest) for _ in range(size)] for _ in range(count)]


class Bench:
    """A scratch folder with the default build in it."""

    def __init__(self, folder, rounds):
        self.folder, self.rounds = folder, rounds
        self.scratch = folder / "scratch.sqlite"

    @cached_property
    def database(self):
        path = self.folder / "s24db" / "s24db.sqlite"
        run(S24DB, "build", "--db", path)
        return path

    def database_of(self, source, words="build"):
        """A file that this source built. A release cannot read the format of a later one."""
        path = self.folder / f"{source.parent.name} {words}.sqlite"
        if not path.exists():
            run(*started_from(source), *words.split(), "--db", path)
        return path

    @cached_property
    def _default_rows(self):
        with closing(sqlite3.connect(self.database)) as source:
            schema = source.execute(
                "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL"
            ).fetchall()
            tables = {}
            for name in (name for kind, name, _ in schema if kind == "table"):
                columns = source.execute("SELECT name FROM pragma_table_info(?)", (name,))
                filled = ",".join(each for (each,) in columns if each != "one_solution")
                tables[f"{name} ({filled})"] = source.execute(
                    f"SELECT {filled} FROM {name}"
                ).fetchall()
        return ";".join(sql for _, _, sql in schema), tables

    def floor(self):
        """One process inserting the default build's finished rows, with the journal off."""
        schema, tables = self._default_rows
        (path := self.folder / "floor.sqlite").unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as copy:
            copy.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {schema}")
            started = time.perf_counter()
            for table, rows in tables.items():
                copy.executemany(
                    f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows
                )
            copy.commit()
            return time.perf_counter() - started

    def against_the_floor(self, jobs, rounds=None):
        """`jobs` has a command's words and its target, by name. A build starts from no file."""

        def command(words):
            self.scratch.unlink(missing_ok=True)
            database = self.scratch if words.startswith("build") else self.database
            return S24DB, *shlex.split(words), "--db", database

        floors, runs = [], {name: [] for name in jobs}
        for _ in range(rounds or self.rounds):
            floors.append(self.floor())
            for name, (words, _) in jobs.items():
                runs[name].append(timed(run, *command(words)))
        floor = median([*floors, self.floor()])
        for name, (words, target) in jobs.items():
            seconds, memory = median(runs[name]), peak_megabytes(command(words))
            size = (
                f", file {self.scratch.stat().st_size / 1e6:.0f} MB"
                if self.scratch.exists()
                else ""
            )
            measured = f"{seconds:.2f} s, {memory:.0f} MB{size}"
            row(name, measured, f"floor, {floor:.2f} s", f"{seconds / floor:.2f}", target)

    def source_at(self, commit):
        """A release's source, from the git history."""
        folder = self.folder / commit
        if not folder.exists():
            folder.mkdir()
            archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
            subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
            compileall.compile_dir(folder, quiet=1)
        return folder / "src"

    def beside_the_last_release(self, words, target, rounds=None, built_by=None, after=lambda: ""):
        """One command, with each source in turn. Without `built_by` it starts from no file."""

        def command(source):
            if not built_by:
                self.scratch.unlink(missing_ok=True)
            path = self.database_of(source, built_by) if built_by else self.scratch
            return *started_from(source), *shlex.split(words), "--db", path

        sources = self.source_at(LAST_RELEASE), SOURCE
        runs = [
            [timed(run, *command(each)) for each in sources] for _ in range(rounds or self.rounds)
        ]
        then, now = map(median, zip(*runs, strict=True))
        memory = peak_megabytes(command(SOURCE))
        file = "" if built_by else f", file {self.scratch.stat().st_size / 1e6:.2f} MB"
        row(
            f"`{words.replace(f'{self.folder}{os.sep}', '')}`",
            f"{now:.2f} s, {memory:.0f} MB{file}{after()}",
            f"{LAST_RELEASE}, {then:.2f} s",
            f"{median(ours / theirs for theirs, ours in runs):.2f}",
            target,
        )

    def rates(self, *jobs):
        """Calls a second, on one core, of each (source, function, options, arguments), in turn.

        Last comes the ratio of the first two, as a median over the rounds.
        """
        program = (
            "import json, sys, time, s24db; name, options, calls = json.load(sys.stdin);"
            "f = getattr(s24db, name); f(*calls[0], **options); t = time.perf_counter()\n"
            "for call in calls: f(*call, **options)\n"
            "print(len(calls) / (time.perf_counter() - t))"
        )

        def rate(source, *job):
            environment = os.environ | {"PYTHONPATH": str(source)}
            done = subprocess.run(
                [sys.executable, "-c", program],
                input=json.dumps(job),
                env=environment,
                capture_output=True,
                text=True,
                check=True,
            )
            return float(done.stdout)

        # Each takes under a second, so one slow moment of the machine spoils it.
        rounds = [[rate(*job) for job in jobs] for _ in range(self.rounds * 5)]
        ratio = median(first / second for first, second, *_ in rounds)
        return *map(median, zip(*rounds, strict=True)), ratio
