"""Finds every legal tree of a hand that has a given value.

It works back from the value: for each value of the smaller operand, just one value of the other
will do. So it needs to know only which values the small subhands make.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cache, lru_cache
from itertools import combinations, product, starmap
from operator import itemgetter
from typing import Any, NamedTuple

from s24db.game.cards import Hand
from s24db.game.trees import Tree, join, join_tidily, leaf
from s24db.game.values import COMMUTATIVE, JOINS, Value, join_exactly
from s24db.game.variants import Variant

Subhand = Hand
"""Some of a hand's cards: a run of them in fixed-order variants, else an ascending selection."""
LastStep = tuple[str, Subhand, Value, Subhand, Value]
"""An operator, with the cards and the value of each operand."""

ZERO = (0, 1)
SHARED_SIZE = 3  # Larger subhands have too many values to keep between hands.
# Listing the values of so many cards takes as long as working back from so many values.
LARGE, MOST_WORKED_BACK = 5, 40
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


class Join(NamedTuple):
    """A last step between two subhands. The one with fewer cards is called the known one."""

    operator: str
    known_is_left: bool
    doing: int  # Which of JOINS gives the result, from the known value and the other.
    undoing: int  # Which of JOINS gives the other value, from the result and the known one.


@cache
def _join(operator: str, known_is_left: bool) -> Join:
    has_sides = operator not in COMMUTATIVE
    doing = operator, has_sides and not known_is_left
    undoing = (operator, True) if has_sides and known_is_left else (_INVERSE[operator], False)
    return Join(operator, known_is_left, JOINS.index(doing), JOINS.index(undoing))


@lru_cache(maxsize=4096)
def _joins_of(subhand: Subhand, variant: Variant) -> dict[tuple[Subhand, Subhand], list[Join]]:
    """Each legal last step, under the cards of its known operand and those of the other."""
    joins: dict[tuple[Subhand, Subhand], list[Join]] = {}
    for size in range(1, len(subhand)):
        if not variant.shape.may_join(size, len(subhand) - size):
            continue
        for left in [subhand[:size]] if variant.ordered else set(combinations(subhand, size)):
            rest = list(subhand)
            for card in left:
                rest.remove(card)
            right = tuple(rest)
            is_left = (size, left) <= (len(right), right)
            is_mirrored = is_left and left != right and not variant.ordered
            joins.setdefault((left, right) if is_left else (right, left), []).extend(
                _join(operator, is_left)
                for operator in variant.signs
                if not (is_mirrored and operator in COMMUTATIVE)  # The mirror image covers those.
            )
    return joins


@lru_cache(maxsize=1024)
def _shared_values(subhand: Subhand, variant: Variant) -> Set[Value]:
    return TreeSearch(subhand, variant).combine_values(subhand)


