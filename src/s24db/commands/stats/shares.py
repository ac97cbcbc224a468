"""Counts the hands, deals and sequences that make each target."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain
from math import factorial, prod

from s24db.game.cards import WholeHand


class Shares:
    def __init__(self) -> None:
        # Both are by a hand's deals and sequences, which have few values.
        self._hands: Counter[tuple[int, int]] = Counter()
        self._makers: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)

    def add(self, deals: int, sequences: int, targets: list[str]) -> None:
        self._hands[deals, sequences] += 1
        self._makers[deals, sequences].update(targets)

    def counts(self, target: int) -> tuple[int, ...]:
        """The hands, the deals and the sequences, each followed by those that make the target."""
        made = _weighed({weights: each[str(target)] for weights, each in self._makers.items()})
        return tuple(chain(*zip(_weighed(self._hands), made, strict=True)))


def _weighed(hands: Mapping[tuple[int, int], int]) -> tuple[int, int, int]:
    deals = sum(deals * count for (deals, _), count in hands.items())
    return sum(hands.values()), deals, sum(orders * count for (_, orders), count in hands.items())


def orders_of(hand: WholeHand) -> int:
    """In how many different orders the cards can lie."""
    return factorial(len(hand)) // prod(factorial(hand.count(card)) for card in set(hand))
