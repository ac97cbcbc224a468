"""Draws puzzles so that each solvable one is equally likely, however many the targets are."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from s24db.game.cards import WholeHand
from s24db.game.questions import Game, Question
from s24db.game.shuffling import shuffled_puzzles
from s24db.game.targets import Targets
from s24db.puzzles.first_matches import Tried
from s24db.solving.reach import whole_values
from s24db.support.errors import InputError
from s24db.support.phrases import argument

MOST_TARGETS_DRAWN = {2: 10_000, 3: 10_000, 4: 10_000, 5: 30_000, 6: 100_000}
# How many different functions of so many cards there are (OEIS A140606). No hand has more values.
MOST_VALUES = {1: 1, 2: 6, 3: 68, 4: 1170, 5: 27_142}
PLACES_LIKE_A_DRAW = 4  # Listing so many values of a hand takes as long as drawing it.


def drawn_puzzles(game: Game, random: Random) -> Iterator[Question | Tried]:
    """Puzzles, none twice. Some may be unsolvable, and a draw that gives none is already tried."""
    most = MOST_TARGETS_DRAWN[game.hand_size]
    if game.targets.size > most and not game.variant.extras:
        largest = (game.deck.highest + 1) ** game.hand_size  # No hand makes as much.
        game = game._replace(targets=game.targets & Targets([(-largest, largest)]))
    if game.targets.size <= most:
        return shuffled_puzzles(game, random)
    if game.hand_size not in MOST_VALUES or game.variant.extras:
        raise InputError(
            f"such hands are dealt for at most {most:,} targets; narrow {argument('targets')}"
        )
    return _drawn_by_place(game, random)


def _drawn_by_place(game: Game, random: Random) -> Iterator[Question | Tried]:
    """Draw a hand and a place in the list of its targets. A place past the end is a miss."""
    places = sum(
        MOST_VALUES[len(some)] for some in game.variant.choices(tuple(range(game.hand_size)))
    )

    @lru_cache(maxsize=4096)
    def made_by(hand: WholeHand) -> list[int]:
        return sorted(filter(game.targets.__contains__, whole_values(hand, game.variant)))

    for hand, place, _ in shuffled_puzzles(
        game._replace(targets=Targets([(0, places - 1)])), random
    ):
        listed_before = made_by.cache_info().misses
        made = made_by(hand)
        work = 1 + (made_by.cache_info().misses - listed_before) * places // PLACES_LIKE_A_DRAW
        yield Question(hand, made[place], game.variant) if place < len(made) else Tried(work)
