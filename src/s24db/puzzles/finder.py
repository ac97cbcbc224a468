"""The one path from questions to puzzles: the file for what it has, and a search for the rest.

It works on a lot of questions at a time, which is far quicker than one by one.
"""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import chain, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from s24db.game.puzzle import Puzzle, puzzle_from
from s24db.game.questions import Depth, Question, Survey
from s24db.game.targets import Targets
from s24db.puzzles.stored import stored_puzzles, stored_targets_made
from s24db.store.coverage import NOTHING, Section, covered
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.support.caller import is_command_line
from s24db.support.errors import InputError
from s24db.support.lots import by_group, one_ahead
from s24db.support.worker_count import worker_count

if TYPE_CHECKING:
    from s24db.puzzles.searches import Search, Task
    from s24db.support.pool import Pool

# In the units of `searches`.
WORK_BEFORE_A_POOL = 60_000  # A job that takes less is over before workers would have helped.
WORK_A_TASK = 10_000
LEAST_WORK_TO_SHARE = 2000
MOST_PUZZLES_BEGUN = 20_000  # They wait in memory until they are asked for.


@dataclass
class TargetsMade:
    """The answer to a survey: a puzzle for each target that is made, found when it is needed."""

    survey: Survey
    puzzles: Iterable[Puzzle]

    def __iter__(self) -> Iterator[Puzzle]:
        yield from self.puzzles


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

    def answer(self, asked: Question | Survey) -> Any:
        found = next(self._start_alike([asked]))
        if isinstance(found, InputError):
            raise found
        return found

    def with_nearest(self, puzzle: Puzzle, question: Question) -> Puzzle:
        if puzzle.solvable:
            return puzzle
        from s24db.solving.one_solution import nearest_target

        if (target := nearest_target(question)) is not None:
            other = question._replace(target=target)
            try:
                puzzle.nearest = self.answer(other)
            except InputError:  # Too many trees to list.
                puzzle.nearest = Finder(NO_FILE, Depth(one=True)).answer(other)
        return puzzle

    def start(self, lot: Sequence[object]) -> Iterator[Any]:
        """In order, a `Puzzle` for each question and the `TargetsMade` for each survey.

        An InputError says why one has no answer, and any other item just passes through. Workers
        begin at once. Anything else is read or solved only when it is asked for.
        """
        kinds = [
            (each.variant.name, len(each.hand), type(each) is Survey and each.targets)
            if isinstance(each, (Question, Survey))
            else None
            for each in lot
        ]
        return by_group(lot, kinds, lambda kind, some: self._start_alike(some) if kind else some)

    def _start_alike(self, asked: list[Any]) -> Iterator[Any]:
        """For one variant and size: the file for what it has, and a search for the rest."""
        (hand, wanted, variant), reader, depth = asked[0], self.file.reader, self.depth
        if depth.one or variant.extras:  # Extras have no other search.
            depth = Depth(one=True, limit=depth.limit)
        built = covered(self.file.coverage, Section(variant.name, len(hand), depth.one))
        if reader is None or not built or depth.dedupe != "distinct":
            return self._start_solving(asked, depth)
        if isinstance(wanted, Targets):
            stored = [wanted & built if reader.key_of(each.hand) else NOTHING for each in asked]
            return by_group(asked, stored, lambda read, some: self._surveys(some, read, depth))

        def start_group(is_stored: bool, some: list[Question]) -> Iterator[Any]:
            if is_stored:
                return stored_puzzles(reader, some, depth)
            return self._start_solving(some, depth)

        are_stored = [each.target in built and bool(reader.key_of(each.hand)) for each in asked]
        return by_group(asked, are_stored, start_group)

    def _surveys(self, surveys: list[Survey], stored: Targets, depth: Depth) -> Iterator[Any]:
        """The targets that are `stored` are read, and only the others are solved."""
        reader, lacking = self.file.reader, surveys[0].targets - stored

        def with_stored(survey: Survey, solved: Any) -> TargetsMade | InputError:
            assert reader
            if isinstance(solved, InputError):
                return solved
            read = stored_targets_made(reader, survey._replace(targets=stored), depth)
            return TargetsMade(survey, merge(read, solved, key=attrgetter("target")))

        rest = [each._replace(targets=lacking) for each in surveys]
        return map(
            with_stored, surveys, self._start_solving(rest, depth) if lacking else repeat(())
        )

    def _start_solving(self, asked: list[Any], depth: Depth) -> Iterator[Any]:
        # A stored puzzle needs no search.
        from s24db.puzzles.searches import Task, puzzles_in, searches_for

        searches = searches_for(asked, depth)
        work = sum(each.work_each for each in searches)
        self._work_so_far += work
        pool = self._pool_for(work) if len(asked) > 1 else None

        def start_group(search: "Search", some: list[Any]) -> Iterator[Any]:
            task = Task(search.run, [each[:2] for each in some], some[0].variant, depth)
            outcomes = _in_pool(pool, task, search.work_each) if pool else task.search(task)
            return map(_solved, some, outcomes, repeat(depth))

        size = max(MOST_PUZZLES_BEGUN // puzzles_in(asked[0]), self._workers)
        pieces = (
            by_group(asked[at : at + size], searches[at : at + size], start_group)
            for at in range(0, len(asked), size)
        )
        return chain.from_iterable(one_ahead(chain([next(pieces)], pieces)))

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
        pool.submit(run_task, task._replace(asked=task.asked[start : start + size]))
        for start in range(0, len(task.asked), size)
    )
    # Each result is let go once it has been read, as six cards can have thousands of solutions.
    return chain.from_iterable(results.popleft()() for _ in range(len(results)))


def _solved(asked: Question | Survey, outcome: Any, depth: Depth) -> Any:
    if isinstance(outcome, InputError):
        return outcome
    if isinstance(asked, Question):
        return puzzle_from(asked, "solver", outcome, depth)
    hand, _, variant = asked
    made = (puzzle_from((hand, each, variant), "solver", facts, depth) for each, facts in outcome)
    return TargetsMade(asked, made)
