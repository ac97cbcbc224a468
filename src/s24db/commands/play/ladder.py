"""The levels of the game. `first_model` deals an earlier page's ladder again by this code."""

from collections.abc import Callable
from random import Random

from s24db.game.puzzle import Puzzle

PUZZLES_A_LEVEL = 6
SMALL_TARGET, SMALL_CARD, WARM_UP_SIZE = 10, 7, 3
_ADDING = ("addition", "subtraction")


# By each level's key in the wording, which puzzles suit it. A puzzle goes to the first of these
# that it suits, and they are played in the order of ORDER.
LEVELS: dict[str, Callable[[Puzzle], bool]] = {
    "fractions": lambda each: each.skill == "fractions",
    "expert": lambda each: each.grade == "expert",
    "hard": lambda each: each.grade == "hard",
    "dividing": lambda each: each.skill == "division",
    "medium": lambda each: each.grade == "medium",
    "adding": lambda each: each.skill in _ADDING,
    "easy": lambda each: True,
}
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
    suited["first_steps"] = [
        each for each in small if each.skill in _ADDING and max(each.cards) <= SMALL_CARD
    ]
    suited["three_cards"] = [each for each in three_cards if each.skill == "multiplication"]
    for puzzle in full:
        suited[next(name for name, suits in LEVELS.items() if suits(puzzle))].append(puzzle)
    return {
        name: sorted(
            random.sample(puzzles, min(len(puzzles), PUZZLES_A_LEVEL)),
            key=lambda each: each.difficulty or 0,
        )
        for name, puzzles in suited.items()
        if puzzles
    }
