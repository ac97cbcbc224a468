"""The plain solver: the readable definition of what a database holds."""

from typing import NamedTuple

from s24db.errors import InputError
from s24db.game.cards import HandLike, hand_text, read_hand
from s24db.game.forms import Form, card_form, join_forms
from s24db.game.puzzle import Puzzle, check_limit, solutions_from
from s24db.game.scales import DEDUPE_LEVELS, FRACTIONS, OPERATOR_SKILL, SKILLS, check_choice
from s24db.game.targets import read_target
from s24db.game.trees import Tree, regroupings, write
from s24db.game.values import Value, calculate
from s24db.game.variants import variant_named
from s24db.solving.cores import core
from s24db.solving.difficulty import REGROUPING_COST, difficulty_tenths, ease, step_cost
from s24db.solving.search import Search

MAX_TREES = 250_000


class Way(NamedTuple):
    """A tree, with what it asks of a player."""

    tree: Tree
    value: Value
    form: Form
    skill: int
    has_negative_step: bool
    cost: int

    def effort(self) -> tuple[int, bool, int, tuple[int, str, tuple[int, ...]]]:
        """The key that puts the easiest way first."""
        cost = self.cost + REGROUPING_COST * regroupings(self.tree)
        return self.skill, self.has_negative_step, cost, self.tree.order


def find_ways(search: Search, target: int) -> list[Way]:
    """Every syntactically different solution, easiest first."""
    if search.count((target, 1)) > MAX_TREES:
        raise InputError(
            f"{hand_text(search.hand)} makes {target} in too many ways to list; "
            f"the limit is {MAX_TREES:,} trees"
        )
    studied: dict[Tree, Way] = {}

    def study(tree: Tree) -> Way:
        if not tree.operator:
            return Way(tree, (tree.cards[0], 1), card_form(tree.cards[0]), 0, False, 0)
        for operand in tree.operands:
            if operand not in studied:
                studied[operand] = study(operand)
        left, right = studied[tree.operands[0]], studied[tree.operands[1]]
        value = calculate(tree.operator, left.value, right.value)
        skill = OPERATOR_SKILL[tree.operator] if value[1] == 1 else FRACTIONS
        joins_results = bool(left.tree.operator and right.tree.operator)
        is_last = len(tree.cards) == len(search.hand)
        cost = step_cost(tree.operator, left.value, right.value, joins_results, is_last, target)
        return Way(
            tree,
            value,
            join_forms(tree.operator, left.form, right.form),
            max(skill, left.skill, right.skill),
            value[0] < 0 or left.has_negative_step or right.has_negative_step,
            cost + left.cost + right.cost,
        )

    return sorted(map(study, search.trees((target, 1))), key=Way.effort)


def easiest_members(ways: list[Way], dedupe: str) -> list[Way]:
    """The first way of each class, at one level of sameness."""
    if dedupe == "syntactic":
        return ways
    classes: dict[Form, Way] = {}
    for way in ways:
        classes.setdefault(way.form if dedupe == "algebraic" else core(way.form), way)
    return list(classes.values())


def solve_search(
    search: Search, target: int, dedupe: str = "distinct", limit: int | None = None
) -> Puzzle:
    """Solve the hand of a search for one target."""
    ways = find_ways(search, target)
    members = easiest_members(ways, dedupe)
    tenths = difficulty_tenths(ease(search.hand, (way.cost for way in ways)))
    return Puzzle(
        cards=search.hand,
        target=target,
        variant=search.variant.name,
        dedupe=dedupe,
        source="solver",
        skill=SKILLS[ways[0].skill] if ways else None,
        difficulty=tenths / 10 if ways else None,
        solution_count=len(members),
        solutions=solutions_from((write(way.tree) for way in members[:limit]), search.variant),
    )


def solve(
    cards: HandLike,
    target: int = 24,
    variant: str = "standard",
    *,
    dedupe: str = "distinct",
    limit: int | None = None,
) -> Puzzle:
    """Solve a hand on the spot, with the result that a database would give."""
    check_choice("level of sameness", dedupe, DEDUPE_LEVELS)
    check_limit(limit)
    search = Search(read_hand(cards), variant_named(variant))
    return solve_search(search, read_target(target), dedupe, limit)
