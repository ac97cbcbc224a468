"""Countdown as it is played: its points, its difficulty, and how its solutions are said."""

from s24db.game.cards import Hand, is_natural
from s24db.game.trees import Tree, applied, evaluate, join
from s24db.game.values import Value, calculate, is_by_one
from s24db.game.variants import Variant
from s24db.solving.countdown_weights import SCALE, WEIGHTS
from s24db.solving.difficulty import Layout, Model, ease_thresholds

POINTS_WITHIN = {0: 10, 5: 7, 10: 5}
LARGE = 25  # The least of the large cards. The others are its multiples.
TIMES_TABLES = 12
HEAD_START = 120


def is_the_show(variant: Variant, hand_size: int) -> bool:
    """Four cards or fewer are rated and written as in the other variants."""
    return variant.scores_nearest and hand_size > 4


def points(value: int, target: int) -> int:
    """For a legal answer."""
    return next((score for away, score in POINTS_WITHIN.items() if abs(value - target) <= away), 0)


def _step_features(
    operator: str, left: Value, right: Value, layout: Layout, is_last: bool, target: int
) -> dict[str, int]:
    result, _ = calculate(operator, left, right)
    low, high = sorted((abs(left[0]), abs(right[0])))
    adds, by_one = operator in "+-", is_by_one(operator, left, right)
    multiplies = operator == "*" and not by_one
    is_long = multiplies and high > TIMES_TABLES and low != 10
    is_awkward = (
        multiplies and high > 10 and all(each % 10 and each % LARGE for each in (low, high))
    )
    return {
        "step": 1,
        "smaller_bits": low.bit_length(),
        "both_small": high <= TIMES_TABLES,
        "hundreds": (low % 100 == 0) + (high % 100 == 0),
        "by_one": by_one,
        "adds_large": adds and low > TIMES_TABLES,
        "adds_results": adds and layout.joins_results,
        "subtracted_bits": (operator == "-") * low.bit_length(),
        "off_round_bits": is_long * min(high % LARGE, -high % LARGE).bit_length(),
        "awkward_bits": is_awkward * low.bit_length(),
        "far_product": multiplies and result > 100 and abs(result - target) > high,
        "divided_bits": (operator == "/" and not by_one) * high.bit_length(),
        "ends_on_factor": is_last and not adds,
    }


def _way_features(tree: Tree) -> dict[str, int]:
    return {"large_used": sum(card >= LARGE for card in tree.cards)}


def _hand_features(hand: Hand, target: int) -> dict[str, int]:
    return {
        "large_dealt": min(sum(card >= LARGE for card in hand), 2),
        "target_hundreds": min(target // 100, 9),
    }


SHOW = Model(
    _step_features, _way_features, _hand_features, WEIGHTS, ease_thresholds(SCALE), HEAD_START
)


def as_said(tree: Tree, variant: Variant) -> Tree:
    """As a contestant says it, if the steps stay legal: `9-(7-2)` would become `9+2-7`."""
    said = _big_part_first(tree) if is_natural(tree.cards) else tree
    return tree if variant.illegal_step(said) or variant.bans_broken(said) else said


def _big_part_first(tree: Tree) -> Tree:
    """Each sum from its largest term, with what is taken away last: `8*100+50-4`."""
    if not tree.operator:
        return tree
    if tree.operator not in "+-":
        return applied(tree.operator, *map(_big_part_first, tree.operands))
    terms = sorted(_terms(tree, "+"), key=lambda each: (each[0] == "-", -evaluate(each[1])[0]))
    total = terms[0][1]
    for sign, term in terms[1:]:
        total = join(sign, total, term)
    return total


def _terms(tree: Tree, sign: str) -> list[tuple[str, Tree]]:
    if tree.operator not in ("+", "-"):
        return [(sign, _big_part_first(tree))]
    left, right = tree.operands
    return _terms(left, sign) + _terms(right, "+" if sign == tree.operator else "-")
