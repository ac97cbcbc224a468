"""Runs a build: plan, solve in the pool, merge into a draft, publish."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from s24db.batch.estimate import check_size
from s24db.batch.plan import Plan, Task, make_plan, make_tasks, read_request
from s24db.errors import DatabaseError
from s24db.game.targets import TargetsLike
from s24db.game.variants import VARIANTS
from s24db.pool import run_in_pool, worker_count
from s24db.progress import note, progress_bar
from s24db.store.file import PathLike, explained, locate
from s24db.store.publishing import clear_leftovers, publish, workspace
from s24db.store.reader import NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildReport:
    """What a build did. `puzzles` and `solutions` count the rows that it wrote."""

    path: Path
    changed: bool
    puzzles: int
    solutions: int
    seconds: float
    size_bytes: int


def build(
    path: PathLike | None = None,
    *,
    targets: TargetsLike | None = None,
    variants: str | Iterable[str] | None = None,
    hand_size: int = 4,
    workers: int | None = None,
    rebuild: bool = False,
    yes: bool | Callable[[str], bool] = False,
    progress: bool = False,
) -> BuildReport:
    """Add to a database what it lacks, creating it if need be.

    The default is targets 0-100 in all variants; for five cards, 24 in `standard`. A job above
    1 GB needs `yes`: True, or a function that is told the size and decides. `progress` shows
    notes and a bar on standard error.
    """
    started = time.perf_counter()
    request, workers = read_request(targets, variants, hand_size), worker_count(workers)
    path = locate(path)
    puzzles = solutions = 0
    with explained(path, "write"):
        plan = make_plan(path, request, rebuild)
        if plan.changes_file:
            if plan.exists and not os.access(path, os.W_OK):
                raise DatabaseError(f"{path} is read-only; change that, or give another path")
            with workspace(path, lambda: note("Waiting for another build...", progress)) as folder:
                plan = make_plan(path, request, rebuild)  # Another build may have done the work.
                if plan.changes_file:
                    check_size(path, plan, yes if callable(yes) else lambda _: bool(yes))
                    puzzles, solutions = _carry_out(plan, path, folder, workers, progress)
        else:
            clear_leftovers(path)
    return BuildReport(
        path=path,
        changed=plan.changes_file,
        puzzles=puzzles,
        solutions=solutions,
        seconds=time.perf_counter() - started,
        size_bytes=path.stat().st_size,
    )


def _write_shard(work: tuple[Task, Path]) -> Path:
    from s24db.batch.shards import write_shard  # Only workers need NumPy.

    write_shard(*work)
    return work[1]


def _carry_out(
    plan: Plan, path: Path, folder: Path, workers: int, progress: bool
) -> tuple[int, int]:
    if plan.outdated:
        note("Upgrading the file to this release's format.", progress)
    if plan.rescoring:
        note("Another difficulty model scored this file, so all of it is scored again.", progress)
    work = [
        (task, folder / f"{number}.shard") for number, task in enumerate(make_tasks(plan.solve))
    ]
    hands = [sum(map(task.block.hand_count, task.variants)) for task, _ in work]
    draft = folder / "draft"
    puzzles = solutions = 0
    with run_in_pool(_write_shard, work, workers) as shards:
        # SQLAlchemy and Alembic load while the workers are already busy.
        from s24db.store.writer import open_draft

        with (
            progress_bar(sum(hands), "Solving", progress) as advance,
            open_draft(draft, path if plan.exists else None) as writer,
        ):
            for (name, hand_size), targets in plan.solve.items():
                stale = targets & plan.before.get((name, hand_size), NOTHING)
                writer.remove(VARIANTS[name], hand_size, stale)
            for shard, count in zip(shards, hands, strict=True):
                new_puzzles, new_solutions = writer.merge(shard)
                puzzles, solutions = puzzles + new_puzzles, solutions + new_solutions
                shard.unlink()
                advance(count)
            writer.finish(plan.after)
    publish(draft, path)
    return puzzles, solutions