class TreeSearch:
    """The trees of one hand in one variant. Work is shared between the values asked for."""

    def __init__(self, hand: Subhand, variant: Variant) -> None:
        variant.check_ordinary("the search for all solutions")
        self.hand = variant.key(hand)
        self.variant = variant
        self._choices = variant.choices(self.hand)
        self._values: dict[Subhand, Set[Value]] = {}
        self._trees: dict[tuple[Subhand, Value], list[Tree]] = {}
        self._counts: dict[tuple[Subhand, Value], int] = {}
        self._worked_back: dict[tuple[Subhand, Value], list[LastStep]] = {}
        self._times_worked_back: Counter[Subhand] = Counter()

    def trees(self, value: Value) -> list[Tree]:
        """Every syntactically different tree with this value."""
        return [tree for cards in self._choices for tree in self._trees_of(cards, value)]

    def forget_trees(self) -> None:
        """Free all that grows with the number of values asked for."""
        self._trees, self._counts, self._worked_back = {}, {}, {}

    def count(self, value: Value) -> int:
        """An upper bound on `len(trees(value))` that builds no tree; exact for different cards."""
        return sum(self._count_of(cards, value) for cards in self._choices)

    def reaches(self, value: Value) -> bool:
        """Whether any tree has this value."""
        fewer_cards = self.reaches_with_fewer(value, len(self.hand))
        return fewer_cards or next(self._work_back(self.hand, value), None) is not None

    def reaches_with_fewer(self, value: Value, count: int) -> bool:
        """Whether any tree of fewer than so many cards has this value."""
        return any(value in self._values_of(cards) for cards in self._choices if len(cards) < count)

    def whole_values(self) -> list[int]:
        """Every integer that the hand can make, ascending."""
        values = {value for cards in self._choices for value in self._values_of(cards)}
        return sorted(number for number, denominator in values if denominator == 1)

    def combine_values(self, subhand: Subhand) -> Set[Value]:
        """Every value that a subhand makes, from all the values of its operands."""
        if len(subhand) == 1:
            return {subhand[0].as_integer_ratio()}
        values: set[Any] = set()
        for cards, joins in _joins_of(subhand, self.variant).items():
            results = list(starmap(join_exactly, product(*map(self._values_of, cards))))
            for each in joins:
                values.update(map(itemgetter(each.doing), results))
        values.discard(None)  # That stands for a division by zero.
        is_free = self.variant.least_step is None
        return values if is_free else set(filter(self.variant.allows_step, values))

    def _values_of(self, subhand: Subhand) -> Set[Value]:
        if subhand not in self._values:
            is_small = len(subhand) <= SHARED_SIZE
            self._values[subhand] = (
                _shared_values(subhand, self.variant) if is_small else self.combine_values(subhand)
            )
        return self._values[subhand]

    def _last_steps(self, subhand: Subhand, value: Value) -> list[LastStep]:
        if (subhand, value) not in self._worked_back:
            self._times_worked_back[subhand] += 1
            self._worked_back[subhand, value] = list(self._work_back(subhand, value))
        return self._worked_back[subhand, value]

    def _work_back(self, subhand: Subhand, result: Value) -> Iterator[LastStep]:
        if not self.variant.allows_step(result):
            return
        for (known_cards, other_cards), joins in _joins_of(subhand, self.variant).items():
            is_listed = (
                len(other_cards) < LARGE or self._times_worked_back[other_cards] > MOST_WORKED_BACK
            )
            listed = self._values_of(other_cards) if is_listed else None
            for known in self._values_of(known_cards):
                partners = join_exactly(result, known)
                has_zero = ZERO in (known, result)
                if listed is not None and listed.isdisjoint(partners) and not has_zero:
                    continue
                for operator, is_left, _, undoing in joins:
                    others: Iterable[Any] = (partners[undoing],)
                    if has_zero and operator in "*/":
                        # Only a zero operand gives zero, and it gives nothing else.
                        others = self._values_of(other_cards) if known == ZERO else [ZERO]
                        others = others if result == ZERO else ()
                    for other in others:
                        if (
                            self._last_steps(other_cards, other)
                            if listed is None
                            else other in listed
                        ):
                            operands = (known_cards, known), (other_cards, other)
                            (left, a), (right, b) = operands if is_left else operands[::-1]
                            if operator != "/" or b != ZERO:
                                yield operator, left, a, right, b

    def _count_of(self, subhand: Subhand, value: Value) -> int:
        if len(subhand) == 1:
            return value == subhand[0].as_integer_ratio()
        if (subhand, value) not in self._counts:
            self._counts[subhand, value] = sum(
                self._count_of(left, a) * self._count_of(right, b)
                for _, left, a, right, b in self._last_steps(subhand, value)
            )
        return self._counts[subhand, value]

    def _trees_of(self, subhand: Subhand, value: Value) -> list[Tree]:
        if (subhand, value) not in self._trees:
            combine = join if self.variant.ordered else join_tidily
            found = (
                [leaf(subhand[0])] if len(subhand) == 1 and self._count_of(subhand, value) else []
            )
            for operator, left, a, right, b in self._last_steps(subhand, value):
                right_trees = self._trees_of(right, b)
                for left_tree in self._trees_of(left, a):
                    found += [combine(operator, left_tree, tree) for tree in right_trees]
            # Two operands with the same cards meet in both orders.
            self._trees[subhand, value] = list({tree.order: tree for tree in found}.values())
        return self._trees[subhand, value]
