"""The difficulty model of the pages that saved stars but not their ladder. It never changes.

Their ladder can be dealt again from it, so that the stars are found.
"""

from dataclasses import replace

from s24db.game.puzzle import Puzzle
from s24db.game.trees import Tree
from s24db.game.values import Value, calculate
from s24db.solving.difficulty import difficulty_tenths, ease, ease_thresholds
from s24db.solving.ways import Way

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


def as_first_graded(puzzle: Puzzle, ways: list[Way]) -> Puzzle:
    cards = puzzle.cards
    of_hand = 17 * len(set(cards)) - 31 * cards.count(1) - 9 * sum(map(cards.count, (7, 11, 13)))
    costs = (_cost(way.tree, puzzle.target, is_last=True)[0] for way in ways)
    return replace(puzzle, difficulty=difficulty_tenths(ease(costs, of_hand), _THRESHOLDS) / 10)


def _cost(tree: Tree, target: int, is_last: bool = False) -> tuple[int, Value]:
    """Also the tree's value."""
    if not tree.operator:
        return 0, tree.cards[0].as_integer_ratio()
    (of_left, left), (of_right, right) = (_cost(each, target) for each in tree.operands)
    result, below = value = calculate(tree.operator, left, right)
    cost = 35 + 73 * (result < 0) - 9 * (result == 0) - 10 * (left == right)
    cost += 38 if below > 1 else -34 * (result == 1)
    if tree.operator == "*":
        cost += 3 * ((1, 1) not in (left, right))
    elif tree.operator == "/":
        cost += 15 * (right not in (left, (1, 1)))
    else:
        cost += 8 * (left[0] & right[0] & 1) - 22 * all(each.operator for each in tree.operands)
    if not is_last:
        is_plain = below == 1 and result > 1
        cost += 10 * (
            result.bit_length() - (is_plain and (result % 10 == 0) + (target % result == 0))
        )
    return of_left + of_right + cost, value
