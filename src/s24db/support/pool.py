"""A process pool that can be ended at any moment, and that does not hang on a dead worker.

Each worker has a pipe of its own. The pools of the standard library share one, and wait for ever
if a worker is killed while it writes a result there.
"""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

from s24db.support.caller import is_command_line
from s24db.support.errors import BuildError
from s24db.support.phrases import argument
from s24db.support.signals import stop_signals_held
from s24db.support.worker import Outcome, serve

Work = TypeVar("Work")
Result = TypeVar("Result")

TASKS_AHEAD = 64  # Bounds the finished work that waits for its turn.
TASKS_A_WORKER = 2  # One waits behind the one that runs, in case the parent is busy when that ends.
_GUARD = 'a script must make this call under `if __name__ == "__main__":`'


def check_main_guard() -> None:
    """Stop a worker that, importing a script without a guard, would start a job of its own."""
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        raise BuildError(f"a new process imported the script and started the job again; {_GUARD}")


def _start_method() -> str:
    """The caller's, but for a fork server, which would keep our signal mask."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    method = chosen or multiprocessing.get_all_start_methods()[0]
    return "spawn" if method == "forkserver" else method


def needs_main_guard() -> bool:
    """Whether a new worker would import a script of the user's. Our own script has its guard."""
    return not is_command_line() and _start_method() != "fork"


@dataclass
class _Task:
    function: Callable[[Any], Any]
    work: Any
    outcome: Outcome | None = None


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection
    tasks: deque[_Task]  # Those that it has been sent and has not answered, in order.


class Pool:
    """Starts its processes as they are needed. `close` ends them, whatever they are doing."""

    def __init__(self, size: int) -> None:
        check_main_guard()
        if os.name == "posix" and _start_method() == "spawn":
            # Started along with the first worker, this helper would undo that one's signal mask.
            resource_tracker.ensure_running()
        self._size = size
        self._workers: list[_Worker] = []
        self._unsent: deque[_Task] = deque()

    def submit(self, function: Callable[[Work], Result], work: Work) -> Callable[[], Result]:
        """Start a task, and give the function that waits for its result."""
        if multiprocessing.current_process().daemon:  # Such a process may have no children.
            return partial(function, work)
        self._unsent.append(task := _Task(function, work))
        self._send_tasks()
        return partial(self._result_of, task)

    def close(self) -> None:
        with stop_signals_held():
            self._end_workers()

    def _end_workers(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.process.join()
            worker.process.close()
            worker.pipe.close()
        self._workers.clear()

    def _result_of(self, task: _Task) -> Any:
        self._receive_outcomes(timeout=0)  # Workers get more to do, even if this task is done.
        while task.outcome is None:
            self._receive_outcomes(timeout=None)
        if task.outcome.error:
            raise task.outcome.error
        return task.outcome.result

    def _receive_outcomes(self, timeout: float | None) -> None:
        ready = wait([each.pipe for each in self._workers], timeout)
        for worker in self._workers:
            if worker.pipe in ready:
                with _death_explained(worker):
                    outcome = worker.pipe.recv()
                worker.tasks.popleft().outcome = outcome
        self._send_tasks()

    def _send_tasks(self) -> None:
        while self._unsent:
            if len(self._workers) < self._size and all(each.tasks for each in self._workers):
                with stop_signals_held():
                    self._start_worker()
            worker = min(self._workers, key=lambda each: len(each.tasks))
            if len(worker.tasks) == TASKS_A_WORKER:
                return
            worker.tasks.append(task := self._unsent.popleft())
            with _death_explained(worker):
                worker.pipe.send((task.function, task.work))

    def _start_worker(self) -> None:
        context: Any = multiprocessing.get_context(_start_method())
        ours, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs,), daemon=True)
        process.start()
        self._workers.append(_Worker(process, ours, deque()))
        theirs.close()


@contextmanager
def _death_explained(worker: _Worker) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        worker.process.join(timeout=1)
        advice = f"if memory ran out, try again with fewer {argument('workers')}"
        if needs_main_guard() and worker.process.exitcode == 1:  # It failed by itself.
            advice = _GUARD
        raise BuildError(f"a worker process died, so nothing was changed; {advice}") from error


@contextmanager
def run_in_pool(
    function: Callable[[Work], Result], tasks: Iterable[Work], workers: int
) -> Iterator[Iterator[Result]]:
    """Start the tasks at once, and give their results in order."""
    with closing(Pool(workers)) as pool:
        submitted = (pool.submit(function, task) for task in tasks)
        running = deque(islice(submitted, TASKS_AHEAD))

        def results() -> Iterator[Result]:
            while running:
                yield running.popleft()()
                running.extend(islice(submitted, 1))

        yield results()
