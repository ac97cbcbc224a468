"""Solves the draws of a deal, with as little work as its filters allow."""

from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import NamedTuple

from s24db.game.puzzle import Puzzle
from s24db.game.questions import Depth, Game, Question
from s24db.puzzles.filters import Filter
from s24db.puzzles.finder import Finder
from s24db.puzzles.first_matches import Tried, sifted
from s24db.puzzles.searches import WORK_ON_ARRAYS, kernel_serves, work_for_one
from s24db.solving.one_solution import one_solution
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.support.errors import InputError
from s24db.support.lots import in_lots, one_ahead

WORK_TO_LOOK_UP = 5
MOST_SCREENED_IN_A_LOT, SCREENED_BEFORE_THE_KERNEL = 16, 1500
FEW_PUZZLES = 30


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
        _, variant, size, _, _ = self.game
        work = WORK_ON_ARRAYS[size] if kernel_serves(variant, size) else work_for_one(variant, size)
        return min(work, WORK_TO_LOOK_UP) if self.is_stored else work

    def tried(
        self, drawn: Iterator[Question | Tried], n: int, is_training_set: bool
    ) -> Generator[Tried, None, None]:
        """In the order drawn, however many processes solve them. Closing it ends those."""
        one, work = self.game.one, self.work_a_draw
        # A training set takes all its solutions from one search, whichever hands the file has.
        file = NO_FILE if is_training_set and not self.is_stored else self.file
        miss = Tried(work)
        with Finder(file, Depth(one), self.workers, has_main_guard=is_training_set) as finder:
            screened = (self._screened(each, work) for each in islice(drawn, self._to_screen(n)))
            lots = chain(in_lots(screened, 1, MOST_SCREENED_IN_A_LOT), in_lots(drawn, first=n))
            started = one_ahead(map(finder.start, lots))
            for found in chain.from_iterable(started):
                if isinstance(found, Puzzle):
                    is_a_miss = found.solvable != self.wanted.solvable
                    yield miss if is_a_miss else sifted(found, self.wanted, work)
                elif isinstance(found, InputError):
                    raise found
                else:
                    yield found

    def _to_screen(self, n: int) -> int | None:
        """How many of the first draws are screened by one solution; None is all of them."""
        _, variant, size, _, one = self.game
        if one or self.is_stored or not (self.wanted.skill or self.wanted.max_skill):
            return 0
        if not kernel_serves(variant, size):
            return None
        # A few puzzles of some skill are mostly found before the kernel would have been loaded.
        return SCREENED_BEFORE_THE_KERNEL if n < FEW_PUZZLES and not self.wanted.grades else 0

    def _screened(self, draw: Question | Tried, work: int) -> Question | Tried:
        """One solution is enough to rule most draws out, and far quicker to find than all."""
        if isinstance(draw, Tried):
            return draw
        solution = one_solution(draw)
        failed = self.wanted.surely_failed(draw, solution) if solution else []
        return draw if solution and not failed else Tried(work, None, failed)
