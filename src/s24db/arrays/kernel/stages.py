"""Stages 1 to 5, as the package describes them."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from s24db.arrays.blocks import Block
from s24db.arrays.groups import Array, PackedKey, places_in, run_starts
from s24db.arrays.kernel import scoring
from s24db.arrays.kernel.catalog import Catalog, Layer, catalog_for
from s24db.arrays.kernel.scoring import Rationals, StepArrays
from s24db.arrays.kernel.templates import ADD, DIVIDE, MULTIPLY, apply
from s24db.game.scales import FRACTIONS
from s24db.game.targets import Targets
from s24db.game.variants import STANDARD, Variant
from s24db.solving.difficulty import REGROUPING_COST

CLASS = PackedKey(multiset=14, nth_target=28, core=16)
SOLUTION = PackedKey(row=24, skill=3, negative=1, unnaturalness=4, cost=12, writing=19)
COST_OFFSET = 512  # Keeps the packed cost positive.
NO_SOLUTION = np.iinfo(np.int64).max


class Values(NamedTuple):
    """Unreduced values, each [form, multiset]. A *cell* is a flat index into these."""

    numerator: Array
    denominator: Array

    def reduced(self, cell: Array) -> Rationals:
        numerator, denominator = self.numerator.take(cell), self.denominator.take(cell)
        unusual = np.flatnonzero((denominator != 1) & (denominator != 0))
        above, below = numerator[unusual], denominator[unusual]
        common = np.gcd(above, below) * np.sign(below)
        numerator[unusual], denominator[unusual] = above // common, below // common
        return Rationals(numerator, denominator)


class Hits(NamedTuple):
    """Forms whose value is a target. Each array is [hit]."""

    form: Array
    multiset: Array
    target: Array


class HitTrees(NamedTuple):
    """The trees of some hits. Each array is [tree]."""

    hit: Array
    number: Array  # In the catalog.
    valid: Array  # False where it divides by zero, as in a/(b/0), which has the form of a*0/b.
    steps: list[StepArrays]


class Solved(NamedTuple):
    """The solutions of a block's multisets, before any variant is applied."""

    tree: Array  # [way]: its number in the catalog.
    key: Array  # [way]: the fields of SOLUTION from skill to cost.
    is_whole: Array  # [way]: whether every step gives a whole number.
    least_step: Array  # [way]: the lowest numerator that a step gives.
    ease: Array  # [way]
    way_class: Array  # [way]
    class_puzzle: Array  # [class]
    puzzle_multiset: Array  # [puzzle], ascending.
    puzzle_target: Array  # [puzzle], ascending within a multiset.


class VariantRows(NamedTuple):
    """What one variant stores for a block, in key order."""

    hand: Array  # [puzzle]: an index into `block.hands(variant)`.
    target: Array  # [puzzle]
    solution_count: Array  # [puzzle]
    skill: Array  # [puzzle]
    difficulty_tenths: Array  # [puzzle]
    puzzle: Array  # [solution]
    rank: Array  # [solution]
    writing: Array  # [solution]


def evaluate_forms(catalog: Catalog, distinct: Array) -> Values:
    # No numerator or denominator gets as far as this, even though they are not reduced.
    reach = (int(np.abs(distinct).max()) + 1) ** len(catalog.pattern)
    dtype = np.int32 if reach < 2**31 - 1 else np.int64
    numerator, denominator = np.empty((2, catalog.form_count, len(distinct)), dtype=dtype)
    numerator[: distinct.shape[1]], denominator[: distinct.shape[1]] = distinct.T, 1
    for forms, operator, left, right in catalog.recipes:
        operands = (
            side.take(form, 0) for form in (left, right) for side in (numerator, denominator)
        )
        numerator[forms], denominator[forms] = apply(operator, *operands)
    return Values(numerator, denominator)


def find_hits(values: Values, targets: Targets) -> Hits:
    if targets.size == 1:  # Then multiplying will do, which is much quicker than dividing.
        return find_own_hits(values, np.full(values.numerator.shape[1], targets.nth(0)))
    numerator, denominator = values.numerator.ravel(), values.denominator.ravel()
    most = np.iinfo(numerator.dtype).max
    edges = np.clip([(low, high + 1) for low, high in targets.spans], -most, most).ravel()
    with np.errstate(divide="ignore"):
        cell = np.flatnonzero(np.fmod(numerator, denominator) == 0)
    cell = cell[denominator[cell] != 0]
    target = numerator[cell] // denominator[cell]
    wanted = np.searchsorted(edges, target, side="right") & 1 == 1
    form, multiset = np.divmod(cell[wanted], values.numerator.shape[1])
    return Hits(form, multiset, target[wanted])


