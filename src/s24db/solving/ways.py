"""A way is one tree that solves a puzzle, with what it asks of a player."""

from typing import NamedTuple

from s24db.game.forms import Form, card_form, join_forms
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL
from s24db.game.trees import Tree, regroupings
from s24db.game.values import Value, calculate, is_by_one
from s24db.solving.difficulty import REGROUPING_COST, Model, layout_of, step_cost

NEVER = 9


class Way(NamedTuple):
    tree: Tree
    value: Value
    form: Form
    skill: int
    has_negative_step: bool
    cost: int
    cards_to_target: int  # The fewest with which a step before the last gives the target, or NEVER.
    starts_well: bool  # Some step on two cards does not multiply or divide by 1.


def effort(way: Way) -> tuple[object, ...]:
    """The key that puts the easiest way first."""
    cost = way.cost + REGROUPING_COST * regroupings(way.tree)
    cards = len(way.tree.cards)
    return cards, way.skill, way.has_negative_step, _unnaturalness(way), cost, way.tree.order


def _unnaturalness(way: Way) -> tuple[bool, int, bool]:
    """People say the idea first, then get rid of the spare cards, and take them away last.

    So `4*6*1*1` goes before `1*4*6*1`, and `3*8+9-9` before `9-9+3*8` and `(9-9+3)*8`.
    """
    if way.cards_to_target == NEVER:
        return True, not way.starts_well, False
    return False, way.cards_to_target if way.starts_well else NEVER, way.tree.operator == "+"


def ways_of(trees: list[Tree], target: int, model: Model) -> list[Way]:
    """The way of each tree. Trees share their operands, so each operand is studied once."""
    studied: dict[Tree, Way] = {}

    def operand(tree: Tree) -> Way:
        if tree not in studied:
            studied[tree] = study(tree, is_last=False)
        return studied[tree]

    def study(tree: Tree, is_last: bool) -> Way:
        if not tree.operator:
            form = card_form(tree.cards[0])
            return Way(tree, form.value, form, 0, False, 0, NEVER, False)
        return _step(
            tree, operand(tree.operands[0]), operand(tree.operands[1]), is_last, target, model
        )

    return [study(tree, is_last=True) for tree in trees]


def _step(tree: Tree, left: Way, right: Way, is_last: bool, target: int, model: Model) -> Way:
    value = calculate(tree.operator, left.value, right.value)
    skill = OPERATOR_SKILL[tree.operator] if value[1] == 1 else FRACTIONS
    cost = step_cost(
        model, tree.operator, left.value, right.value, layout_of(tree), is_last, target
    )
    size = len(tree.cards)
    own_cards = size if value == (target, 1) and not is_last else NEVER
    return Way(
        tree,
        value,
        join_forms(tree.operator, left.form, right.form),
        max(skill, left.skill, right.skill),
        value[0] < 0 or left.has_negative_step or right.has_negative_step,
        cost + left.cost + right.cost,
        min(own_cards, left.cards_to_target, right.cards_to_target),
        left.starts_well
        or right.starts_well
        or (size == 2 and not is_by_one(tree.operator, left.value, right.value)),
    )
