"""The difficulty model of `solving.difficulty`, on arrays."""

from typing import NamedTuple

import numpy as np

from s24db.batch.kernel.arrays import Array
from s24db.batch.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL
from s24db.game.values import ORDINARY
from s24db.solving import difficulty
from s24db.solving.weights import STEP_WEIGHTS

_SKILL = np.array([OPERATOR_SKILL[operator] for operator in ORDINARY], dtype=np.int8)
_EASE = np.array(difficulty.EASE_BY_COST)
_THRESHOLDS = np.array(difficulty.EASE_THRESHOLDS)


class Rationals(NamedTuple):
    """Values in lowest terms."""

    numerator: Array
    denominator: Array

    def equals(self, number: int | Array) -> Array:
        equal: Array = (self.numerator == number) & (self.denominator == 1)
        return equal


class StepArrays(NamedTuple):
    """One step of each of many trees. Each array is [tree]."""

    operator: Array
    left: Rationals
    right: Rationals
    result: Rationals
    joins_results: Array
    is_last: bool


def step_skill(step: StepArrays) -> Array:
    return np.where(step.result.denominator == 1, _SKILL[step.operator], np.int8(FRACTIONS))


def step_cost(step: StepArrays, target: Array) -> Array:
    operator, left, right = step.operator, step.left, step.right
    result, whole = step.result.numerator, step.result.denominator == 1
    adds = (operator == ADD) | (operator == SUBTRACT)
    equal = (left.numerator == right.numerator) & (left.denominator == right.denominator)
    features = {
        "multiplication": (operator == MULTIPLY) & ~left.equals(1) & ~right.equals(1),
        "division": (operator == DIVIDE) & ~equal & ~right.equals(1),
        "fraction": ~whole,
        "negative": result < 0,
        "gives_zero": result == 0,
        "gives_one": whole & (result == 1),
        "equal_operands": equal,
        "odd_pair": adds & (left.numerator & right.numerator & 1 == 1),
        "adds_results": adds & step.joins_results,
    }
    if not step.is_last:
        features["gives_tens"] = whole & (result > 0) & (result // 10 * 10 == result)
        features["gives_divisor"] = whole & (result > 1) & (target % np.maximum(result, 1) == 0)
        features["bits_to_remember"] = np.frexp(result)[1]  # The bit length, exactly.
    cost = np.full(len(operator), difficulty.STEP_COST, dtype=np.int16)
    for name, count in features.items():
        cost += count * np.int16(STEP_WEIGHTS[name])
    return cost


def unnaturalness(steps: list[StepArrays], target: Array) -> Array:
    """As in `solving.ways`. The last step comes first."""
    passes_target = np.zeros(len(target), dtype=bool)
    for step in steps[1:]:
        passes_target |= step.result.equals(target)
    return np.where(passes_target, steps[0].operator == ADD, 2)


def ease(cost: Array) -> Array:
    """The ease of ways whose cost includes the hand's."""
    return _EASE.take(cost - difficulty.LOWEST_COST, mode="clip")


def difficulty_tenths(total_ease: Array) -> Array:
    return difficulty.MAX_TENTHS - np.searchsorted(_THRESHOLDS, total_ease, side="right")
