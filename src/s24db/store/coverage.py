"""What a file holds. A *section* is a variant and a hand size, with one solution a puzzle or all;
a *part* is one target of a section.
"""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from s24db.game.decks import Deck
from s24db.game.questions import Game
from s24db.game.targets import MAX_TARGET, Targets
from s24db.game.variants import Variant, variant_named
from s24db.support.errors import S24Error

MOST_CARDS_WITH_ALL = 5  # Six cards have 31 million writings.
MOST_LISTED_TARGETS = 100_000
_MADE_BY_SOME_HAND = """
    INSERT OR IGNORE INTO stored_target SELECT variant, hand_size, target FROM stored_digest
    WHERE variant = ? AND hand_size = ? AND target BETWEEN ? AND ?
"""


class Section(NamedTuple):
    variant: str  # A name, because a later release may have stored one that this one lacks.
    hand_size: int
    one: bool = False


Coverage = dict[Section, Targets]
"""The targets that are built. No target is in both sections of a variant and a hand size."""
NOTHING = Targets()


def can_store_all(variant: Variant, hand_size: int) -> bool:
    """Whether a file can hold every solution of such hands."""
    return variant.uses_every_card and not variant.extras and hand_size <= MOST_CARDS_WITH_ALL


def covered(coverage: Coverage, section: Section) -> Targets:
    """The targets for which the section's question is answered. All solutions include one."""
    targets = coverage.get(section, NOTHING)
    return targets | covered(coverage, section._replace(one=False)) if section.one else targets


def coverage_rows(coverage: Coverage) -> Iterator[tuple[str, int, int | None, int | None, str]]:
    """As the `coverage` view gives them, with None for no bound."""
    for (variant, hand_size, one), targets in sorted(coverage.items()):
        for span in targets.spans:
            low, high = (None if abs(at) == MAX_TARGET and span[0] < span[1] else at for at in span)
            yield variant, hand_size, low, high, "one" if one else "all"


def section_of(game: Game) -> Section:
    return Section(game.variant.name, game.hand_size, game.one)


def check_storable(game: Game, error: type[S24Error]) -> None:
    """Refuse what no file can hold."""
    hands = f"{game.hand_size} cards in {game.variant.name}"
    if game.variant.ordered and game.hand_size > MOST_CARDS_WITH_ALL:
        raise error(f"{hands} cannot be stored; `lookup` and `deal` solve them on the spot")
    if not game.one and not can_store_all(game.variant, game.hand_size):
        raise error(
            f"{hands} are stored with one solution each, "
            "so without grades, skills or counts of solutions"
        )


def games_in(deck: Deck, coverage: Coverage) -> list[Game]:
    return [
        Game(deck, variant_named(name), size, targets, one)
        for (name, size, one), targets in coverage.items()
    ]


def record_built_targets(database: sqlite3.Connection, coverage: Coverage) -> None:
    """A view cannot count through a range. Of one too long to list, only made targets are kept."""
    database.execute("DELETE FROM stored_target")
    for (variant, hand_size, _), targets in coverage.items():
        for low, high in targets.spans:
            if high - low < MOST_LISTED_TARGETS:
                rows = ((variant, hand_size, target) for target in range(low, high + 1))
                database.executemany("INSERT OR IGNORE INTO stored_target VALUES (?, ?, ?)", rows)
            else:
                database.execute(_MADE_BY_SOME_HAND, (variant, hand_size, low, high))
