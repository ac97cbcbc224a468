"""Cuts a plan into tasks for the workers."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from s24db.arrays.blocks import Block, Pattern
from s24db.commands.build.numbering import blocks
from s24db.commands.build.plan import Plan
from s24db.game.cards import arrangements
from s24db.game.decks import Deck
from s24db.game.targets import Span, Targets
from s24db.game.variants import Variant

TEMPLATES = {2: 4, 3: 32, 4: 320, 5: 3584}
MOST_MULTISETS = 512  # With 120 orders each, they just fit the kernel's 16 bits for a hand.
WRITINGS_AT_ONCE = 250_000  # Bounds a worker's memory, whatever the size of the job.
LEAST_SHARE, TARGETS_FOR_ALL = 0.004, 100
MOST_KERNEL_CALLS_A_TASK = 2  # With more, one worker would be left to finish alone.
PUZZLES_PER_TASK, PUZZLES_LIKE_A_HAND = 60_000, 100  # Short tasks keep the workers even.
HANDS_WITH_EXTRAS = 12


class BuildTask(NamedTuple):
    block: Block
    variants: list[Variant]
    targets: Targets
    deck: Deck
    one: bool
    slots: Mapping[str, int]


def make_tasks(plan: Plan) -> Iterator[BuildTask]:
    """Tasks in id order. Variants that need the same targets share their arithmetic."""
    shared: dict[tuple[int, bool, tuple[Span, ...]], list[Variant]] = {}
    for _, variant, hand_size, targets, one in plan.games:
        shared.setdefault((hand_size, one, targets.spans), []).append(variant)
    slots = plan.slots
    for (hand_size, one, spans), variants in shared.items():
        targets = Targets(spans)
        most_multisets = partial(_for_the_sweep if one else _for_the_kernel, variants, targets)
        for block in blocks(plan.deck, hand_size, most_multisets):
            yield BuildTask(block, variants, targets, plan.deck, one, slots)


def _share_of_hits(targets: Targets) -> float:
    """Roughly the share of whole-number results that are targets. Small ones are commonest."""
    small = targets & Targets([(-2, 2)])
    return min(LEAST_SHARE + (targets.size + 10 * small.size) / TARGETS_FOR_ALL / 2, 1)


def multisets_at_once(targets: Targets, pattern: Pattern) -> int:
    """How many the kernel takes in one call."""
    writings = TEMPLATES[len(pattern)] * len(arrangements(pattern)) * _share_of_hits(targets)
    return min(max(int(WRITINGS_AT_ONCE / writings), 1), MOST_MULTISETS)


def _for_the_kernel(_: list[Variant], targets: Targets, pattern: Pattern) -> int:
    """Few targets give few rows, so a task takes more, and fewer workers need each catalog."""
    calls = int(1 / _share_of_hits(targets))
    return min(
        multisets_at_once(targets, pattern) * min(calls, MOST_KERNEL_CALLS_A_TASK), MOST_MULTISETS
    )


def _for_the_sweep(variants: list[Variant], targets: Targets, pattern: Pattern) -> int:
    hands = sum(len(arrangements(pattern)) if variant.ordered else 1 for variant in variants)
    puzzles = hands * (min(targets.size, 6 ** len(pattern)) + PUZZLES_LIKE_A_HAND)
    if any(variant.extras for variant in variants):
        return 1 if len(pattern) > 4 else max(HANDS_WITH_EXTRAS // hands, 1)
    return max(PUZZLES_PER_TASK // puzzles, 1)
