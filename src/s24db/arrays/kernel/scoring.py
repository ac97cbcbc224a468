"""The difficulty model of `solving.difficulty`, on arrays."""

from typing import NamedTuple

import numpy as np

from s24db.arrays.groups import Array
from s24db.arrays.kernel.templates import ADD, DIVIDE, MULTIPLY, SUBTRACT
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL
from s24db.game.values import ORDINARY
from s24db.solving import difficulty
from s24db.solving.weights import HAND_WEIGHTS, STEP_WEIGHTS, WAY_WEIGHTS

# A step's layout is one small integer. Its three low bits are flags for what `difficulty.Layout`
# needs to know, and the bits above them count the cards that the step's two operands hold.
LEFT_IS_CARD, RIGHT_IS_CARD, REPEATS_FACTOR, CARD_COUNT = 1, 2, 4, 8
_SKILL = np.array([OPERATOR_SKILL[operator] for operator in ORDINARY], dtype=np.int8)
_EASE = np.array(difficulty.EASE_BY_COST)
_THRESHOLDS = np.array(difficulty.CLASSIC.thresholds)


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
    layout: Array  # The sum of the flags that apply, plus CARD_COUNT times its number of cards.
    is_last: bool


def step_skill(step: StepArrays) -> Array:
    return np.where(step.result.denominator == 1, _SKILL[step.operator], np.int8(FRACTIONS))


def step_cost(step: StepArrays, target: Array) -> Array:
    operator, left, right = step.operator, step.left, step.right
    result, whole = step.result.numerator, step.result.denominator == 1
    adds = (operator == ADD) | (operator == SUBTRACT)
    equal = (left.numerator == right.numerator) & (left.denominator == right.denominator)
    features = {
        "division": (operator == DIVIDE) & ~equal & ~right.equals(1),
        "fraction": ~whole,
        "negative": result < 0,
        "gives_one": whole & (result == 1),
        "equal_operands": equal,
        "odd_pair": adds & (left.numerator & right.numerator & 1 == 1),
        "adds_results": adds & (step.layout & (LEFT_IS_CARD | RIGHT_IS_CARD) == 0),
    }
    if not step.is_last:
        features["gives_tens"] = whole & (result > 0) & (result // 10 * 10 == result)
        features["gives_divisor"] = whole & (result > 1) & (target % np.maximum(result, 1) == 0)
        features["bits_to_remember"] = np.frexp(result)[1]  # The bit length, exactly.
    cost = np.full(len(operator), difficulty.STEP_COST, dtype=np.int16)
    for name, count in features.items():
        cost += count * np.int16(STEP_WEIGHTS[name])
    # Few steps repeat a factor, so only those are looked at for the feature `multiples`.
    rare = np.flatnonzero(adds & (step.layout & REPEATS_FACTOR != 0))
    for operand in left, right:
        its = Rationals(operand.numerator[rare], operand.denominator[rare])
        rare = rare[~(its.equals(0) | its.equals(1))]
    cost[rare] += STEP_WEIGHTS["multiples"]
    return cost


def _scales(step: StepArrays) -> Array:
    scales: Array = (step.operator == MULTIPLY) | (step.operator == DIVIDE)
    return scales


def _by_one(step: StepArrays) -> tuple[Array, Array]:
    """Two masks: the steps of the form `1*x`, and those of the form `x*1` or `x/1`."""
    return (step.operator == MULTIPLY) & step.left.equals(1), _scales(step) & step.right.equals(1)


def way_cost(steps: list[StepArrays]) -> Array:
    """The cost of a spare ace. It counts only in hands whose cards all differ, so pass no other."""
    by_the_ace = np.zeros(len(steps[0].operator), dtype=bool)
    for step in steps:
        left, right = _by_one(step)
        by_the_ace |= left & (step.layout & LEFT_IS_CARD != 0)
        by_the_ace |= right & (step.layout & RIGHT_IS_CARD != 0)
    is_spare: Array = by_the_ace & (np.sum([*map(_scales, steps)], axis=0, dtype=np.int8) == 1)
    return is_spare * np.int16(WAY_WEIGHTS["spare_ace"])


def hand_cost(hands: Array, hand: Array, target: Array) -> Array:
    """What its hand adds to each puzzle. A puzzle is a row number of `hands`, and a target."""
    # Only `factor_cards` depends on the target. No card is a factor of 1, so this is all the rest.
    plain = np.array(
        [difficulty.CLASSIC.hand_cost(each, 1) for each in hands.tolist()], dtype=np.int16
    )
    factors = np.zeros(len(hand), dtype=np.int16)
    for cards in hands.T.astype(target.dtype):
        card = cards.take(hand)
        factors += (card > 1) & (np.fmod(target, np.maximum(card, 1)) == 0)
    cost: Array = plain.take(hand) + factors * HAND_WEIGHTS["factor_cards"]
    return cost


def unnaturalness(steps: list[StepArrays], target: Array, has_ace: bool) -> Array:
    """How `solving.ways` orders ways that have equal skill, as a number below 16.

    Ways that make the target before their last step get 0 to 7, and the others 8 or 9. `steps`
    begins with the last step of the trees.
    """
    never = len(steps) + 1  # No earlier step has all the cards.
    cards_to_target = np.full(len(target), never, dtype=np.int8)
    starts_well = np.full(len(target), not has_ace)
    for step in steps[1:]:
        size = step.layout // CARD_COUNT
        cards_to_target = np.minimum(
            cards_to_target, np.where(step.result.equals(target), size, np.int8(never))
        )
        if has_ace:
            starts_well |= (size == 2) & ~np.logical_or(*_by_one(step))
    if len(steps) == 1:
        starts_well = ~np.logical_or(*_by_one(steps[0]))
    ends_by_adding = steps[0].operator == ADD
    passing = np.where(starts_well, cards_to_target - 2, np.int8(3)) * 2 + ends_by_adding
    key: Array = np.where(cards_to_target < never, passing, np.int8(8) + ~starts_well)
    return key


def ease(cost: Array) -> Array:
    """The ease of ways whose cost includes the hand's."""
    return _EASE.take(cost - difficulty.LOWEST_COST, mode="clip")


def difficulty_tenths(total_ease: Array) -> Array:
    return difficulty.MAX_TENTHS - np.searchsorted(_THRESHOLDS, total_ease, side="right")
