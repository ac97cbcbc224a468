"""How hard a puzzle is for a person. All of it is integer arithmetic, the same on any machine.

Each way of solving has a cost, in sixteenths of a bit. A puzzle's ease is the sum of 2^(-cost/16)
over its ways, and its difficulty falls as its ease rises.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import isqrt
from zlib import crc32

from s24db.game.cards import Hand
from s24db.game.values import Value, calculate
from s24db.solving.weights import HAND_WEIGHTS, SCALE, STEP_WEIGHTS

UNITS_PER_BIT = 16
STEP_COST = 35  # Not fitted, as all timed hands have three steps; it makes longer hands harder.
REGROUPING_COST = 128  # Only orders solutions, so that `6+6+6+6` is shown and not `6+6+(6+6)`.
LOWEST_COST, HIGHEST_COST = -100, 620  # 45 bits, so that any five-card sum fits 64.
AWKWARD_CARDS = (7, 11, 13)
MAX_TENTHS = 1000
REVISION = 2  # Raise it when a change of code, and not of a number here, changes scores or order.

_PARAMETERS = (
    (REVISION, UNITS_PER_BIT, STEP_COST, REGROUPING_COST, LOWEST_COST, HIGHEST_COST),
    (AWKWARD_CARDS, MAX_TENTHS, STEP_WEIGHTS, HAND_WEIGHTS, SCALE),
)
MODEL = f"steps-{crc32(repr(_PARAMETERS).encode()):08x}"
"""The name under which a file records what scored it."""


def step_features(
    operator: str, left: Value, right: Value, joins_results: bool, is_last: bool, target: int
) -> dict[str, int]:
    """What makes one step easy or hard. `joins_results` says that neither operand is a card."""
    result, denominator = calculate(operator, left, right)
    whole = denominator == 1
    adds = operator in "+-"
    return {
        "multiplication": operator == "*" and (1, 1) not in (left, right),
        "division": operator == "/" and right not in (left, (1, 1)),
        "fraction": not whole,
        "negative": result < 0,
        "gives_zero": result == 0,
        "gives_one": whole and result == 1,
        "gives_tens": whole and not is_last and result > 0 and result % 10 == 0,
        "gives_divisor": whole and not is_last and result > 1 and target % result == 0,
        "bits_to_remember": 0 if is_last else result.bit_length(),
        "equal_operands": left == right,
        "odd_pair": adds and left[0] % 2 == 1 and right[0] % 2 == 1,
        "adds_results": adds and joins_results,
    }


def hand_features(hand: Hand) -> dict[str, int]:
    """What makes a whole hand easy or hard to search."""
    return {
        "different_cards": len(set(hand)),
        "ones": hand.count(1),
        "awkward_cards": sum(card in AWKWARD_CARDS for card in hand),
    }


@lru_cache(maxsize=1 << 16)
def step_cost(
    operator: str, left: Value, right: Value, joins_results: bool, is_last: bool, target: int
) -> int:
    """The weighted features of one step."""
    features = step_features(operator, left, right, joins_results, is_last, target)
    return STEP_COST + sum(STEP_WEIGHTS[name] * count for name, count in features.items())


def hand_cost(hand: Hand) -> int:
    """What the hand adds to the cost of each of its ways."""
    return sum(HAND_WEIGHTS[name] * count for name, count in hand_features(hand).items())


EASE_BY_COST = [
    # Four square roots make the sixteenth root.
    isqrt(isqrt(isqrt(isqrt(1 << (HIGHEST_COST - cost)))))
    for cost in range(LOWEST_COST, HIGHEST_COST + 1)
]


def ease_thresholds(scale: dict[int, int]) -> list[int]:
    """Ascending. Each one that a puzzle's ease reaches takes a tenth off its difficulty."""
    return sorted(
        low_ease + (high_ease - low_ease) * (high - tenths) // (high - low)
        for (low, high_ease), (high, low_ease) in pairwise(scale.items())
        for tenths in range(low + 1, high + 1)
    )


EASE_THRESHOLDS = ease_thresholds(SCALE)


def ease(costs: Iterable[int], extra: int = 0) -> int:
    """The summed ease of a hand's ways, given the total step cost of each and what all add."""
    clipped = (min(max(cost + extra, LOWEST_COST), HIGHEST_COST) for cost in costs)
    return sum(EASE_BY_COST[cost - LOWEST_COST] for cost in clipped)


def difficulty_tenths(total_ease: int, thresholds: list[int] = EASE_THRESHOLDS) -> int:
    """The difficulty, from 0 to 1000."""
    return MAX_TENTHS - bisect_right(thresholds, total_ease)
