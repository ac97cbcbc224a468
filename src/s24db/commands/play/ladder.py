"""The levels of the game. `first_model` deals an earlier page's ladder again by this code."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from s24db.game.puzzle import Puzzle

PUZZLES_A_LEVEL = 6
SMALL_TARGET, SMALL_CARD, WARM_UP_SIZE = 10, 7, 3
_ADDING = ("addition", "subtraction")


class Level(NamedTuple):
    name: str  # Its key in the wording.
    suits: Callable[[Puzzle], bool]


FIRST_STEPS = Level(
    "first_steps", lambda each: each.skill in _ADDING and max(each.cards) <= SMALL_CARD
)
THREE_CARDS = Level("three_cards", lambda each: each.skill == "multiplication")
# A puzzle goes to the first of these that it suits, and they are played in the order of ORDER.
LEVELS = (
    Level("fractions", lambda each: each.skill == "fractions"),
    Level("expert", lambda each: each.grade == "expert"),
    Level("hard", lambda each: each.grade == "hard"),
    Level("dividing", lambda each: each.skill == "division"),
    Level("medium", lambda each: each.grade == "medium"),
    Level("adding", lambda each: each.skill in _ADDING),
    Level("easy", lambda each: True),
)
ORDER = (
    "first_steps",
    "three_cards",
    "adding",
    "easy",
    "medium",
    "dividing",
    "hard",
    "expert",
    "fractions",
)


def ladder(
    small: list[Puzzle], three_cards: list[Puzzle], full: list[Puzzle], random: Random
) -> dict[str, list[Puzzle]]:
    """By name, the levels that have any puzzle, each rising in difficulty."""
    suited: dict[str, list[Puzzle]] = {name: [] for name in ORDER}
    for level, puzzles in (FIRST_STEPS, small), (THREE_CARDS, three_cards):
        suited[level.name] = list(filter(level.suits, puzzles))
    for puzzle in full:
        suited[next(level.name for level in LEVELS if level.suits(puzzle))].append(puzzle)
    return {
        name: sorted(
            random.sample(puzzles, min(len(puzzles), PUZZLES_A_LEVEL)),
            key=lambda each: each.difficulty or 0,
        )
        for name, puzzles in suited.items()
        if puzzles
    }
