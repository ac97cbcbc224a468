"""What runs in a process of the pool: it takes tasks from a pipe, and sends each outcome back."""

import gc
import multiprocessing
import os
import pickle
import signal
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from threading import Thread
from traceback import format_exc
from typing import Any, NamedTuple

from s24db.support.signals import STOP_SIGNALS

HEAP_KEPT = 30 << 20
NICENESS = 5


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


def serve(pipe: Connection) -> None:
    """Runs until the parent kills this process, or dies itself."""
    _prepare()
    tasks: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_receive, args=(pipe, tasks), daemon=True).start()
    while True:
        pickled = tasks.get()
        try:
            function, task = pickle.loads(pickled)
            outcome = Outcome(function(task))
        except Exception as error:
            error.add_note(f"In a worker process:\n{format_exc()}")
            outcome = Outcome(error=error)
        try:
            pipe.send(outcome)
        except OSError:  # The parent has gone.
            return


def _receive(pipe: Connection, tasks: SimpleQueue[bytes]) -> None:
    """Tasks are taken in at once, so that the parent never waits for a worker that waits for it."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    try:
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            tasks.put(pipe.recv_bytes())
    finally:
        os._exit(1)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that are never used.
    if hasattr(os, "nice"):  # The parent handles all results, so it should never wait for a core.
        os.nice(NICENESS)
    gc.freeze()  # Or each collection would walk, and so copy, all that the fork shares.
    # Freeing one large block makes glibc keep its heap, and not map each big array afresh.
    bytes(HEAP_KEPT)
