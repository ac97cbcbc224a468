"""The public way to read a database."""

from typing import TYPE_CHECKING, Self

from s24db.game.cards import DECK_HIGH_CARD, HandLike, check_deck, deck_hands, read_hand
from s24db.game.puzzle import Puzzle, check_limit
from s24db.game.targets import read_target, read_targets
from s24db.game.variants import variant_named
from s24db.store.file import PathLike, missing
from s24db.store.reader import open_reader

if TYPE_CHECKING:
    from s24db.store.info import Info
    from s24db.store.statistics import Stats

# The methods import what only they need, because start-up is most of a lookup's time.


class Database:
    """A solution database, opened for reading by one thread.

    A given path must exist. Without one it is S24DB_PATH, else a file in the user's data folder;
    until that has been built, `lookup` and `deal` solve on the spot.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._path, self._reader = open_reader(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._reader:
            self._reader.close()

    def lookup(
        self,
        cards: HandLike,
        target: int = 24,
        variant: str = "standard",
        *,
        dedupe: str = "distinct",
        limit: int | None = None,
    ) -> Puzzle:
        """The solutions, easiest first. What the file does not cover is solved on the spot."""
        rules = variant_named(variant)
        hand, target = rules.key(read_hand(cards)), read_target(target)
        if dedupe == "distinct" and self._reader and self._reader.covers(hand, target, rules):
            check_limit(limit)
            return self._reader.puzzle(hand, target, rules, limit)
        from s24db.solving.solver import solve

        return solve(hand, target, variant, dedupe=dedupe, limit=limit)

    def stats(
        self,
        target: int = 24,
        variant: str = "standard",
        *,
        hand_size: int = 4,
        max_card: int = DECK_HIGH_CARD,
    ) -> "Stats":
        """How many hands and deals are solvable. Raises NotBuiltError rather than count zero."""
        from s24db.store.scope import Scope, require_built
        from s24db.store.statistics import Statistics

        targets = read_targets(read_target(target))
        scope = Scope(variant_named(variant), hand_size, max_card, targets)
        return Statistics(require_built(self._reader, self._path, scope), scope).totals()[0]

    def deal(
        self,
        n: int = 1,
        target: int = 24,
        variant: str = "standard",
        *,
        hand_size: int = 4,
        max_card: int = DECK_HIGH_CARD,
        grade: str | None = None,
        max_skill: str | None = None,
        seed: int | None = None,
    ) -> list[Puzzle]:
        """`n` different solvable puzzles. A seed gives the same deal with or without a file."""
        from s24db.solving.dealing import Filter, deal

        check_deck(hand_size, max_card)
        wanted = Filter(grade, max_skill)
        hands = list(deck_hands(hand_size, variant_named(variant).ordered, max_card))
        return deal(hands, lambda hand: self.lookup(hand, target, variant), wanted, n, seed)

    def info(self) -> "Info":
        """The file's path, size, format version and coverage."""
        from s24db.store.info import read_info

        if not self._reader:
            raise missing(self._path)
        return read_info(self._reader)
