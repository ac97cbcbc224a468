"""Exact counts of hands and deals, computed in SQL."""

from collections import Counter, defaultdict
from collections.abc import Sequence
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
from s24db.game.questions import Game
from s24db.game.scales import BREAKDOWNS, SKILLS, check_choice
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
        }
        return views[by]() if by in views else [stats.to_dict() for stats in self.totals()]

    def totals(self) -> list[Stats]:
        solvable = self._solvable(func.sum(puzzle.c.solution_count))
        return [
            Stats(
                **self._heading(target),
                hands=self._hands,
                solvable=hands,
                solutions=solutions if target in self._with_all else None,
                deals=self._deals,
                solvable_deals=deals,
            )
            for target in self._targets
            for hands, deals, solutions in solvable[target] or [(0, 0, 0)]
        ]

    def _by_card(self) -> list[Record]:
        """The hands that hold each card at least once."""
        # Hands are counted by card and by their number of deals, which has few values.
        every: Counter[tuple[int, int]] = Counter()
        made: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
        query = self._each_hand(func.group_concat(puzzle.c.target))
        for cards, deals, targets in self._run(query):
            its_targets = targets.split(",") if targets else []
            for card in set(cards.split()):
                every[int(card), deals] += 1
                made[int(card), deals].update(its_targets)
        deal_counts = defaultdict(list)
        for card, deals in every:
            deal_counts[card].append(deals)
        return [
            self._heading(target)
            | {
                "card": card,
                "hands": sum(every[card, deals] for deals in counts),
                "solvable": sum(made[card, deals][str(target)] for deals in counts),
                "deals": sum(every[card, deals] * deals for deals in counts),
                "solvable_deals": sum(made[card, deals][str(target)] * deals for deals in counts),
            }
            for target in self._targets
            for card, counts in sorted(deal_counts.items())
        ]

    def _by_skill(self) -> list[Record]:
        """The solvable hands that need each skill."""
        groups = self._solvable(group=puzzle.c.skill)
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
        groups = self._solvable(group=puzzle.c.solution_count)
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
        counts = func.count(puzzle.c.target), func.sum(puzzle.c.solution_count)
        # SQLite takes the bare column from the row that has the maximum.
        hardest = func.max(puzzle.c.difficulty_tenths), puzzle.c.skill
        query = self._each_hand(*counts, *hardest)
        heading = self._heading(self._targets[0] if len(self._targets) == 1 else None)
        counted = not self._game.targets - self._with_all
        records = [
            heading
            | {"cards": list(map(int, cards.split())), "targets": targets}
            | {"solutions": (solutions or 0) if counted else None, "deals": deals}
            | {"difficulty": None if tenths is None else tenths / 10}
            | {"skill": None if skill is None else SKILLS[skill]}
            for cards, deals, targets, solutions, tenths, skill in self._run(query)
        ]
        return sorted(
            records, key=lambda row: (-(row["solutions"] or 0), -row["targets"], row["cards"])
        )

    def _heading(self, target: int | None) -> Record:
        deck, variant, hand_size, *_ = self._game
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

    def _solvable(
        self, *sums: ColumnElement[Any], group: ColumnElement[Any] | None = None
    ) -> dict[int, list[Any]]:
        """By target, rows of solvable hands, solvable deals, the sums and the group's value."""
        groups = [] if group is None else [group]
        query = self._puzzles(
            puzzle.c.target, func.count(), func.sum(self._deals_of_hand), *sums, *groups
        )
        by_target = defaultdict(list)
        for target, *row in self._run(query.group_by(puzzle.c.target, *groups)):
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
