"""Cuts a plan into tasks for the workers."""

from collections.abc import Iterator
from typing import NamedTuple

from s24db.batch.numbering import Block, Pattern, blocks
from s24db.batch.plan import Plan
from s24db.game.cards import arrangements
from s24db.game.decks import Deck
from s24db.game.targets import Span, Targets
from s24db.game.variants import VARIANTS, Variant

TEMPLATES = {2: 4, 3: 32, 4: 320, 5: 3584}
MOST_MULTISETS = 512  # With 120 orders each, they just fit the kernel's 16 bits for a hand.
WRITINGS_PER_TASK = 250_000  # Bounds a worker's memory, whatever the size of the job.
LEAST_SHARE, TARGETS_FOR_ALL = 0.03, 100


class Task(NamedTuple):
    block: Block
    variants: list[Variant]
    targets: Targets
    deck: Deck


def make_tasks(plan: Plan) -> Iterator[Task]:
    """Tasks in id order. Variants that need the same targets share their arithmetic."""
    shared: dict[tuple[int, tuple[Span, ...]], list[Variant]] = {}
    for (name, hand_size, _), targets in plan.solve.items():
        shared.setdefault((hand_size, targets.spans), []).append(VARIANTS[name])
    for (hand_size, spans), variants in shared.items():
        yield from _tasks(plan.deck, hand_size, variants, Targets(spans))


def _tasks(deck: Deck, hand_size: int, variants: list[Variant], targets: Targets) -> Iterator[Task]:
    # Roughly the share of whole-number results that are targets; small ones are far more common.
    small = targets & Targets([(-2, 2)])
    share = min(LEAST_SHARE + (targets.size + 10 * small.size) / TARGETS_FOR_ALL / 2, 1)

    def most_multisets(pattern: Pattern) -> int:
        writings = TEMPLATES[hand_size] * len(arrangements(pattern)) * share
        return min(max(int(WRITINGS_PER_TASK / writings), 1), MOST_MULTISETS)

    return (
        Task(block, variants, targets, deck) for block in blocks(deck, hand_size, most_multisets)
    )
