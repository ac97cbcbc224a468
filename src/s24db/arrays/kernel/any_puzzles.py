"""The kernel on any list of hands that share a pattern, for all their solutions or for one."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from s24db.arrays.blocks import LARGEST_CATALOG_KEPT, Block, Pattern, pattern_of
from s24db.arrays.groups import Array, run_starts
from s24db.arrays.kernel import stages, text
from s24db.arrays.kernel.catalog import Catalog, catalog_for
from s24db.game.cards import WholeHand
from s24db.game.puzzle import Facts, facts_of_one
from s24db.game.questions import Depth
from s24db.game.targets import Targets
from s24db.game.variants import Variant

# These bound the memory of one call: the values of all forms, and the trees of those that hit.
HANDS_AT_ONCE = {2: 2048, 3: 2048, 4: 512, 5: 16}
MOST_HITS, MOST_HITS_IN_ORDER = 25_000, 5000
_kept_catalog = cache(Catalog)

Asked = Sequence[tuple[WholeHand, int | Targets]]
"""Hands that each have a target of their own, or that all have the same set of targets."""


def solve_alike(asked: Asked, variant: Variant, depth: Depth) -> list[dict[int, Facts]]:
    """For each hand, the facts of each of its targets that it makes, ascending."""
    pattern = pattern_of(asked[0][0])
    catalog = (_kept_catalog if len(pattern) <= LARGEST_CATALOG_KEPT else catalog_for)(pattern)
    at_once = HANDS_AT_ONCE[len(pattern)]
    made: list[dict[int, Facts]] = []
    while some := asked[len(made) : len(made) + at_once]:
        hands, targets = zip(*some, strict=True)
        block = Block(pattern, [tuple(sorted(set(hand))) for hand in hands], 0)
        values = stages.evaluate_forms(catalog, np.array(block.distinct))
        if isinstance(targets[0], Targets):
            hits = stages.find_hits(values, targets[0])
        else:
            hits = stages.find_own_hits(values, np.array(targets, dtype=np.int64))
        excess = len(hits.form) / (MOST_HITS_IN_ORDER if variant.ordered else MOST_HITS)
        if excess > 1 and len(some) > 1:
            at_once = max(int(len(some) / excess / 2), 1)
            continue
        if depth.one:
            rows = _one_row_each(catalog, block, values, hits, variant)
        else:
            solved = stages.solve_hits(catalog, block, values, hits)
            rows = stages.choose_rows(catalog, block, solved, variant)
        made += _by_hand(block, rows, hands, block.orders(variant), depth)
    return made


def _one_row_each(
    catalog: Catalog, block: Block, values: stages.Values, hits: stages.Hits, variant: Variant
) -> stages.VariantRows:
    """The plainest writing of each puzzle, with whole steps if it can. That needs no classes."""
    layer, writings = catalog.layers[-1], catalog.writings(variant)
    hits = stages.Hits(*(column[hits.form >= layer.forms.start] for column in hits))
    trees = stages.expand_to_trees(layer, hits, values)
    is_whole = np.all([step.result.denominator == 1 for step in trees.steps], axis=0)
    least_step = np.min([step.result.numerator for step in trees.steps], axis=0)
    is_legal = trees.valid
    if (least := variant.least_step) is not None:
        is_legal = is_legal & is_whole & (least_step >= least)
    tree, writing = writings.of_tree.expand(trees.number)
    tree, writing = tree[is_legal[tree]], writing[is_legal[tree]]
    hit = trees.hit[tree]
    hand = hits.multiset[hit] * len(block.orders(variant)) + writings.order[writing]
    plainness = stages.SOLUTION.pack(
        skill=~is_whole[tree],
        negative=least_step[tree] < 0,
        cost=writings.regroupings[writing],
        writing=writings.number[writing],
    )
    order = np.lexsort((plainness, hits.target[hit], hand))
    best = order[np.union1d(run_starts(hand[order]), run_starts(hits.target[hit[order]]))]
    ones: Array = np.ones(len(best), dtype=int)
    return stages.VariantRows(
        hand=hand[best],
        target=hits.target[hit[best]],
        solution_count=ones,
        skill=ones,  # Neither this nor the difficulty is ever read.
        difficulty_tenths=ones,
        puzzle=np.arange(len(best)),
        rank=ones,
        writing=writings.number[writing[best]],
    )


def _by_hand(
    block: Block,
    rows: stages.VariantRows,
    hands: Sequence[WholeHand],
    orders: list[Pattern],
    depth: Depth,
) -> list[dict[int, Facts]]:
    expressions = text.expressions(text.expression_lines(block, rows, len(orders)))
    facts = map(facts_of_one, expressions) if depth.one else _rated(rows, expressions)
    made: list[dict[int, Facts]] = [{} for _ in hands]
    # The kernel solves every order of a hand's cards, and only one of them was asked for.
    asked = [tuple(map(sorted(set(hand)).index, hand)) for hand in hands]
    for row, target, its_facts in zip(rows.hand.tolist(), rows.target.tolist(), facts, strict=True):
        hand, order = divmod(row, len(orders))
        if len(orders) == 1 or orders[order] == asked[hand]:
            made[hand][target] = its_facts
    return made


def _rated(rows: stages.VariantRows, expressions: list[str]) -> Iterator[Facts]:
    ratings = (each.tolist() for each in (rows.solution_count, rows.skill, rows.difficulty_tenths))
    start = 0
    for count, skill, tenths in zip(*ratings, strict=True):
        yield expressions[start : start + count], count, skill, tenths
        start += count
