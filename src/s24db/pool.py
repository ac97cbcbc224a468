"""A process pool that does not hang on a dead worker and does not outlive its parent."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from s24db.errors import BuildError, InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 61  # The most that Windows allows.
DEFAULT_WORKERS = 8  # One process merges all shards, so more only cost memory.
TASKS_AHEAD = 64  # Bounds the finished work that waits on disk.
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def worker_count(workers: int | None) -> int:
    """The given number if it is valid, else one for each usable core."""
    if workers is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return min(len(usable) or os.cpu_count() or 1, DEFAULT_WORKERS)
    if type(workers) is not int or not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"the number of workers must be 1 to {MAX_WORKERS}, not {workers!r}")
    return workers


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """Workers inherit the mask, so none is interrupted before it has set its own handlers."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that are never used.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


@contextmanager
def run_in_pool(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Iterator[Result]]:
    """Start the tasks at once, and give their results in order. Results must be small."""
    waiting = iter(tasks)
    first = list(islice(waiting, TASKS_AHEAD))
    executor = ProcessPoolExecutor(max(min(workers, len(first)), 1), initializer=_start_worker)
    running: deque[Future[Result]] = deque()

    def submit(some: Sequence[Task]) -> None:
        with _stop_signals_held():
            running.extend(executor.submit(function, task) for task in some)

    def results() -> Iterator[Result]:
        while running:
            yield running.popleft().result()
            submit(list(islice(waiting, 1)))

    try:
        submit(first)
        yield results()
    except BrokenProcessPool as error:
        raise BuildError(
            "a worker process died, so nothing was changed; "
            "if memory ran out, try again with fewer --workers"
        ) from error
    finally:
        with _stop_signals_held():
            executor.shutdown(cancel_futures=True)
