"""The difficulty model of the first released pages. It must never change.

Those pages saved a child's stars by level, but not which puzzles each level had. Dealing their
ladder again with this model tells which puzzle each saved star belongs to. It shares most features
with today's model, and tests on those pages show if one of them changes.
"""

from dataclasses import replace

from s24db.game.puzzle import Puzzle
from s24db.game.scales import grade_of
from s24db.game.values import Value, calculate
from s24db.solving.difficulty import (
    Layout,
    Model,
    difficulty_tenths,
    ease,
    ease_thresholds,
    hand_features,
    step_features,
)
from s24db.solving.ways import Way, ways_of

# The scale: a puzzle with the nth ease below had the nth difficulty here, in tenths.
_TENTHS = (0, 5, 20, *range(50, 951, 50), 980, 995, 1000)
# fmt: off
_EASES = (
    6884937567328, 79284700738, 18801848322, 9760858353, 4455564823, 2656701688, 1969251187,
    1416683330, 1143030625, 874155027, 688168204, 550404968, 431765440, 340749027,
    276960201, 217418834, 159732870, 115630264, 89050288, 60889007, 36633861,
    15781209, 2840079, 422180, 17866,
)
# fmt: on
_THRESHOLDS = ease_thresholds(dict(zip(_TENTHS, _EASES, strict=True)))
_WEIGHTS = {
    "step": 35,
    "negative": 73,
    "gives_zero": -9,
    "gives_one": -34,
    "fraction": 38,
    "equal_operands": -10,
    "multiplication": 3,
    "division": 15,
    "odd_pair": 8,
    "adds_results": -22,
    "bits_to_remember": 10,
    "gives_tens": -10,
    "gives_divisor": -10,
} | {"different_cards": 17, "ones": -31, "awkward_cards": -9, "factor_cards": 0, "multiples": 0}


def _step_features(
    operator: str, left: Value, right: Value, layout: Layout, is_last: bool, target: int
) -> dict[str, int]:
    return step_features(operator, left, right, layout, is_last, target) | {
        "gives_zero": calculate(operator, left, right)[0] == 0,
        "multiplication": operator == "*" and (1, 1) not in (left, right),
    }


_FIRST = Model(_step_features, lambda _: {}, hand_features, _WEIGHTS, _THRESHOLDS)


def as_first_graded(puzzle: Puzzle, ways: list[Way]) -> Puzzle:
    """The puzzle with the difficulty and the grade that those pages gave it."""
    target = puzzle.target
    costs = (way.cost for way in ways_of([each.tree for each in ways], target, _FIRST))
    total_ease = ease(costs, _FIRST.hand_cost(puzzle.cards, target))
    difficulty = difficulty_tenths(total_ease, _THRESHOLDS) / 10
    return replace(puzzle, difficulty=difficulty, grade=grade_of(difficulty))
