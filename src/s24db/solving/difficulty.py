"""How hard a puzzle is for a person. All of it is integer arithmetic, the same on any machine.

Each way of solving has a cost, in sixteenths of a bit. A puzzle's ease is the sum of 2^(-cost/16)
over its ways, and its difficulty falls as its ease rises.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import isqrt
from typing import Any, NamedTuple
from zlib import crc32

from s24db.game.cards import Hand
from s24db.game.trees import Tree, steps
from s24db.game.values import Value, calculate
from s24db.solving.weights import HAND_WEIGHTS, SCALE, STEP_WEIGHTS, WAY_WEIGHTS

UNITS_PER_BIT = 16
STEP_COST = 35  # Not fitted, as all timed hands have three steps; it makes longer hands harder.
REGROUPING_COST = 128  # Only orders solutions, so that `6+6+6+6` is shown and not `6+6+(6+6)`.
LOWEST_COST, HIGHEST_COST = -100, 620  # 45 bits, so that any five-card sum fits 64.
AWKWARD_CARDS = (7, 11, 13)
MAX_TENTHS = 1000
REVISION = 3  # Raise it when a change of code, and not of a number here, changes scores or order.

_PARAMETERS = (
    (REVISION, UNITS_PER_BIT, STEP_COST, REGROUPING_COST, LOWEST_COST, HIGHEST_COST),
    (AWKWARD_CARDS, MAX_TENTHS, STEP_WEIGHTS, WAY_WEIGHTS, HAND_WEIGHTS, SCALE),
)
MODEL = f"steps-{crc32(repr(_PARAMETERS).encode()):08x}"
"""The name under which a file records what scored it."""


class Layout(NamedTuple):
    """What a step is made of, apart from the values of its operands."""

    joins_results: bool = False  # Neither operand is a card.
    repeats_factor: bool = False  # It joins a card to the product of an equal card and a result.


PLAIN_LAYOUT, _OF_RESULTS, _REPEATING = Layout(), Layout(True), Layout(False, True)


def factor_seats(step: Tree) -> tuple[int, int] | None:
    """If a step joins a card to the product of a card and a result: the seats of those cards."""
    left, right = step.operands
    card, product, start = (0, right, 1) if right.operator else (len(left.cards), left, 0)
    if (left.operator and right.operator) or product.operator != "*":
        return None
    first, second = product.operands
    if bool(first.operator) == bool(second.operator):
        return None
    return card, start + (len(first.cards) if first.operator else 0)


def layout_of(step: Tree) -> Layout:
    left, right = step.operands
    if left.operator and right.operator:
        return _OF_RESULTS
    seats = len(step.cards) > 3 and factor_seats(step)
    return _REPEATING if seats and step.cards[seats[0]] == step.cards[seats[1]] else PLAIN_LAYOUT


def step_features(
    operator: str, left: Value, right: Value, layout: Layout, is_last: bool, target: int
) -> dict[str, int]:
    """What makes one step easy or hard."""
    result, denominator = calculate(operator, left, right)
    whole = denominator == 1
    adds = operator in "+-"
    return {
        "step": 1,
        "division": operator == "/" and right not in (left, (1, 1)),
        "fraction": not whole,
        "negative": result < 0,
        "gives_one": whole and result == 1,
        "gives_tens": whole and not is_last and result > 0 and result % 10 == 0,
        "gives_divisor": whole and not is_last and result > 1 and target % result == 0,
        "bits_to_remember": 0 if is_last else result.bit_length(),
        "equal_operands": left == right,
        "odd_pair": adds and left[0] % 2 == 1 and right[0] % 2 == 1,
        "adds_results": adds and layout.joins_results,
        "multiples": adds and layout.repeats_factor and not {left, right} & {(0, 1), (1, 1)},
    }


def way_features(tree: Tree) -> dict[str, int]:
    """A sum has a way for each place that a spare ace can take, yet it is found no sooner."""
    cards, outline = tree.cards, tree.outline
    may_be = (
        1 in cards
        and outline.count("*") + outline.count("/") == 1
        and len(set(cards)) == len(cards)
    )
    return {"spare_ace": may_be and any(map(_is_by_the_ace, steps(tree)))}


def _is_by_the_ace(step: Tree) -> bool:
    left, right = (each.cards == (1,) for each in step.operands)
    return (step.operator in "*/" and right) or (step.operator == "*" and left)


def hand_features(hand: Hand, target: int) -> dict[str, int]:
    """What makes a whole hand easy or hard to search."""
    return {
        "different_cards": len(set(hand)),
        "ones": hand.count(1),
        "awkward_cards": sum(card in AWKWARD_CARDS for card in hand),
        "factor_cards": sum(card > 1 and target % card == 0 for card in hand),
    }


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


def ease(costs: Iterable[int], extra: int = 0) -> int:
    """The summed ease of a hand's ways, given the total step cost of each and what all add."""
    clipped = (min(max(cost + extra, LOWEST_COST), HIGHEST_COST) for cost in costs)
    return sum(EASE_BY_COST[cost - LOWEST_COST] for cost in clipped)


def difficulty_tenths(total_ease: int, thresholds: list[int]) -> int:
    """The difficulty, from 0 to 1000."""
    return MAX_TENTHS - bisect_right(thresholds, total_ease)


@dataclass(frozen=True, eq=False)
class Model:
    """What counts in a step, a way and a hand, what each feature costs, and the scale."""

    step_features: Callable[[str, Value, Value, Layout, bool, int], dict[str, int]]
    way_features: Callable[[Tree], dict[str, int]]
    hand_features: Callable[[Hand, int], dict[str, int]]
    weights: dict[str, int]
    thresholds: list[int]
    head_start: int = 0  # Taken off each way's cost, to keep dear ways within HIGHEST_COST.

    def cost(self, features: dict[str, int]) -> int:
        return sum(self.weights[name] * count for name, count in features.items() if count)

    def hand_cost(self, hand: Hand, target: int) -> int:
        return self.cost(self.hand_features(hand, target)) - self.head_start


@lru_cache(maxsize=1 << 16)
def step_cost(model: Model, *step: Any) -> int:
    """The step is given as `step_features` takes it."""
    return model.cost(model.step_features(*step))


_WEIGHTS = {"step": STEP_COST} | STEP_WEIGHTS | WAY_WEIGHTS | HAND_WEIGHTS
CLASSIC = Model(step_features, way_features, hand_features, _WEIGHTS, ease_thresholds(SCALE))
