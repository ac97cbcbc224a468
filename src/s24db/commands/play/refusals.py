"""Which moves a variant's order and brackets forbid, so that the page need not know those rules."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product

from s24db.commands.play.winning_games import letter_of
from s24db.game.values import COMMUTATIVE, ORDINARY
from s24db.game.variants import Variant

Sizes = tuple[int, ...]
"""Of how many cards the number in each seat is made; 0 for an empty seat."""


def refusals(variant: Variant, hand_size: int) -> dict[str, dict[str, str]]:
    """By the sizes of each position that can arise, the refused moves' letters by reason."""
    table: dict[str, dict[str, str]] = {}
    waiting = [(1,) * size for size in range(2, hand_size + 1)]
    for sizes in waiting:
        refused = table["".join(map(str, sizes))] = defaultdict(str)
        for (left, right), operator in product(_pairs(sizes), ORDINARY):
            if reason := _reason(sizes, left, operator, right, variant):
                refused[f"refused.{reason}"] += letter_of(left, operator, right)
            elif (after := _after(sizes, left, right)) not in waiting:
                waiting.append(after)
    return table


def _pairs(sizes: Sizes) -> Iterator[tuple[int, int]]:
    return permutations([seat for seat, size in enumerate(sizes) if size], 2)


def _after(sizes: Sizes, left: int, right: int) -> Sizes:
    changed = {min(left, right): sizes[left] + sizes[right], max(left, right): 0}
    return tuple(changed.get(seat, size) for seat, size in enumerate(sizes))


def _reason(sizes: Sizes, left: int, operator: str, right: int, variant: Variant) -> str | None:
    if variant.ordered and any(sizes[min(left, right) + 1 : max(left, right)]):
        return "neighbours"
    if variant.ordered and left > right:
        return "order"
    may_join, may_turn = variant.shape.may_join, operator in COMMUTATIVE and not variant.ordered
    if not (
        may_join(sizes[left], sizes[right]) or (may_turn and may_join(sizes[right], sizes[left]))
    ):
        return "result_first"
    after = _after(sizes, left, right)
    onward = (_reason(after, first, "+", second, variant) for first, second in _pairs(after))
    if max(after) < len(sizes) and all(onward):  # No game could be finished from there.
        return "running" if max(sizes) > 1 else "start"
    return None
