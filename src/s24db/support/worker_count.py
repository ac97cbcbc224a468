"""How many processes share a job."""

import os

from s24db.support.errors import InputError, shown

MAX_WORKERS = 61  # The most that Windows allows.
DEFAULT_WORKERS = 8  # One process handles all results, so more only cost memory.


def worker_count(workers: int | None) -> int:
    """The given number if it is valid, else one for each usable core."""
    if workers is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return min(len(usable) or os.cpu_count() or 1, DEFAULT_WORKERS)
    if type(workers) is not int or not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"the number of workers must be 1 to {MAX_WORKERS}, not {shown(workers)}")
    return workers
