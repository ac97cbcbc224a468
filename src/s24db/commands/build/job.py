"""Runs a build: plan, solve in the pool, merge into a draft, publish."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from s24db.commands.build.estimate import check_size
from s24db.commands.build.plan import Order, Plan, make_plan
from s24db.commands.build.tasks import BuildTask, make_tasks
from s24db.store.diagnosis import columns_in_the_way, explained
from s24db.store.draft import open_draft
from s24db.store.publishing import clear_leftovers, reserved, workspace
from s24db.support.errors import DatabaseError
from s24db.support.pool import check_main_guard, run_in_pool
from s24db.support.progress import print_aside, progress_bar
from s24db.support.worker_count import worker_count


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildReport:
    """What a build did. `puzzles` and `solutions` count the rows that it wrote."""

    path: Path
    changed: bool
    puzzles: int
    solutions: int
    seconds: float
    size_bytes: int


def run_build(
    order: Order, workers: int | None, yes: bool | Callable[[str], bool], progress: bool
) -> BuildReport:
    started = time.perf_counter()
    path, workers = order.path, worker_count(workers)
    puzzles = solutions = 0
    with explained(path, "write"):
        plan = make_plan(order)
        if plan.changes_file:
            if plan.exists and not os.access(path, os.W_OK):
                raise DatabaseError(f"{path} is read-only; change that, or give another path")
            if plan.exists and (obstacle := columns_in_the_way(path)):
                raise DatabaseError(f"cannot write {path}: {obstacle}")
            check_main_guard()
            with workspace(
                path, lambda: print_aside("Waiting for another build...", progress)
            ) as folder:
                plan = make_plan(order)  # Another build may have done the work.
                if plan.changes_file:
                    check_size(path, plan, yes if callable(yes) else lambda _: bool(yes))
                    draft = folder / "draft"
                    with reserved(path, is_new=not plan.exists) as publish:
                        puzzles, solutions = _fill(draft, plan, path, workers, progress)
                        publish(draft)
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


def _write_shard(work: tuple[BuildTask, Path]) -> tuple[Path, int]:
    from s24db.commands.build.shards import write_shard  # Only workers need NumPy.

    task, shard = work
    write_shard(task, shard)
    return shard, sum(map(task.block.hand_count, task.variants))


def _fill(draft: Path, plan: Plan, path: Path, workers: int, progress: bool) -> tuple[int, int]:
    if plan.outdated:
        print_aside("Upgrading the file to this release's format.", progress)
    if plan.rescoring:
        print_aside(
            "Another difficulty model scored this file, so all of it is scored again.", progress
        )
    work = (
        (task, draft.with_name(f"{number}.shard")) for number, task in enumerate(make_tasks(plan))
    )
    hands = sum(game.hand_count for game in plan.games)
    puzzles = solutions = 0
    with (
        run_in_pool(_write_shard, work, workers) as shards,
        progress_bar(hands, "Solving", progress) as advance,
        open_draft(draft, path if plan.exists else None, plan.repairing) as writer,
    ):
        for section, targets in plan.solve.items():
            writer.remove(section, targets)
        for shard, its_hands in shards:
            new_puzzles, new_solutions = writer.merge(shard)
            # With one solution each, puzzles need no rows of solutions.
            puzzles, solutions = puzzles + new_puzzles, solutions + (new_solutions or new_puzzles)
            shard.unlink()
            advance(its_hands)
        writer.finish(plan.after, plan.deck)
    return puzzles, solutions
