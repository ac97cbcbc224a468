"""Deals puzzles: at random from a deck, or from a teacher's own file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, tee
from random import Random
from typing import NamedTuple

from s24db.errors import InputError
from s24db.files.columns import ColumnsLike
from s24db.files.results import FileResults
from s24db.files.rows import Row, read_rows
from s24db.game.cards import WholeHand, hand_text, is_whole, large_cards
from s24db.game.puzzle import Puzzle, puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.notes import no_effect, note
from s24db.progress import SHORT_JOB_SECONDS, counted_along, progress_bar
from s24db.queries.drawing import drawn_puzzles
from s24db.queries.filters import Filter
from s24db.queries.lookup import Lookup
from s24db.queries.possible import check_possible
from s24db.request import Request
from s24db.solving.one_solution import one_solution
from s24db.solving.sieve import rules_out_each
from s24db.store.location import PathLike

Drawn = tuple[WholeHand, int]
LEAST_FOR_A_POOL = 1000
DRAWS_PER_TASK = {2: 500, 3: 1000, 4: 1000, 5: 40, 6: 8}
MOST_COUNTED_FROM_A_FILE = 50_000


def pick(
    puzzles: Iterable[Puzzle], wanted: Filter, n: int | None, progress: bool = False
) -> list[Puzzle]:
    """The first `n` that pass, or all. Too few is an error that names the option to loosen."""
    picked: list[Puzzle] = []
    kept_out_only_by: Counter[str] = Counter()
    with progress_bar(n, "Dealing", progress, "puzzles", SHORT_JOB_SECONDS) as advance:
        for puzzle in puzzles:
            advance(0)  # The bar shows even while nothing matches.
            if not puzzle.solvable:
                continue
            if not (failed := wanted.failed_for_a_player(puzzle)):
                picked.append(puzzle)
                advance(1)
                if len(picked) == n:
                    return picked
            elif len(failed) == 1:
                kept_out_only_by[failed[0]] += 1
    if n is not None or not picked:
        raise _too_few(len(picked), n, kept_out_only_by)
    return picked


class Dealer(NamedTuple):
    """How to deal, apart from how many."""

    request: Request
    game: Game
    wanted: Filter
    workers: int | None
    progress: bool

    @property
    def _is_stored(self) -> bool:
        return not self.request.file.lacking(self.game)

    def draw(self, n: int, seed: int | None) -> list[Puzzle]:
        """The first `n` matching puzzles of the shuffled deck; no others need to be solved."""
        game, large = self.game, self.request.large
        hands = game.hand_count if large is None else game.hands_with(large)
        if not hands:
            raise InputError(
                f"no {game.hand_size} cards of the deck have {large} above 10; change --large"
            )
        check_possible(game, self.wanted)
        in_all = hands * game.targets.size
        if n > in_all and not (self._is_stored and in_all <= MOST_COUNTED_FROM_A_FILE):
            raise InputError(
                f"only {in_all:,} puzzles exist, solvable or not, and not {n:,}; "
                "ask for fewer, or widen --deck or --targets"
            )
        drawn = drawn_puzzles(game, seeded(seed))
        if large is not None:
            drawn = (each for each in drawn if large_cards(each[0]) == large)
        with self._solved(drawn, n) as puzzles:
            return pick(puzzles, self.wanted, n, self.progress)

    def take(
        self,
        file: PathLike,
        columns: ColumnsLike | None,
        encoding: str | None,
        n: int | None,
        seed: int | None,
    ) -> list[Puzzle]:
        """All of a file's puzzles in its order, or `n` of them at random. A bad row is an error."""
        no_effect("a file's hands are solved in one process", workers=self.workers)
        request, lookup = self.request, Lookup(self.request, Depth(self.game.one))
        found: dict[Question, Puzzle] = {}

        def fault_of(row: Row) -> str | None:
            hand, _ = request.hand(row.cards, row.variant)
            if not is_whole(hand):
                raise InputError("a fraction card is for `lookup` and `check`, and cannot be dealt")
            if failed := request.options_against(hand):
                return f"{hand_text(hand)} does not pass {' or '.join(failed)}"
            question = request.question(row.cards, row.target, row.variant)
            if question in found:
                return f"{hand_text(hand)} for {question.target} came before"
            if not (puzzle := lookup.puzzle(question)).solvable:
                return f"{hand_text(hand)} cannot make {question.target}"
            found[question] = puzzle
            failed = self.wanted.failed_for_a_player(puzzle)
            if failed and "--exclude" not in failed:  # That names its hands already.
                return (
                    f"{hand_text(hand)} for {question.target} does not pass {' or '.join(failed)}"
                )
            return None

        rows = read_rows(file, columns=columns, encoding=encoding)
        for row, fault in FileResults(counted_along(rows, "rows", self.progress), fault_of, None):
            if fault:
                note(f"{row.place}: {fault}, so it is left out.")
        if not (own := list(found.values())):
            raise InputError(f"{file} has no solvable puzzle that passes the options")
        if n is None:
            no_effect("without -n all of the file is taken, in its order", seed=seed)
        else:
            seeded(seed).shuffle(own)
        return pick(own, self.wanted, n, self.progress)

    @contextmanager
    def _solved(self, drawn: Iterator[Drawn], n: int) -> Iterator[Iterable[Puzzle]]:
        """In the order drawn, however many processes solve them."""
        _, variant, hand_size, _, one = self.game
        if not one or self._is_stored or n < LEAST_FOR_A_POOL or self.workers == 1:
            reason = f"only {LEAST_FOR_A_POOL:,} or more unstored puzzles with --one are shared out"
            no_effect(reason, workers=self.workers != 1 and self.workers)
            lookup = Lookup(self.request, Depth(one))
            yield (lookup.puzzle(Question(*each, variant)) for each in drawn)
            return
        from s24db.pool import run_in_pool, worker_count

        at_once = max(DRAWS_PER_TASK[hand_size] // (20 if variant.extras else 1), 1)
        sent, kept = tee(iter(lambda: list(islice(drawn, at_once)), []))
        tasks = ((variant, some) for some in sent)
        with run_in_pool(_solve_some, tasks, worker_count(self.workers)) as results:
            yield (
                puzzle_from(Question(hand, target, variant), "solver", [text])
                for texts, some in zip(results, kept, strict=True)
                for text, (hand, target) in zip(texts, some, strict=True)
                if text
            )


def _solve_some(task: tuple[Variant, list[Drawn]]) -> list[str | None]:
    variant, drawn = task
    ruled_out = (
        rules_out_each(drawn)
        if variant.uses_every_card and not variant.extras
        else [False] * len(drawn)
    )
    trees = (
        None if out else one_solution(Question(*each, variant))
        for each, out in zip(drawn, ruled_out, strict=True)
    )
    return [write(tree) if tree else None for tree in trees]


def seeded(seed: int | None) -> Random:
    return Random(None if seed is None else str(seed))  # As text, 1 and -1 differ.


def _too_few(found: int, n: int | None, kept_out_only_by: Counter[str]) -> InputError:
    matching = "1 puzzle matches" if found == 1 else f"{found:,} puzzles match"
    loosen = "loosen the filters, or widen --max-card, --deck or --targets"
    for option, count in kept_out_only_by.most_common(1):
        loosen = f"loosen {option}, which alone keeps out {count:,} more"
    if n is None:
        return InputError(f"no puzzle matches; {loosen}")
    return InputError(f"only {matching}, not {n:,}; ask for fewer, or {loosen}")


def in_sheets(puzzles: list[Puzzle], sheets: int) -> list[Puzzle]:
    """Shared evenly between the sheets, with the difficulty rising throughout."""
    if len(puzzles) < sheets:
        raise InputError(f"{len(puzzles)} puzzles cannot fill {sheets} sheets")
    if puzzles[0].difficulty is None:
        note("With one solution there is no difficulty, so the --sheets do not rise in it.")
    rising = sorted(puzzles, key=lambda puzzle: puzzle.difficulty or 0)
    return [replace(each, sheet=at * sheets // len(rising) + 1) for at, each in enumerate(rising)]
