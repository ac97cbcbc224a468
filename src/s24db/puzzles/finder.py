"""The one path from questions to puzzles: the file for what it has, and a search for the rest.

It works on a lot of questions at a time, which is far quicker than one by one.
"""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, Self, TypeVar

from s24db.game.puzzle import Puzzle, limited, puzzle_from
from s24db.game.questions import Depth, Question
from s24db.puzzles.stored import are_stored, stored_puzzles
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.support.caller import is_command_line
from s24db.support.errors import InputError
from s24db.support.lots import by_group
from s24db.support.worker_count import worker_count

if TYPE_CHECKING:
    from s24db.puzzles.searches import Search, Task
    from s24db.support.pool import Pool

Other = TypeVar("Other")

# In the units of `searches`.
WORK_BEFORE_A_POOL = 60_000  # A job that takes less is over before workers would have helped.
WORK_A_TASK = 10_000
LEAST_WORK_TO_SHARE = 2000


class Finder:
    """Use it in a `with` block, which ends any workers that it has started.

    Without `has_main_guard`, it starts workers only where a script needs no such guard for them.
    """

    def __init__(
        self,
        file: DatabaseFile,
        depth: Depth,
        workers: int | None = 1,
        has_main_guard: bool = False,
    ) -> None:
        self.file, self.depth = file, depth
        self._workers, self._has_main_guard = worker_count(workers), has_main_guard
        self._pool: Pool | None = None
        self._work_so_far = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.close()

    def puzzle(self, question: Question) -> Puzzle:
        found = next(self._start_alike([question]))
        if isinstance(found, InputError):
            raise found
        return found

    def with_nearest(self, puzzle: Puzzle, question: Question) -> Puzzle:
        if puzzle.solvable:
            return puzzle
        from s24db.solving.one_solution import nearest_target

        if (target := nearest_target(question)) is None:
            return puzzle
        other = question._replace(target=target)
        try:
            return replace(puzzle, nearest=self.puzzle(other))
        except InputError:  # Too many trees to list.
            return replace(puzzle, nearest=Finder(NO_FILE, Depth(one=True)).puzzle(other))

    def start(self, lot: Sequence[Question | Other]) -> Iterator[Puzzle | InputError | Other]:
        """Each question's puzzle in order, or why it has none. Any other item just passes through.

        Workers begin at once. Anything else is read or solved only when its puzzle is asked for.
        """
        kinds = [
            (each.variant.name, len(each.hand)) if type(each) is Question else None for each in lot
        ]

        def start_group(kind: object, items: list[Any]) -> Iterable[Any]:
            return self._start_alike(items) if kind else items

        return by_group(lot, kinds, start_group)

    def _start_alike(self, questions: list[Question]) -> Iterator[Puzzle | InputError]:
        """For questions of one variant and size: the file for what it has, and else a search."""
        reader, depth = self.file.reader, self._depth_for(questions[0])

        def start_group(is_stored: bool, some: list[Question]) -> Iterator[Puzzle | InputError]:
            if reader and is_stored:
                return stored_puzzles(reader, some, depth)
            return self._start_searches(some, depth)

        return by_group(questions, are_stored(reader, questions, depth), start_group)

    def _depth_for(self, question: Question) -> Depth:
        """Extras have only a search for one solution, and one solution has no level of sameness."""
        if self.depth.one or question.variant.extras:
            return Depth(one=True, limit=self.depth.limit)
        return self.depth

    def _start_searches(
        self, questions: list[Question], depth: Depth
    ) -> Iterator[Puzzle | InputError]:
        from s24db.puzzles.searches import Task, searches_for  # A stored puzzle needs no search.

        searches = searches_for(questions, depth)
        work = sum(each.work_each for each in searches)
        self._work_so_far += work
        pool = self._pool_for(work) if len(questions) > 1 else None

        def start_group(search: "Search", some: list[Question]) -> Iterator[Puzzle | InputError]:
            task = Task(search.run, [each[:2] for each in some], some[0].variant, depth)
            outcomes = _in_pool(pool, task, search.work_each) if pool else task.search(task)
            return map(_solved_puzzle, some, outcomes, repeat(depth))

        return by_group(questions, searches, start_group)

    def _pool_for(self, work: int) -> "Pool | None":
        is_worth_it = self._work_so_far >= WORK_BEFORE_A_POOL and work >= LEAST_WORK_TO_SHARE
        if self._workers == 1 or not is_worth_it:
            return None
        if self._pool is None:
            from s24db.support.pool import Pool, needs_main_guard

            # A fork copies the locks that the caller's other threads hold, but not those threads.
            is_alone = is_command_line() or threading.active_count() == 1
            may_start = self._has_main_guard or (is_alone and not needs_main_guard())
            if may_start:
                self._pool = Pool(self._workers)
        return self._pool


def _in_pool(pool: "Pool", task: "Task", work_each: int) -> Iterable[Any]:
    from s24db.puzzles.searches import run_task

    size = max(WORK_A_TASK // work_each, 1)
    results = deque(
        pool.submit(run_task, task._replace(puzzles=task.puzzles[start : start + size]))
        for start in range(0, len(task.puzzles), size)
    )
    # Each result is let go once it has been read, as six cards can have thousands of solutions.
    return chain.from_iterable(results.popleft()() for _ in range(len(results)))


def _solved_puzzle(question: Question, outcome: Any, depth: Depth) -> Puzzle | InputError:
    if isinstance(outcome, InputError):
        return outcome
    puzzle = puzzle_from(question, "solver", outcome, depth.dedupe)
    return limited(puzzle, 0) if depth.limit == 0 else puzzle
