"""Deals puzzles: at random from a deck, or from a teacher's own file."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from s24db.commands.deal.draws import drawn_puzzles
from s24db.commands.deal.solve_draws import DrawSolver
from s24db.game.cards import WholeHand, hand_text, is_whole, large_cards
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Depth, Game, Question
from s24db.game.shuffling import seeded, shuffled_puzzles
from s24db.game.variants import Variant
from s24db.puzzles.filters import Filter
from s24db.puzzles.finder import Finder
from s24db.puzzles.first_matches import Tried, pick, sifted
from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in, sheet_in_list
from s24db.request import Request
from s24db.solving.difficulty import MODEL
from s24db.store.database_file import NO_FILE, DatabaseFile
from s24db.store.location import PathLike
from s24db.support.errors import InputError
from s24db.support.notes import note
from s24db.support.phrases import argument, either_argument
from s24db.support.progress import counted_along

MOST_COUNTED_FROM_A_FILE = 50_000
# From so many puzzles with one solution each, the manual asks a script for a `__main__` guard.
LEAST_IN_A_TRAINING_SET = 1000


def game_to_deal(request: Request, wanted: Filter, one: bool | None, in_sheets: bool) -> Game:
    if wanted.is_rated and one:
        raise InputError(
            f"grades and skills take all solutions, so they cannot go with {argument('one', True)}"
        )
    if not wanted.solvable:
        _check_none_is_certain(request.variant)
    # Sheets rise in difficulty, wherever their puzzles can have one.
    rises = not request.variant.extras and in_sheets and not one
    (game,) = request.games(False if wanted.is_rated or rises else one)
    return game


def _check_none_is_certain(variant: Variant) -> None:
    if variant.extras:
        raise InputError(
            f"{variant.name} is searched only{variant.within_bound}, so no puzzle is surely "
            f"unsolvable; drop the extras, or drop {argument('unsolvable')}"
        )


def file_to_deal_from(file: DatabaseFile) -> DatabaseFile:
    """A file that another model scored is not used, as it would change what a seed deals."""
    return NO_FILE if file.reader and file.reader.model() != MODEL else file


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

    def draw(self, n: int, seed: int | None) -> list[Puzzle]:
        """The first `n` matching puzzles of the shuffled deck; no others need to be solved."""
        game, large = self.game._replace(deck=self.game.deck.as_dealt), self.large
        game.deck.check_hand_size(game.hand_size)
        hands = game.hand_count if large is None else game.hands_with(large)
        if not hands:
            raise InputError(
                f"no {game.hand_size} cards of the deck have {large} above 10; "
                f"change {argument('large')}"
            )
        self.wanted.check_excludes_any({game.hand_size})
        solved = self.game if self.wanted.solvable else self.game.with_one
        solver = DrawSolver(self.file, solved, self.wanted, self.workers)
        in_all = hands * game.targets.size
        if n > in_all and not (solver.is_stored and in_all <= MOST_COUNTED_FROM_A_FILE):
            raise InputError(
                f"only {in_all:,} puzzles exist, solvable or not, and not {n:,}; "
                f"ask for fewer, or widen {either_argument(['deck', 'targets'])}"
            )
        drawn = (drawn_puzzles if self.wanted.solvable else shuffled_puzzles)(game, seeded(seed))
        if large is not None:
            drawn = (
                each if isinstance(each, Tried) or large_cards(each.hand) == large else Tried(1)
                for each in drawn
            )
        given = {"large": large, "max_card": self.request.max_card}
        narrowing = [name for name, value in given.items() if value is not None]
        work_for_all = game.hand_count * game.targets.size * solver.work_a_draw
        is_training_set = game.one and n >= LEAST_IN_A_TRAINING_SET
        with closing(solver.tried(drawn, n, is_training_set)) as tried:
            return pick(tried, n, self.progress, narrowing, work_for_all)

    def take(
        self,
        file: PathLike,
        columns: ColumnsLike | None,
        encoding: str | None,
        n: int | None,
        seed: int | None,
    ) -> list[Puzzle]:
        """All of a file's puzzles in its order, or `n` of them at random. A bad row is an error."""
        request_for = self.request.by_row()
        found: dict[object, Puzzle] = {}
        numbers: dict[str, int] = {}  # Of the list's sheets.

        def question_in(row: Row) -> Question | str:
            """Or else why the row is left out."""
            request = request_for(row.target, row.variant)
            hand = request.hand(row.cards)
            if not self.wanted.solvable:
                _check_none_is_certain(request.variant)
            if not is_whole(hand):
                raise InputError("a fraction card is for `lookup` and `check`, and cannot be dealt")
            if failed := self._failed_by_its_cards(hand):
                return f"{hand_text(hand)} does not pass {either_argument(failed)}"
            return Question(hand, request.target, request.variant)

        def fault_of(puzzle: Puzzle) -> str | None:
            hand, key = hand_text(puzzle.cards), (str(puzzle), puzzle.sheet)
            if key in found:
                return f"{hand} for {puzzle.target} came before"
            if puzzle.solvable != self.wanted.solvable:
                return f"{hand} {'can' if puzzle else 'cannot'} make {puzzle.target}"
            found[key] = puzzle
            failed = self.wanted.failed_for_a_player(puzzle)
            if failed and "exclude" not in failed:  # The user has named the excluded hands.
                return f"{puzzle} does not pass {either_argument(failed)}"
            return None

        lots = lots_in(file, Columns(columns, ("cards", "target"), self.request), encoding)
        depth = Depth(one=self.game.one or not self.wanted.solvable)
        with Finder(self.file, depth, self.workers) as finder:
            results: RowResults[Puzzle | str] = RowResults(
                counted_along(lots, self.progress),
                lambda rows: finder.start(list(each_row(question_in)(rows))),
                None,
            )
            for row, result in results:
                if isinstance(result, Puzzle) and n is None and (sheet := sheet_in_list(row)):
                    # A sheet keeps its number. One with a name gets the next.
                    number = int(sheet) if sheet.isdecimal() and len(sheet) < 7 else 0
                    result.sheet = numbers.setdefault(sheet, number or len(numbers) + 1)
                if fault := result if isinstance(result, str) else fault_of(result):
                    note(f"{row.place}: {fault}, so it is left out.")
        if not (own := list(found.values())):
            kind = "solvable" if self.wanted.solvable else "unsolvable"
            raise InputError(f"{file} has no {kind} puzzle that passes the options")
        self.wanted.check_excludes_any({len(each.cards) for each in own})
        if n is None:
            own.sort(key=lambda puzzle: puzzle.sheet or 0)
        else:
            seeded(seed).shuffle(own)
        return pick((sifted(each, self.wanted) for each in own), n, self.progress)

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