def find_own_hits(values: Values, targets: Array) -> Hits:
    """`find_hits`, where each multiset has a target of its own."""
    numerator, denominator = values
    # A target or a product that wraps can only add a cell, which is dropped below.
    cell = np.flatnonzero(numerator == denominator * targets.astype(numerator.dtype))
    cell = cell[denominator.take(cell) != 0]
    form, multiset = np.divmod(cell, len(targets))
    target, remainder = np.divmod(numerator.take(cell), denominator.take(cell))
    wanted = (remainder == 0) & (target == targets[multiset])
    return Hits(form[wanted], multiset[wanted], target[wanted])


def expand_to_trees(layer: Layer, hits: Hits, values: Values) -> HitTrees:
    hit, number = layer.trees_of_form.expand(hits.form - layer.forms.start)
    multiset, width = hits.multiset[hit], values.numerator.shape[1]
    valid = np.ones(len(hit), dtype=bool)
    steps, table = [], layer.steps
    target = Rationals(hits.target[hit], np.ones_like(hit, dtype=hits.target.dtype))

    def of_each_tree(form: Array) -> Rationals:
        return values.reduced(form.take(number) * np.intp(width) + multiset)

    for index in range(len(table.operator)):
        left, right = (of_each_tree(form[index]) for form in (table.left, table.right))
        result = of_each_tree(table.result[index]) if index else target
        operator, layout = (each[index].take(number) for each in (table.operator, table.layout))
        step = StepArrays(operator, left, right, result, layout, is_last=index == 0)
        valid &= (step.operator != DIVIDE) | (right.numerator != 0)
        steps.append(step)
    return HitTrees(hit, number, valid, steps)


def shorten_cores(layer: Layer, hits: Hits, trees: HitTrees, core: Array) -> None:
    """Give each hit the best core among its trees with one idle operand struck out.

    Whatever does nothing in a form is a single operand in one of its trees. What is left has
    the same value, so it is a smaller hit, whose entry in `core` [form, multiset] is final.
    """
    for step, only_left, only_right in zip(
        trees.steps, layer.steps.only_left, layer.steps.only_right, strict=True
    ):
        adds, multiplies = step.operator == ADD, step.operator == MULTIPLY
        scales = multiplies | (step.operator == DIVIDE)
        left_zero, right_zero = step.left.numerator == 0, step.right.numerator == 0
        right_is_idle = (~scales & right_zero) | (scales & (step.right.equals(1) | left_zero))
        left_is_idle = (adds & left_zero) | (multiplies & (step.left.equals(1) | right_zero))
        for idle, rest in (right_is_idle, only_left), (left_is_idle, only_right):
            tree = np.flatnonzero(idle & trees.valid)
            hit = trees.hit[tree]
            multiset = hits.multiset[hit]
            shorter = core[rest[trees.number[tree]], multiset]
            np.minimum.at(core.ravel(), hits.form[hit] * core.shape[1] + multiset, shorter)


def score_and_group(block: Block, hits: Hits, trees: HitTrees, core: Array) -> Solved:
    target, hands = hits.target[trees.hit], np.array(block.hands(STANDARD))
    has_ace = bool((hands == 1).any())  # Most blocks have none, which spares work.
    cost = reduce(np.add, (scoring.step_cost(step, target) for step in trees.steps))
    skill = np.max([scoring.step_skill(step) for step in trees.steps], axis=0)
    least_step = np.min([step.result.numerator for step in trees.steps], axis=0)
    key = SOLUTION.pack(
        skill=skill,
        negative=least_step < 0,
        unnaturalness=scoring.unnaturalness(trees.steps, target, has_ace),
        cost=cost + COST_OFFSET,
    )
    cost += scoring.hand_cost(hands, hits.multiset, hits.target)[trees.hit]
    if has_ace and len(set(block.pattern)) == len(block.pattern):
        cost += scoring.way_cost(trees.steps)
    ease = scoring.ease(cost)

    targets, nth_target = np.unique(hits.target, return_inverse=True)
    classes, hit_class = np.unique(
        CLASS.pack(
            multiset=hits.multiset, nth_target=nth_target, core=core[hits.form, hits.multiset]
        ),
        return_inverse=True,
    )
    _, first, class_puzzle = np.unique(
        CLASS.through(classes, "nth_target"), return_index=True, return_inverse=True
    )
    return Solved(
        tree=trees.number[trees.valid],
        key=key[trees.valid],
        is_whole=(skill < FRACTIONS)[trees.valid],
        least_step=least_step[trees.valid],
        ease=ease[trees.valid],
        way_class=hit_class[trees.hit[trees.valid]],
        class_puzzle=class_puzzle,
        puzzle_multiset=CLASS.field(classes[first], "multiset"),
        puzzle_target=targets[CLASS.field(classes[first], "nth_target")],
    )


