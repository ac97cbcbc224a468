"""Exact counts of hands and deals, computed in SQL."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb, perm
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    StaticPool,
    bindparam,
    case,
    create_engine,
    func,
    select,
)

from s24db.commands.stats.shares import Shares, orders_of
from s24db.game.cards import WholeHand, large_cards
from s24db.game.questions import Game
from s24db.game.scales import GRADE_LIMITS, GRADES, SKILLS
from s24db.store.coverage import covered, section_of
from s24db.store.database_file import listed_targets
from s24db.store.metadata import hand, puzzle
from s24db.store.reader import Reader

Counts = tuple[Any, ...]
"""A target, or None for all that were asked for, and then the values of a breakdown's keys."""


class Statistics:
    """The counts of a game that is built, target by target."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self._reader, self._game = reader, game
        self._targets = listed_targets(reader, section_of(game), game.targets)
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

    def totals(self) -> Iterator[Counts]:
        solutions = {}
        if self._with_all & self._game.targets:
            query = self._puzzles(puzzle.c.target, func.sum(puzzle.c.solution_count))
            solutions = dict(map(tuple, self._run(query.group_by(puzzle.c.target))))
        for target, hands, solvable, *rest in self.of_all_hands():
            count = solutions.get(target, 0) if target in self._with_all else None
            yield target, hands, solvable, count, *rest

    def _targets_made(self, *totals: ColumnElement[Any]) -> Iterator[tuple[Any, ...]]:
        """Each hand, its deals, the targets that it makes as ascending texts, and the totals."""
        for cards, deals, made, *rest in self._run(
            self._each_hand(func.group_concat(puzzle.c.target), *totals)
        ):
            yield tuple(map(int, cards.split())), deals, made.split(",") if made else [], *rest

    def _by_group(self, groups_of: Callable[[WholeHand], Iterable[Any]]) -> Iterator[Counts]:
        """Listing each hand's targets is several times quicker than SQL's grouping by target."""
        by_group: dict[Any, Shares] = defaultdict(Shares)
        for cards, deals, made in self._targets_made():
            orders = 1 if self._game.variant.ordered else orders_of(cards)
            for group in groups_of(cards):
                by_group[group].add(deals, orders, made)
        groups = sorted(by_group.items())
        for target in self._targets:
            yield from ((target, group, *shares.counts(target)) for group, shares in groups)

    def by_card(self) -> Iterator[Counts]:
        """The hands that hold each card at least once."""
        return self._by_group(set)

    def by_sum(self) -> Iterator[Counts]:
        return self._by_group(lambda cards: [sum(cards)])

    def by_repeats(self) -> Iterator[Counts]:
        return self._by_group(lambda cards: [_repeats(cards)])

    def of_all_hands(self) -> Iterator[Counts]:
        return ((target, *counts) for target, _, *counts in self._by_group(lambda _: [None]))

    def by_large(self) -> Iterator[Counts]:
        """The hands with each number of large cards, summed over the targets."""
        rows, asked = defaultdict(list), len(self._targets)
        for cards, deals, made in self._run(self._each_hand(func.count(puzzle.c.target))):
            large = large_cards(map(int, cards.split()))
            rows[large].append((1, asked, made, deals * asked, deals * made))
        for large in sorted(rows):
            yield None, large, *map(sum, zip(*rows[large], strict=True))

    def by_skill(self) -> Iterator[Counts]:
        return self._on_scale(SKILLS, puzzle.c.skill)

    def by_grade(self) -> Iterator[Counts]:
        tenths = puzzle.c.difficulty_tenths
        below = [(tenths < 10 * limit, at) for at, limit in enumerate(GRADE_LIMITS)]
        return self._on_scale(GRADES, case(*below, else_=len(below)))

    def _on_scale(self, scale: Sequence[str], place: ColumnElement[Any]) -> Iterator[Counts]:
        """The solvable hands at each place of a scale."""
        groups = self._solvable(place)
        for target in self._targets:
            for at, name in enumerate(scale):
                yield target, name, *groups[target].get(at, (0, 0)), self._hands, self._deals

    def by_solutions(self) -> Iterator[Counts]:
        """The hands with each number of distinct solutions that occurs, and with none."""
        groups = self._solvable(puzzle.c.solution_count)
        for target in self._targets:
            counts = groups[target]
            counts[0] = (
                self._hands - sum(hands for hands, _ in counts.values()),
                self._deals - sum(deals for _, deals in counts.values()),
            )
            for count in sorted(counts):
                yield target, count, *counts[count], self._hands, self._deals

    def by_hand(self) -> list[Counts]:
        """Every hand, those with the most solutions first."""
        # SQLite takes the bare column from the row that has the maximum.
        totals = (
            func.sum(puzzle.c.solution_count),
            func.max(puzzle.c.difficulty_tenths),
            puzzle.c.skill,
        )
        counted = not self._game.targets - self._with_all
        rows = [
            (
                None,
                list(cards),
                len(made),
                (solutions or 0) if counted else None,
                deals,
                None if tenths is None else tenths / 10,
                None if skill is None else SKILLS[skill],
                self._first_gap(made),
            )
            for cards, deals, made, solutions, tenths, skill in self._targets_made(*totals)
        ]
        return sorted(rows, key=lambda row: (-(row[3] or 0), -row[2], row[1]))

    def _first_gap(self, made: list[str]) -> int | None:
        asked = self._game.targets.with_gaps_of_note
        if asked is not self._game.targets:
            made = [each for each in made if int(each) in asked]
        run = bisect_right(range(len(made)), False, key=lambda at: int(made[at]) != asked.nth(at))
        return asked.nth(run) if run < asked.size else None

    def setting(self, target: int | None) -> tuple[object, ...]:
        """The values of `breakdowns.SETTING`. None is the target itself if there is just one."""
        deck, variant, hand_size, *_ = self._game
        if target is None and len(self._targets) == 1:
            target = self._targets[0]
        return variant.name, target, hand_size, deck.highest, deck.name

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

    def _solvable(self, group: ColumnElement[Any]) -> dict[int, dict[int, tuple[int, int]]]:
        """The solvable hands and deals, by target and by the group's value."""
        query = self._puzzles(puzzle.c.target, group, func.count(), func.sum(self._deals_of_hand))
        by_target: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        for target, value, hands, deals in self._run(query.group_by(puzzle.c.target, group)):
            by_target[target][value] = hands, deals
        return by_target

    def _run(self, query: Select[Any]) -> Sequence[Any]:
        with self._reader.borrowed() as borrowed:
            borrowed.create_function("deals_from_deck", 1, lru_cache(1)(self._deals_from_deck))
            engine = create_engine("sqlite://", creator=lambda: borrowed, poolclass=StaticPool)
            with engine.connect() as connection:
                return connection.execute(query).all()


def _repeats(cards: WholeHand) -> str:
    """How many of each value a hand has, the most first: `2+1+1` for 3 5 8 8."""
    return "+".join(map(str, sorted(map(cards.count, set(cards)), reverse=True)))
