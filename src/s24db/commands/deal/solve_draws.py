"""Solves the draws of a deal, with as little work as its filters allow."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, tee
from typing import NamedTuple

from s24db.commands.deal.draws import Drawn, Miss
from s24db.game.puzzle import puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.puzzles.filters import Filter
from s24db.puzzles.finder import Finder
from s24db.puzzles.first_matches import WORK_TO_LOOK_UP, Tried, sifted, work_to_solve
from s24db.solving.one_solution import one_solution
from s24db.solving.sieve import rules_out_each
from s24db.store.database_file import DatabaseFile

LEAST_FOR_A_POOL = 1000
DRAWS_PER_TASK = {2: 500, 3: 1000, 4: 1000, 5: 40, 6: 8}


class Trier(NamedTuple):
    file: DatabaseFile
    game: Game
    wanted: Filter
    workers: int | None

    @property
    def is_stored(self) -> bool:
        return not self.file.lacking(self.game)

    @contextmanager
    def tried(self, drawn: Iterator[Drawn | Miss], n: int) -> Iterator[Iterable[Tried]]:
        """In the order drawn, however many processes solve them."""
        _, variant, hand_size, _, one = self.game
        if not one or self.is_stored or n < LEAST_FOR_A_POOL or self.workers == 1:
            yield self._tried_here(drawn)
            return
        from s24db.support.pool import run_in_pool, worker_count

        at_once = max(DRAWS_PER_TASK[hand_size] // (20 if variant.extras else 1), 1)
        sent, kept = tee(iter(lambda: list(islice(drawn, at_once)), []))
        tasks = ((variant, [each for each in some if not isinstance(each, Miss)]) for some in sent)
        with run_in_pool(_solve_some, tasks, worker_count(self.workers)) as results:
            yield self._with_solutions(chain.from_iterable(kept), chain.from_iterable(results))

    def _tried_here(self, drawn: Iterator[Drawn | Miss]) -> Iterator[Tried]:
        lookup, is_stored = Finder(self.file, Depth(self.game.one)), self.is_stored
        work = WORK_TO_LOOK_UP if is_stored else work_to_solve(self.game)
        for each in drawn:
            if isinstance(each, Miss):
                yield Tried(each.work)
                continue
            question = Question(*each, self.game.variant)
            # Finding all solutions is slow, and one solution is enough to rule most draws out.
            if not (is_stored or self.game.one):
                tree = one_solution(question)
                failed = self.wanted.surely_failed(question, tree) if tree else []
                if failed or not tree:
                    yield Tried(work, None, failed)
                    continue
            yield sifted(lookup.puzzle(question), self.wanted, work)

    def _with_solutions(
        self, drawn: Iterator[Drawn | Miss], solutions: Iterator[str | None]
    ) -> Iterator[Tried]:
        work = work_to_solve(self.game)
        for each in drawn:
            if isinstance(each, Miss):
                yield Tried(each.work)
            elif text := next(solutions):
                puzzle = puzzle_from(Question(*each, self.game.variant), "solver", [text])
                yield sifted(puzzle, self.wanted, work)
            else:
                yield Tried(work)


def _solve_some(task: tuple[Variant, list[Drawn]]) -> list[str | None]:
    variant, drawn = task
    ruled_out = (
        rules_out_each(drawn)
        if drawn and variant.uses_every_card and not variant.extras
        else [False] * len(drawn)
    )
    trees = (
        None if out else one_solution(Question(*each, variant))
        for each, out in zip(drawn, ruled_out, strict=True)
    )
    return [write(tree) if tree else None for tree in trees]
