"""Deals puzzles: at random from a deck, or from a teacher's own file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, tee
from random import Random
from typing import NamedTuple

from s24db.errors import InputError
from s24db.files.columns import Columns, ColumnsLike
from s24db.files.results import FileResults
from s24db.files.rows import Row, rows_in
from s24db.game.cards import WholeHand, hand_text, is_whole, large_cards
from s24db.game.puzzle import Puzzle, puzzle_from
from s24db.game.questions import Depth, Game, Question
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.notes import note
from s24db.phrases import argument
from s24db.progress import SHORT_JOB_SECONDS, counted_along, progress_bar
from s24db.queries.drawing import drawn_puzzles
from s24db.queries.filters import Filter
from s24db.queries.lookup import Lookup
from s24db.queries.possible import check_possible
from s24db.request import Request
from s24db.solving.one_solution import one_solution
from s24db.solving.sieve import rules_out_each
from s24db.store.database_file import DatabaseFile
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


def game_to_deal(request: Request, wanted: Filter, one: bool | None, in_sheets: bool) -> Game:
    if wanted.is_rated and one:
        raise InputError(
            f"grades and skills take all solutions, so they cannot go with {argument('one', True)}"
        )
    # Sheets rise in difficulty, wherever their puzzles can have one.
    rises = not request.variant.extras and in_sheets and not one
    (game,) = request.games(False if wanted.is_rated or rises else one)
    return game


class Dealer(NamedTuple):
    """How to deal, apart from how many."""

    file: DatabaseFile
    request: Request
    game: Game
    wanted: Filter
    is_deck_named: bool
    large: int | None
    workers: int | None
    progress: bool

    @property
    def _is_stored(self) -> bool:
        return not self.file.lacking(self.game)

    def draw(self, n: int, seed: int | None) -> list[Puzzle]:
        """The first `n` matching puzzles of the shuffled deck; no others need to be solved."""
        game, large = self.game, self.large
        hands = game.hand_count if large is None else game.hands_with(large)
        if not hands:
            raise InputError(
                f"no {game.hand_size} cards of the deck have {large} above 10; "
                f"change {argument('large')}"
            )
        check_possible(game, self.wanted)
        self.wanted.check_excludes_any({game.hand_size})
        in_all = hands * game.targets.size
        if n > in_all and not (self._is_stored and in_all <= MOST_COUNTED_FROM_A_FILE):
            raise InputError(
                f"only {in_all:,} puzzles exist, solvable or not, and not {n:,}; "
                f"ask for fewer, or widen {_either(['deck', 'targets'])}"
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
        lookup = Lookup(self.file, Depth(self.game.one))
        found: dict[Question, Puzzle] = {}

        def fault_of(row: Row) -> str | None:
            request = self.request.for_row(row.target, row.variant)
            hand = request.hand(row.cards)
            if not is_whole(hand):
                raise InputError("a fraction card is for `lookup` and `check`, and cannot be dealt")
            if failed := self._failed_by_its_cards(hand):
                return f"{hand_text(hand)} does not pass {_either(failed)}"
            question = Question(hand, request.target, request.variant)
            if question in found:
                return f"{hand_text(hand)} for {question.target} came before"
            if not (puzzle := lookup.puzzle(question)).solvable:
                return f"{hand_text(hand)} cannot make {question.target}"
            found[question] = puzzle
            failed = self.wanted.failed_for_a_player(puzzle)
            if failed and "exclude" not in failed:  # The user has named the excluded hands.
                return f"{hand_text(hand)} for {question.target} does not pass {_either(failed)}"
            return None

        rows = rows_in(file, Columns(columns, ("cards", "target"), self.request), encoding)
        for row, fault in FileResults(counted_along(rows, "rows", self.progress), fault_of, None):
            if fault:
                note(f"{row.place}: {fault}, so it is left out.")
        if not (own := list(found.values())):
            raise InputError(f"{file} has no solvable puzzle that passes the options")
        self.wanted.check_excludes_any({len(each.cards) for each in own})
        if n is not None:
            seeded(seed).shuffle(own)
        return pick(own, self.wanted, n, self.progress)

    def _failed_by_its_cards(self, hand: WholeHand) -> list[str]:
        """The arguments that rule out a hand from a file. One that was not given rules out none."""
        request = self.request
        fails = {
            "deck": self.is_deck_named and not request.deck.has(hand),
            "hand_size": request.given_hand_size not in (None, len(hand)),
            "max_card": request.max_card is not None and max(map(abs, hand)) > request.max_card,
            "large": self.large not in (None, large_cards(hand)),
        }
        return [name for name, does in fails.items() if does]

    @contextmanager
    def _solved(self, drawn: Iterator[Drawn], n: int) -> Iterator[Iterable[Puzzle]]:
        """In the order drawn, however many processes solve them."""
        _, variant, hand_size, _, one = self.game
        if not one or self._is_stored or n < LEAST_FOR_A_POOL or self.workers == 1:
            lookup = Lookup(self.file, Depth(one))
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


def _either(names: list[str]) -> str:
    return " or ".join(map(argument, names))


def seeded(seed: int | None) -> Random:
    return Random(None if seed is None else str(seed))  # As text, 1 and -1 differ.


def _too_few(found: int, n: int | None, kept_out_only_by: Counter[str]) -> InputError:
    matching = "1 puzzle matches" if found == 1 else f"{found:,} puzzles match"
    loosen = f"loosen the filters, or widen {_either(['max_card', 'deck', 'targets'])}"
    for name, count in kept_out_only_by.most_common(1):
        loosen = f"loosen {argument(name)}, which alone keeps out {count:,} more"
    if n is None:
        return InputError(f"no puzzle matches; {loosen}")
    return InputError(f"only {matching}, not {n:,}; ask for fewer, or {loosen}")


def in_sheets(puzzles: list[Puzzle], sheets: int, keeps_order: bool) -> list[Puzzle]:
    """Shared evenly between the sheets. Unless it `keeps_order`, the difficulty rises."""
    if len(puzzles) < sheets:
        raise InputError(f"{len(puzzles)} puzzles cannot fill {sheets} sheets")
    if not keeps_order:
        if puzzles[0].difficulty is None:
            note("With one solution there is no difficulty, so the sheets do not rise in it.")
        puzzles = sorted(puzzles, key=lambda puzzle: puzzle.difficulty or 0)
    count = len(puzzles)
    return [replace(each, sheet=at * sheets // count + 1) for at, each in enumerate(puzzles)]
