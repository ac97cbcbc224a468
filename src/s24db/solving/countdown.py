"""Countdown as it is played: its points, its difficulty, and how its solutions are said."""

from collections.abc import Iterable
from functools import lru_cache

from s24db.game.cards import is_natural
from s24db.game.trees import Tree, applied, evaluate, join
from s24db.game.values import Value, calculate
from s24db.game.variants import Variant
from s24db.solving.countdown_scale import SHOW_SCALE
from s24db.solving.difficulty import Layout, ease, ease_thresholds, step_cost
from s24db.solving.weights import STEP_WEIGHTS

POINTS_WITHIN = {0: 10, 5: 7, 10: 5}
ROUND_NUMBERS = (100, 25)  # Players build on their multiples, and hold 375 as fifteen 25s.
HEAD_START = 200  # Taken off each way's cost, so that five dear steps stay within HIGHEST_COST.


def is_the_show(variant: Variant, hand_size: int) -> bool:
    """Four cards or fewer are rated and written as in the other variants."""
    return variant.scores_nearest and hand_size > 4


def points(value: int, target: int) -> int:
    """For a legal answer."""
    return next((score for away, score in POINTS_WITHIN.items() if abs(value - target) <= away), 0)


@lru_cache(maxsize=1 << 16)
def show_step_cost(
    operator: str, left: Value, right: Value, layout: Layout, is_last: bool, target: int
) -> int:
    """`step_cost`, where a round result is as easy to remember as its count of 100s or 25s."""
    result, _ = calculate(operator, left, right)
    unit = 1 if is_last else next((each for each in ROUND_NUMBERS if result % each == 0), 1)
    bits_saved = result.bit_length() - (result // unit).bit_length()
    usual = step_cost(operator, left, right, layout, is_last, target)
    return usual - STEP_WEIGHTS["bits_to_remember"] * bits_saved


def show_ease(costs: Iterable[int]) -> int:
    return ease(costs, -HEAD_START)


SHOW_THRESHOLDS = ease_thresholds(SHOW_SCALE)


def as_said(tree: Tree, variant: Variant) -> Tree:
    """As a contestant says it, if the steps stay legal: `9-(7-2)` would become `9+2-7`."""
    said = _big_part_first(tree) if is_natural(tree.cards) else tree
    return said if variant.allows_steps(said) and not variant.bans_broken(said) else tree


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
