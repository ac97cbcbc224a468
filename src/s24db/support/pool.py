"""A process pool that does not hang on a dead worker and does not outlive its parent."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing.context import BaseContext
from typing import TypeVar

from s24db.support.errors import BuildError, InputError
from s24db.support.phrases import argument, is_command_line
from s24db.support.signals import STOP_SIGNALS, stop_signals_held

Work = TypeVar("Work")
Result = TypeVar("Result")

MAX_WORKERS = 61  # The most that Windows allows.
DEFAULT_WORKERS = 8  # One process merges all shards, so more only cost memory.
TASKS_AHEAD = 64  # Bounds the finished work that waits on disk.
HEAP_KEPT = 30 << 20
WORKER_NICENESS = 5
SIGNAL_WAIT_SECONDS = 0.05  # The longest that Ctrl-C is held while a result is awaited.
_GUARD = 'a script must make this call under `if __name__ == "__main__":`'


def worker_count(workers: int | None) -> int:
    """The given number if it is valid, else one for each usable core."""
    if workers is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return min(len(usable) or os.cpu_count() or 1, DEFAULT_WORKERS)
    if type(workers) is not int or not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"the number of workers must be 1 to {MAX_WORKERS}, not {workers!r}")
    return workers


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that are never used.
    if hasattr(os, "nice"):  # The parent merges alone, so it should never wait for a core.
        os.nice(WORKER_NICENESS)
    gc.freeze()  # Or each collection would walk, and so copy, all that the fork shares.
    # Freeing one large block makes glibc keep its heap, and not map each big array afresh.
    bytes(HEAP_KEPT)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def check_main_guard() -> None:
    """Stop a worker that, importing a script without a guard, would start a job of its own."""
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        raise BuildError(f"a new process imported the script and started the job again; {_GUARD}")


def _context() -> BaseContext:
    """The caller's start method, but for a fork server, which would keep our signal mask."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    method = chosen or multiprocessing.get_all_start_methods()[0]
    return multiprocessing.get_context("spawn" if method == "forkserver" else method)


def needs_main_guard() -> bool:
    """Whether a new worker would import the user's script."""
    return not is_command_line() and _context().get_start_method() != "fork"


def _result_of(future: Future[Result]) -> Result:
    while True:
        with stop_signals_held():
            if wait([future], SIGNAL_WAIT_SECONDS).done:
                return future.result()


@contextmanager
def run_in_pool(
    function: Callable[[Work], Result], tasks: Iterable[Work], workers: int
) -> Iterator[Iterator[Result]]:
    """Start the tasks at once, and give their results in order. Results must be small."""
    check_main_guard()
    if multiprocessing.current_process().daemon:  # Such a process may have no children.
        yield map(function, tasks)
        return
    waiting, context = iter(tasks), _context()
    first = list(islice(waiting, TASKS_AHEAD))
    executor = ProcessPoolExecutor(max(min(workers, len(first)), 1), context, _start_worker)
    running: deque[Future[Result]] = deque()
    greeting: Future[int] | None = None

    def any_worker_started() -> bool:
        with stop_signals_held():
            return greeting is not None and greeting.done() and not greeting.exception()

    def submit(some: Iterable[Work]) -> None:
        for task in some:
            with stop_signals_held():
                running.append(executor.submit(function, task))

    def results() -> Iterator[Result]:
        while running:
            yield _result_of(running.popleft())
            submit(islice(waiting, 1))

    try:
        with stop_signals_held():
            greeting = executor.submit(os.getpid)
        submit(first)
        yield results()
    except BrokenProcessPool as error:
        advice = f"if memory ran out, try again with fewer {argument('workers')}"
        if context.get_start_method() != "fork" and not any_worker_started():
            advice = _GUARD
        raise BuildError(f"a worker process died, so nothing was changed; {advice}") from error
    finally:
        with stop_signals_held():
            if not any_worker_started():  # They may be stuck in the script, deaf to signals.
                for worker in list(executor._processes.values()):
                    worker.kill()
            executor.shutdown(cancel_futures=True)
