"""Solves the draws of a deal, with as little work as its filters allow."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from s24db.game.puzzle import Puzzle
from s24db.game.questions import Depth, Game, Question
from s24db.puzzles.filters import Filter
from s24db.puzzles.finder import Finder
from s24db.puzzles.first_matches import Tried, sifted
from s24db.puzzles.searches import WORK_ON_ARRAYS, kernel_serves, sieve_serves, work_for_one
from s24db.solving.one_solution import one_solution
from s24db.store.database_file import DatabaseFile
from s24db.support.errors import InputError
from s24db.support.lots import as_they_come, in_lots, one_ahead

WORK_TO_LOOK_UP = 5
NEEDS_MAIN_GUARD_FROM = 1000  # The manual asks for that guard from so many with one solution.


class DrawSolver(NamedTuple):
    file: DatabaseFile
    game: Game
    wanted: Filter
    workers: int | None

    @property
    def is_stored(self) -> bool:
        return not self.file.lacking(self.game)

    @property
    def work_a_draw(self) -> int:
        """It depends on the game alone, so that no number of workers changes where a deal ends."""
        _, variant, size, _, one = self.game
        is_on_arrays = sieve_serves(variant, size) if one else kernel_serves(variant, size, Depth())
        work = WORK_ON_ARRAYS[size] if is_on_arrays else work_for_one(variant, size)
        return min(work, WORK_TO_LOOK_UP) if self.is_stored else work

    def tried(self, drawn: Iterator[Question | Tried], n: int) -> Generator[Tried, None, None]:
        """In the order drawn, however many processes solve them. Closing it ends those."""
        _, variant, size, _, one = self.game
        has_guard, work = one and n >= NEEDS_MAIN_GUARD_FROM, self.work_a_draw
        unsolvable = Tried(work)
        with Finder(self.file, Depth(one), self.workers, has_guard) as finder:
            if one or self.is_stored or kernel_serves(variant, size, Depth()):
                started = one_ahead(map(finder.start, in_lots(drawn, first=n)))
            else:
                likely = (self._unless_surely_out(each, work) for each in drawn)
                started = map(finder.start, as_they_come(likely, first=n))
            for lot in started:
                for found in lot:
                    if isinstance(found, Puzzle):
                        yield sifted(found, self.wanted, work) if found.solvable else unsolvable
                    elif isinstance(found, InputError):
                        raise found
                    else:
                        yield found

    def _unless_surely_out(self, draw: Question | Tried, work: int) -> Question | Tried:
        """Where finding all solutions is slow, one is enough to rule most draws out."""
        if isinstance(draw, Tried):
            return draw
        solution = one_solution(draw)
        failed = self.wanted.surely_failed(draw, solution) if solution else []
        return draw if solution and not failed else Tried(work, None, failed)
