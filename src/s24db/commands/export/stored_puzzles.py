"""Chooses the puzzles of an export."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from operator import attrgetter

from s24db.game.cards import WholeHand, hand_text
from s24db.game.puzzle import Puzzle, limited, puzzle_from
from s24db.game.questions import Game, Question
from s24db.game.targets import Targets
from s24db.game.variants import Variant, variant_named
from s24db.output.formats import as_cell
from s24db.output.puzzle_files import PuzzleSource
from s24db.output.records import Keys
from s24db.puzzles.filters import Filter
from s24db.puzzles.splits import Splits
from s24db.puzzles.stored import solvable_puzzles, with_whole_steps_if_any
from s24db.store.coverage import covered, section_of
from s24db.store.database_file import listed_targets
from s24db.store.location import PathLike
from s24db.store.reader import Reader, StoredRow

MOST_PARTS_OF_A_DATE = 3


@dataclass(frozen=True, kw_only=True)
class Export(PuzzleSource):
    """What a file holds of some games: hand by hand, and within each hand target by target."""

    reader: Reader
    games: list[Game]
    wanted: Filter
    lists_solvable: bool
    lists_unsolvable: bool
    one: bool  # Whether a puzzle that has all its solutions shows just one, with whole steps.
    limit: int | None
    splits: Splits | None

    def __iter__(self) -> Iterator[Puzzle]:
        puzzles: Iterator[Puzzle] = chain.from_iterable(map(self._puzzles, self.games))
        if self.limit is not None:
            puzzles = (limited(each, self.limit) for each in puzzles)
        return map(self.splits.label, puzzles) if self.splits else puzzles

    @property
    def optional_keys(self) -> frozenset[str]:
        has = {
            "bound": self.lists_unsolvable and any(each.variant.extras for each in self.games),
            "split": self.splits,
            "sequence": any(each.variant.left_to_right for each in self.games),
        }
        return frozenset(filter(has.get, has))

    @property
    def input_files(self) -> Iterable[PathLike]:
        return self.wanted.files

    def csv_lines(self, keys: Keys) -> Iterator[str] | None:
        return _stored_csv(self, keys) if self.is_as_stored else None

    @property
    def is_as_stored(self) -> bool:
        """Whether `stored_rows` says all there is to say, which is far quicker than objects."""
        is_changed = self.one or self.limit is not None or self.wanted.is_rated
        has_all = all(self._with_all(game) == game.targets for game in self.games)
        return has_all and not is_changed and not self.lists_unsolvable

    def stored_rows(self) -> Iterator[tuple[WholeHand, str, list[StoredRow]]]:
        """Each hand, with its variant's name and its rows."""
        for game in self.games:
            for hand in self._hands(game):
                rows = self.reader.solvable_rows(hand, game.targets, game.variant)
                yield hand, game.variant.name, rows

    def _hands(self, game: Game) -> Iterator[WholeHand]:
        return (hand for hand in game.hands() if not self.wanted.excludes(hand))

    def _with_all(self, game: Game) -> Targets:
        """The targets of the game for which the file has every solution."""
        return game.targets & covered(self.reader.coverage, section_of(game.with_all))

    def _puzzles(self, game: Game) -> Iterator[Puzzle]:
        variant, with_all = game.variant, self._with_all(game)
        with_one = game.targets - with_all
        listed = []
        if self.lists_unsolvable:
            listed = listed_targets(self.reader, section_of(game), game.targets)
        for hand in self._hands(game):
            solvable = [
                *solvable_puzzles(self.reader, hand, with_all, variant, one=False),
                *solvable_puzzles(self.reader, hand, with_one, variant, one=True),
            ]
            made = {each.target for each in solvable}
            puzzles = [
                puzzle_from(
                    Question(hand, target, variant),
                    "database",
                    count=0 if target in with_all else None,
                )
                for target in listed
                if target not in made
            ]
            if self.lists_solvable:
                if self.wanted.is_rated:
                    solvable = [each for each in solvable if not self.wanted.failed(each)]
                puzzles += (
                    [_cut_to_one(each, variant) for each in solvable] if self.one else solvable
                )
            yield from sorted(puzzles, key=attrgetter("target"))


def _cut_to_one(puzzle: Puzzle, variant: Variant) -> Puzzle:
    """The puzzle keeps its count, skill and grade."""
    if puzzle.solution_count is None:
        return puzzle
    question = Question(puzzle.cards, puzzle.target, variant)
    expression = with_whole_steps_if_any(puzzle.solutions[0].expression, question)
    return replace(puzzle, solutions=puzzle_from(question, puzzle.source, [expression]).solutions)


def _stored_csv(export: Export, keys: Keys) -> Iterator[str]:
    """The same CSV straight from the stored rows, which is far quicker. No cell needs quoting."""

    @cache
    def line(variant: str, count: int, skill: int, tenths: int) -> str:
        row = keys.row(
            puzzle_from(Question((0,), 0, variant_named(variant)), "", (), count, skill, tenths)
        )
        open_cells = {"cards": "{0}", "target": "{1}", "solutions": "{2}", "split": "{3}"}
        return ",".join(str(open_cells.get(name) or as_cell(row[name])) for name in row) + "\n"

    yield ",".join(keys.csv_header) + "\n"
    for hand, variant, rows in export.stored_rows():
        cards, split = as_cell(hand_text(hand)), export.splits and as_cell(export.splits.of(hand))
        as_text = as_cell if len(hand) <= MOST_PARTS_OF_A_DATE else str
        yield "".join(
            [
                line(variant, count, skill, tenths).format(cards, target, as_text(solutions), split)
                for target, count, skill, tenths, solutions in rows
            ]
        )