def solve_hits(catalog: Catalog, block: Block, values: Values, every_hit: Hits) -> Solved:
    """Stages 3 and 4."""
    core = np.empty_like(values.numerator, dtype=np.int32)  # Only hits are ever read.
    core[every_hit.form, every_hit.multiset] = catalog.core_rank[every_hit.form]
    for layer in catalog.layers:
        start, stop = np.searchsorted(every_hit.form, (layer.forms.start, layer.forms.stop))
        hits = Hits(*(column[start:stop] for column in every_hit))
        trees = expand_to_trees(layer, hits, values)
        shorten_cores(layer, hits, trees, core)
    return score_and_group(block, hits, trees, core)


def choose_rows(catalog: Catalog, block: Block, solved: Solved, variant: Variant) -> VariantRows:
    """Stage 5."""
    writings, orders = catalog.writings(variant), len(block.orders(variant))
    way, writing = writings.of_tree.expand(solved.tree)
    if (least := variant.least_step) is not None:
        legal = (solved.is_whole & (solved.least_step >= least))[way]
        way, writing = way[legal], writing[legal]
    way_class, order = solved.way_class[way], writings.order[writing]
    key = solved.key[way] + SOLUTION.pack(
        cost=writings.regroupings[writing] * REGROUPING_COST, writing=writings.number[writing]
    )
    easiest = np.full(len(solved.class_puzzle) * orders, NO_SOLUTION)  # [class * order]
    np.minimum.at(easiest, way_class * orders + order, key)
    ease = np.zeros(len(solved.puzzle_target) * orders, dtype=np.int64)  # [puzzle * order]
    np.add.at(ease, solved.class_puzzle[way_class] * orders + order, solved.ease[way])

    # Rows go by multiset, then order, then target; `stored` lists each [puzzle * order] so.
    stored = np.argsort(
        (solved.puzzle_multiset[:, None] * orders + np.arange(orders)).ravel().astype(np.uint16),
        kind="stable",
    )
    place = places_in(stored)
    found = np.flatnonzero(easiest != NO_SOLUTION)
    its_place = place[solved.class_puzzle[found // orders] * orders + found % orders]
    keys = np.sort(SOLUTION.pack(row=its_place) + easiest[found])

    starts = run_starts(SOLUTION.through(keys, "row"))
    counts = np.diff(starts, append=len(keys))
    kept = stored[SOLUTION.field(keys[starts], "row")]
    puzzle, order = np.divmod(kept, orders)
    row = np.repeat(np.arange(len(starts)), counts)
    return VariantRows(
        hand=solved.puzzle_multiset[puzzle] * orders + order,
        target=solved.puzzle_target[puzzle],
        solution_count=counts,
        skill=SOLUTION.field(keys[starts], "skill"),
        difficulty_tenths=scoring.difficulty_tenths(ease[kept]),
        puzzle=row,
        rank=np.arange(len(keys)) - starts[row] + 1,
        writing=SOLUTION.field(keys, "writing"),
    )


def solve_block(block: Block, variants: list[Variant], targets: Targets) -> Iterator[VariantRows]:
    """The rows of each variant in turn."""
    catalog = catalog_for(block.pattern)
    values = evaluate_forms(catalog, np.array(block.distinct))
    solved = solve_hits(catalog, block, values, find_hits(values, targets))
    return (choose_rows(catalog, block, solved, variant) for variant in variants)
