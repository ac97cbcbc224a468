"""The difficulty model of the first released pages. It must never change.

Those pages saved a child's stars by level, but not which puzzles each level had. Dealing their
ladder again with this model tells which puzzle each saved star belongs to.
"""

from dataclasses import replace
from functools import lru_cache

from s24db.game.puzzle import Puzzle
from s24db.game.scales import grade_of
from s24db.game.trees import Tree
from s24db.game.values import Value, calculate
from s24db.solving.difficulty import difficulty_tenths, ease, ease_thresholds
from s24db.solving.ways import Way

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
_STEP_WEIGHTS = {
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
}
_HAND_WEIGHTS = {"different_cards": 17, "ones": -31, "awkward_cards": -9}


def as_first_graded(puzzle: Puzzle, ways: list[Way]) -> Puzzle:
    """The puzzle with the difficulty and the grade that those pages gave it."""
    cards = puzzle.cards
    features = {
        "different_cards": len(set(cards)),
        "ones": cards.count(1),
        "awkward_cards": sum(card in (7, 11, 13) for card in cards),
    }
    of_hand = sum(_HAND_WEIGHTS[name] * count for name, count in features.items())
    costs = (_cost_and_value(way.tree, puzzle.target, is_last=True)[0] for way in ways)
    difficulty = difficulty_tenths(ease(costs, of_hand), _THRESHOLDS) / 10
    return replace(puzzle, difficulty=difficulty, grade=grade_of(difficulty))


def _cost_and_value(tree: Tree, target: int, is_last: bool = False) -> tuple[int, Value]:
    if not tree.operator:
        return 0, tree.cards[0].as_integer_ratio()
    (of_left, left), (of_right, right) = (_cost_and_value(each, target) for each in tree.operands)
    joins_results = all(each.operator for each in tree.operands)
    of_step = _step_cost(tree.operator, left, right, joins_results, is_last, target)
    return of_left + of_right + of_step, calculate(tree.operator, left, right)


@lru_cache(maxsize=1 << 16)
def _step_cost(
    operator: str, left: Value, right: Value, joins_results: bool, is_last: bool, target: int
) -> int:
    result, denominator = calculate(operator, left, right)
    is_whole, adds = denominator == 1, operator in "+-"
    is_kept_in_mind = not is_last and is_whole and result > 1
    features = {
        "step": 1,
        "negative": result < 0,
        "gives_zero": result == 0,
        "gives_one": is_whole and result == 1,
        "fraction": not is_whole,
        "equal_operands": left == right,
        "multiplication": operator == "*" and (1, 1) not in (left, right),
        "division": operator == "/" and right not in (left, (1, 1)),
        "odd_pair": adds and left[0] % 2 == 1 and right[0] % 2 == 1,
        "adds_results": adds and joins_results,
        "bits_to_remember": 0 if is_last else result.bit_length(),
        "gives_tens": is_kept_in_mind and result % 10 == 0,
        "gives_divisor": is_kept_in_mind and target % result == 0,
    }
    return sum(_STEP_WEIGHTS[name] * count for name, count in features.items())
