"""The kernel on any list of puzzles that share a pattern, each with a target of its own."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from s24db.arrays.blocks import Block, Pattern, pattern_of
from s24db.arrays.kernel import stages, text
from s24db.arrays.kernel.catalog import Catalog, catalog_for
from s24db.game.cards import WholeHand
from s24db.game.puzzle import NO_SOLUTIONS, Facts
from s24db.game.variants import Variant

# These bound the memory of one call: the values of all forms, and the trees of those that hit.
PUZZLES_AT_ONCE = {2: 4096, 3: 2048, 4: 512, 5: 64}
MOST_HITS, MOST_HITS_IN_ORDER = 25_000, 5000
LARGEST_CATALOG_KEPT = 4  # Cards. Those of five take too much memory to keep them all.
_kept_catalog = cache(Catalog)


def solve_alike(
    puzzles: Sequence[tuple[WholeHand, int]], variant: Variant, limit: int | None
) -> list[Facts]:
    """The facts of each hand and target, with at most `limit` expressions."""
    stages.check_serves(variant)
    pattern = pattern_of(puzzles[0][0])
    catalog = (_kept_catalog if len(pattern) <= LARGEST_CATALOG_KEPT else catalog_for)(pattern)
    at_once = PUZZLES_AT_ONCE[len(pattern)]
    facts: list[Facts] = []
    for start in range(0, len(puzzles), at_once):
        facts += _solve(catalog, puzzles[start : start + at_once], variant, limit)
    return facts


def _solve(
    catalog: Catalog, puzzles: Sequence[tuple[WholeHand, int]], variant: Variant, limit: int | None
) -> list[Facts]:
    hands, targets = zip(*puzzles, strict=True)
    block = Block(catalog.pattern, [tuple(sorted(set(hand))) for hand in hands], 0)
    values = stages.evaluate_forms(catalog, np.array(block.distinct))
    hits = stages.find_own_hits(values, np.array(targets, dtype=np.int64))
    if len(hits.form) > (MOST_HITS_IN_ORDER if variant.ordered else MOST_HITS) and len(hands) > 1:
        del values, hits
        halves = puzzles[: len(puzzles) // 2], puzzles[len(puzzles) // 2 :]
        return [each for half in halves for each in _solve(catalog, half, variant, limit)]
    solved = stages.solve_hits(catalog, block, values, hits)
    rows = stages.choose_rows(catalog, block, solved, variant)
    orders = block.orders(variant)
    if variant.ordered:
        rows = _in_their_own_order(rows, hands, orders)
    facts = [NO_SOLUTIONS] * len(puzzles)
    for hand, its_facts in zip(
        rows.hand.tolist(), _facts(block, rows, len(orders), limit), strict=True
    ):
        facts[hand // len(orders)] = its_facts
    return facts


def _in_their_own_order(
    rows: stages.VariantRows, hands: Sequence[WholeHand], orders: list[Pattern]
) -> stages.VariantRows:
    """The kernel solves every order of a hand's cards, and only one of them was asked for."""
    number_of = {order: number for number, order in enumerate(orders)}
    asked = np.array([number_of[tuple(map(sorted(set(hand)).index, hand))] for hand in hands])
    is_kept = rows.hand % len(orders) == asked[rows.hand // len(orders)]
    of_kept = is_kept[rows.puzzle]
    return stages.VariantRows(
        hand=rows.hand[is_kept],
        target=rows.target[is_kept],
        solution_count=rows.solution_count[is_kept],
        skill=rows.skill[is_kept],
        difficulty_tenths=rows.difficulty_tenths[is_kept],
        puzzle=(np.cumsum(is_kept) - 1)[rows.puzzle[of_kept]],
        rank=rows.rank[of_kept],
        writing=rows.writing[of_kept],
    )


def _facts(
    block: Block, rows: stages.VariantRows, orders: int, limit: int | None
) -> Iterator[Facts]:
    expressions = text.expressions(text.expression_lines(block, rows, orders))
    ratings = (each.tolist() for each in (rows.solution_count, rows.skill, rows.difficulty_tenths))
    start = 0
    for count, skill, tenths in zip(*ratings, strict=True):
        yield expressions[start : start + count][:limit], count, skill, tenths
        start += count
