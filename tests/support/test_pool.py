import multiprocessing
import os

import pytest

import s24db
from s24db.support.pool import run_in_pool


def test_large_tasks_and_results_keep_their_order():
    tasks = [bytes([number]) * 1_000_000 for number in range(9)]
    with run_in_pool(bytes, tasks, 2) as results:
        assert list(results) == tasks


def test_workers_end_while_they_write_results_that_nobody_reads():
    before = multiprocessing.active_children()
    with run_in_pool(bytes, [5_000_000] * 9, 2) as results:
        assert len(next(results)) == 5_000_000
    assert multiprocessing.active_children() == before


def test_an_error_comes_in_its_turn():
    with run_in_pool(int, ["1", "x"], 2) as results:
        assert next(results) == 1
        with pytest.raises(ValueError, match="'x'"):
            next(results)


def test_a_dead_worker_is_an_error():
    with pytest.raises(s24db.BuildError, match="died"), run_in_pool(os._exit, [3], 2) as results:
        next(results)
