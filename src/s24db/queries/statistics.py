"""Exact counts of hands and deals, computed in SQL."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Executable,
    Select,
    StaticPool,
    create_engine,
    func,
    or_,
    select,
)

from s24db.errors import InputError
from s24db.game.scales import SKILLS
from s24db.game.variants import VARIANTS
from s24db.store.file import explained
from s24db.store.reader import Reader
from s24db.store.schema import hand, puzzle
from s24db.store.scope import Scope, listed_targets

Record = dict[str, Any]
_MORE_THAN_ALL_HANDS = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """Counts for one target. `hands` are different hands; `deals` are deals from one deck."""

    variant: str
    target: int
    hand_size: int
    max_card: int
    hands: int
    solvable: int
    solutions: int
    deals: int
    solvable_deals: int

    def to_dict(self) -> Record:
        """The object that `s24db stats --format json` prints."""
        return asdict(self)


class Statistics:
    """The views of a scope that is built. Each has rows for every target, ascending."""

    def __init__(self, reader: Reader, scope: Scope) -> None:
        self._path, self._scope = reader.path, scope
        self._targets = listed_targets(reader, scope)
        # The reader's own connection, so that a build in between cannot change the file seen.
        self._engine = create_engine(
            "sqlite://", creator=lambda: reader.connection, poolclass=StaticPool
        )
        self._in_scope = (
            (hand.c.variant == scope.variant.name)
            & (hand.c.hand_size == scope.hand_size)
            & (hand.c.card_bits < 1 << scope.deck.cards[-1])
        )
        every_hand = select(func.count(), func.sum(hand.c.deals)).where(self._in_scope)
        ((self._hands, self._deals),) = self._run(every_hand)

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
                solutions=solutions,
                deals=self._deals,
                solvable_deals=deals,
            )
            for target in self._targets
            for hands, deals, solutions in solvable[target] or [(0, 0, 0)]
        ]

    def _by_card(self) -> list[Record]:
        """The hands that hold each card at least once."""
        cards = self._scope.deck.cards
        # One sum counts both deals and hands, which halves the time over many targets.
        both = hand.c.deals * _MORE_THAN_ALL_HANDS + 1
        holds = [hand.c.card_bits.bitwise_and(1 << (card - 1)) != 0 for card in cards]
        sums = [func.sum(both).filter(condition) for condition in holds]
        (every,) = self._run(select(*sums).where(self._in_scope))
        solvable = self._solvable(*sums)
        records = []
        for target in self._targets:
            found = solvable[target][0][2:] if solvable[target] else [0] * len(cards)
            for card, of_all, of_solvable in zip(cards, every, found, strict=True):
                deals, hands = divmod(of_all, _MORE_THAN_ALL_HANDS)
                solvable_deals, solvable_hands = divmod(of_solvable or 0, _MORE_THAN_ALL_HANDS)
                records.append(
                    self._heading(target)
                    | {"card": card, "hands": hands, "solvable": solvable_hands}
                    | {"deals": deals, "solvable_deals": solvable_deals}
                )
        return records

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
        asked = or_(*(puzzle.c.target.between(*span) for span in self._scope.targets.spans))
        counts = func.count(puzzle.c.target), func.sum(puzzle.c.solution_count)
        # SQLite takes the bare column from the row that has the maximum.
        hardest = func.max(puzzle.c.difficulty_tenths), puzzle.c.skill
        query = (
            select(hand.c.cards, hand.c.deals, *counts, *hardest)
            .outerjoin_from(hand, puzzle, (puzzle.c.hand_id == hand.c.id) & asked)
            .where(self._in_scope)
            .group_by(hand.c.id)
        )
        heading = self._heading(self._targets[0] if len(self._targets) == 1 else None)
        records = [
            heading
            | {"cards": list(map(int, cards.split())), "targets": targets}
            | {"solutions": solutions or 0, "deals": deals}
            | {"difficulty": None if tenths is None else tenths / 10}
            | {"skill": None if skill is None else SKILLS[skill]}
            for cards, deals, targets, solutions, tenths, skill in self._run(query)
        ]
        return sorted(records, key=lambda row: (-row["solutions"], -row["targets"], row["cards"]))

    def _heading(self, target: int | None) -> Record:
        variant, hand_size, deck, _ = self._scope
        return {
            "variant": variant.name,
            "target": target,
            "hand_size": hand_size,
            "max_card": deck.cards[-1],
        }

    def _share(self, target: int, key: Record, hands: int, deals: int) -> Record:
        totals = {"total_hands": self._hands, "total_deals": self._deals}
        return {**self._heading(target), **key, "hands": hands, "deals": deals, **totals}

    def _puzzles(self, *columns: ColumnElement[Any]) -> Select[Any]:
        return (
            select(*columns)
            .join_from(hand, puzzle, puzzle.c.hand_id == hand.c.id)
            .where(self._in_scope, puzzle.c.target.between(*self._scope.targets.bounds))
        )

    def _solvable(
        self, *sums: ColumnElement[Any], group: ColumnElement[Any] | None = None
    ) -> dict[int, list[Any]]:
        """By target, rows of solvable hands, solvable deals, the sums and the group's value."""
        groups = [] if group is None else [group]
        query = self._puzzles(puzzle.c.target, func.count(), func.sum(hand.c.deals), *sums, *groups)
        by_target = defaultdict(list)
        for target, *row in self._run(query.group_by(puzzle.c.target, *groups)):
            by_target[target].append(row)
        return by_target

    def _run(self, query: Executable) -> list[Any]:
        with explained(self._path), self._engine.connect() as connection:
            return list(connection.execute(query))


def default_to_built(
    reader: Reader | None, scopes: list[Scope], by: str, targets_given: bool, variants_given: bool
) -> list[Scope]:
    """The views by target and by variant show all that is built, unless told otherwise."""
    first = scopes[0]
    if by == "variant" and not variants_given:
        every = [first._replace(variant=variant) for variant in VARIANTS.values()]
        return [each for each in every if not each.lacking(reader)] or every
    if len(scopes) > 1 and by != "variant":
        raise InputError("only --by variant takes more than one variant")
    if by == "target" and not targets_given:
        return [first._replace(targets=first.built(reader) or first.targets)]
    return scopes
