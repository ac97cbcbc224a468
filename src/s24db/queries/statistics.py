"""Exact counts of hands and deals, computed in SQL."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from math import comb, perm
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    StaticPool,
    bindparam,
    create_engine,
    func,
    select,
)

from s24db.errors import InputError
from s24db.files.records import Record
from s24db.game.cards import Hand, large_cards
from s24db.game.questions import Game
from s24db.game.scales import BREAKDOWNS, SKILLS, check_choice
from s24db.game.targets import Targets
from s24db.queries.shares import Shares, orders_of
from s24db.request import Request
from s24db.store.coverage import covered, section_of
from s24db.store.database_file import listed_targets
from s24db.store.metadata import hand, puzzle
from s24db.store.reader import Reader


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """Counts for one target. `hands` are different hands; `deals` are deals from one deck."""

    variant: str
    target: int
    hand_size: int
    max_card: int
    deck: str = "standard"
    hands: int
    solvable: int
    solutions: int | None  # None where only one solution a puzzle is stored.
    deals: int
    solvable_deals: int
    sequences: int = 0  # Each different order of each hand, as on a number plate.
    solvable_sequences: int = 0

    def to_dict(self) -> Record:
        """The object that `s24db stats --format json` prints."""
        return asdict(self)


class Statistics:
    """The views of a game that is built. Each has rows for every target, ascending."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self._reader, self._game = reader, game
        self._targets = listed_targets(reader, game)
        self._with_all = covered(reader.coverage, section_of(game.with_all))
        deck, variant, hand_size, *_ = game
        self._hands = game.hand_count
        self._deals = (perm if variant.ordered else comb)(deck.card_count, hand_size)
        self._in_game = (hand.c.variant == variant.name) & (hand.c.hand_size == hand_size)
        self._deals_of_hand: ColumnElement[Any] = hand.c.deals
        if deck is not reader.deck:
            self._deals_of_hand = func.deals_from_deck(hand.c.cards, type_=Integer)
            self._in_game &= self._deals_of_hand.is_not(None)

    def _deals_from_deck(self, cards: str) -> int | None:
        """For a deck that is not the file's own; None if the hand is not one of its hands."""
        held, deck = tuple(map(int, cards.split())), self._game.deck
        return deck.deals(held, self._game.variant.ordered) if deck.has(held) else None

    def records(self, by: str) -> list[Record]:
        """The rows of the view that `stats --by` names."""
        views = {
            "card": self._by_card,
            "skill": self._by_skill,
            "solutions": self._by_solutions,
            "hand": self._by_hand,
            "large": self._by_large,
        }
        return views[by]() if by in views else [stats.to_dict() for stats in self.totals()]

    def totals(self) -> list[Stats]:
        (shares,) = self._shares(lambda _: [None]).values()
        solutions = {}
        if self._with_all & self._game.targets:
            query = self._puzzles(puzzle.c.target, func.sum(puzzle.c.solution_count))
            solutions = dict(map(tuple, self._run(query.group_by(puzzle.c.target))))
        return [
            Stats(
                **self._heading(target),
                **shares.counts(target),
                solutions=solutions.get(target, 0) if target in self._with_all else None,
            )
            for target in self._targets
        ]

    def _shares(self, groups_of: Callable[[Hand], Iterable[Any]]) -> dict[Any, Shares]:
        """Listing each hand's targets is several times quicker than SQL's grouping by target."""
        shares: dict[Any, Shares] = defaultdict(Shares)
        for cards, deals, made in self._targets_made():
            orders = 1 if self._game.variant.ordered else orders_of(cards)
            for group in groups_of(cards):
                shares[group].add(deals, orders, made)
        return shares

    def _targets_made(self, *totals: ColumnElement[Any]) -> Iterator[tuple[Any, ...]]:
        """Each hand, its deals, the targets that it makes as ascending texts, and the totals."""
        for cards, deals, made, *rest in self._run(
            self._each_hand(func.group_concat(puzzle.c.target), *totals)
        ):
            yield tuple(map(int, cards.split())), deals, made.split(",") if made else [], *rest

    def _by_card(self) -> list[Record]:
        """The hands that hold each card at least once."""
        by_card = sorted(self._shares(set).items())
        return [
            self._heading(target) | {"card": card} | shares.counts(target)
            for target in self._targets
            for card, shares in by_card
        ]

    def _by_large(self) -> list[Record]:
        """The hands with each number of large cards, summed over the targets."""
        rows: dict[int, Counter[str]] = defaultdict(Counter)
        asked = len(self._targets)
        for cards, deals, made in self._run(self._each_hand(func.count(puzzle.c.target))):
            rows[large_cards(map(int, cards.split()))].update(
                hands=1,
                puzzles=asked,
                solvable=made,
                deals=deals * asked,
                solvable_deals=deals * made,
            )
        return [self._heading(None) | {"large": large} | rows[large] for large in sorted(rows)]

    def _by_skill(self) -> list[Record]:
        """The solvable hands that need each skill."""
        groups = self._solvable(puzzle.c.skill)
        records = []
        for target in self._targets:
            counts = {SKILLS[skill]: (hands, deals) for hands, deals, skill in groups[target]}
            records += [
                self._share(target, {"skill": skill}, *counts.get(skill, (0, 0)))
                for skill in SKILLS
            ]
        return records

    def _by_solutions(self) -> list[Record]:
        """The hands with each number of distinct solutions that occurs, and with none."""
        groups = self._solvable(puzzle.c.solution_count)
        records = []
        for target in self._targets:
            solvable = sorted((count, hands, deals) for hands, deals, count in groups[target])
            unsolvable = (
                0,
                self._hands - sum(hands for _, hands, _ in solvable),
                self._deals - sum(deals for _, _, deals in solvable),
            )
            records += [
                self._share(target, {"solutions": count}, hands, deals)
                for count, hands, deals in (unsolvable, *solvable)
            ]
        return records

    def _by_hand(self) -> list[Record]:
        """Every hand, those with the most solutions first."""
        # SQLite takes the bare column from the row that has the maximum.
        totals = (
            func.sum(puzzle.c.solution_count),
            func.max(puzzle.c.difficulty_tenths),
            puzzle.c.skill,
        )
        counted = not self._game.targets - self._with_all
        records = [
            self._heading(None)
            | {"cards": list(cards), "targets": len(made)}
            | {"solutions": (solutions or 0) if counted else None, "deals": deals}
            | {"difficulty": None if tenths is None else tenths / 10}
            | {
                "skill": None if skill is None else SKILLS[skill],
                "first_gap": self._first_gap(made),
            }
            for cards, deals, made, solutions, tenths, skill in self._targets_made(*totals)
        ]
        return sorted(
            records, key=lambda row: (-(row["solutions"] or 0), -row["targets"], row["cards"])
        )

    def _first_gap(self, made: list[str]) -> int | None:
        asked = self._game.targets
        run = bisect_right(range(len(made)), False, key=lambda at: int(made[at]) != asked.nth(at))
        return asked.nth(run) if run < asked.size else None

    def _heading(self, target: int | None) -> Record:
        """None stands for all the targets, and is the target itself if there is just one."""
        deck, variant, hand_size, *_ = self._game
        if target is None and len(self._targets) == 1:
            target = self._targets[0]
        return {
            "variant": variant.name,
            "target": target,
            "hand_size": hand_size,
            "max_card": deck.cards[-1],
            "deck": deck.name,
        }

    def _share(self, target: int, key: Record, hands: int, deals: int) -> Record:
        totals = {"total_hands": self._hands, "total_deals": self._deals}
        return {**self._heading(target), **key, "hands": hands, "deals": deals, **totals}

    def _each_hand(self, *totals: ColumnElement[Any]) -> Select[Any]:
        """Every hand's cards and deals, with totals over its solvable puzzles."""
        targets = self._game.targets
        asked: ColumnElement[bool] = puzzle.c.target.between(*targets.bounds)
        if len(targets.spans) > 1:
            # Adding 0 keeps SQLite on the range. There may be more targets than it takes variables.
            asked &= (puzzle.c.target + 0).in_(bindparam(None, self._targets, literal_execute=True))
        return (
            select(hand.c.cards, self._deals_of_hand, *totals)
            .outerjoin_from(hand, puzzle, (puzzle.c.hand_id == hand.c.id) & asked)
            .where(self._in_game)
            .group_by(hand.c.id)
        )

    def _puzzles(self, *columns: ColumnElement[Any]) -> Select[Any]:
        return (
            select(*columns)
            .join_from(hand, puzzle, puzzle.c.hand_id == hand.c.id)
            .where(self._in_game, puzzle.c.target.between(*self._game.targets.bounds))
        )

    def _solvable(self, group: ColumnElement[Any]) -> dict[int, list[Any]]:
        """By target, rows of solvable hands, solvable deals and the group's value."""
        query = self._puzzles(puzzle.c.target, func.count(), func.sum(self._deals_of_hand), group)
        by_target = defaultdict(list)
        for target, *row in self._run(query.group_by(puzzle.c.target, group)):
            by_target[target].append(row)
        return by_target

    def _run(self, query: Select[Any]) -> Sequence[Any]:
        with self._reader.borrowed() as borrowed:
            borrowed.create_function("deals_from_deck", 1, lru_cache(1)(self._deals_from_deck))
            engine = create_engine("sqlite://", creator=lambda: borrowed, poolclass=StaticPool)
            with engine.connect() as connection:
                return connection.execute(query).all()


def usual_view(request: Request) -> str | None:
    """The breakdown that several variants or targets call for."""
    games = request.games_to_count(None)
    return "variant" if len(games) > 1 else "target" if games[0].targets.size > 1 else None


def totals(request: Request) -> Stats:
    if by := usual_view(request):
        raise InputError(f"for several {by}s, give by={by!r}; or else choose one {by}")
    (game,) = games = request.games_to_count(None)
    return Statistics(request.file.reader_of(request.deck, games), game).totals()[0]


def breakdown(request: Request, by: str) -> list[Record]:
    check_choice("breakdown", by, BREAKDOWNS)
    games = request.games_to_count(by)
    if len(games) > 1 and by != "variant":
        raise InputError("only --by variant takes more than one variant")
    reader = request.file.reader_of(request.deck, games)
    return [row for game in games for row in Statistics(reader, game).records(by)]


def overviews(request: Request) -> list[tuple[Targets, list[Record]]]:
    """For each variant, its targets and its rows by large cards, which are quick to count."""
    games = request.games_to_count(None)
    reader = request.file.reader_of(request.deck, games)
    return [(game.targets, Statistics(reader, game).records("large")) for game in games]
