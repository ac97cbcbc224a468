"""The plain solver: the definition of what a database holds.

A puzzle's *ways* are all the legal trees that make its target. Ways that are the same, at a level
of sameness, form a *class*. Its *solutions* are the easiest way of each class, easiest first.
"""

from collections.abc import Callable

from s24db.game.cards import hand_text, is_whole
from s24db.game.puzzle import Facts, Puzzle, puzzle_from
from s24db.game.scales import Dedupe
from s24db.game.trees import write
from s24db.solving.all_trees import TreeSearch
from s24db.solving.cores import core
from s24db.solving.countdown import SHOW, as_said, is_the_show
from s24db.solving.difficulty import CLASSIC, Model, difficulty_tenths, ease
from s24db.solving.ways import Way, effort, ways_of
from s24db.support.errors import InputError
from s24db.support.phrases import argument

MAX_TREES = 250_000
CLASS_OF: dict[str, Callable[[Way], object]] = {
    "syntactic": lambda way: way.tree,
    "algebraic": lambda way: way.form,
    "distinct": lambda way: core(way.form),
}


def model_of(search: TreeSearch) -> Model:
    return SHOW if is_the_show(search.variant, len(search.hand)) else CLASSIC


def find_ways(search: TreeSearch, target: int) -> list[Way]:
    """Every way to make the target, easiest first."""
    if search.count((target, 1)) > MAX_TREES:
        raise InputError(
            f"{hand_text(search.hand)} makes {target} in too many ways to list; "
            f"the limit is {MAX_TREES:,} trees, so ask for {argument('one', True)}"
        )
    return sorted(ways_of(search.trees((target, 1)), target, model_of(search)), key=effort)


def easiest_members(ways: list[Way], dedupe: Dedupe) -> list[Way]:
    """The first way of each class."""
    first: dict[object, Way] = {}
    for way in ways:
        first.setdefault(CLASS_OF[dedupe](way), way)
    return list(first.values())


def solve_search(search: TreeSearch, target: int, ways: list[Way] | None = None) -> Puzzle:
    """Solve the hand of a search for one target, whose ways may already have been found."""
    facts = facts_of(search, target, ways or find_ways(search, target))
    return puzzle_from((search.hand, target, search.variant), "solver", facts)


def facts_of(
    search: TreeSearch,
    target: int,
    ways: list[Way],
    dedupe: Dedupe = "distinct",
    limit: int | None = None,
) -> Facts:
    members = easiest_members(ways, dedupe)
    trees = [way.tree for way in members[:limit]]
    if (model := model_of(search)) is SHOW and dedupe != "syntactic":
        trees = [as_said(each, search.variant) for each in trees]
    costs = (way.cost + model.cost(model.way_features(way.tree)) for way in ways)
    tenths = difficulty_tenths(ease(costs, model.hand_cost(search.hand, target)), model.thresholds)
    skill = min((way.skill for way in ways), default=None)
    is_graded = bool(ways) and is_whole(search.hand)
    return list(map(write, trees)), len(members), skill, tenths if is_graded else None
