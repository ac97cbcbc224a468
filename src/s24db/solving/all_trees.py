"""Finds every legal tree of a hand that has a given value."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from s24db.game.cards import Hand
from s24db.game.trees import Tree, join, join_tidily, leaf
from s24db.game.values import COMMUTATIVE, Value, calculate
from s24db.game.variants import Variant

Subhand = Hand
"""Some of a hand's cards: a run of them in fixed-order variants, else an ascending selection."""
LastStep = tuple[str, Subhand, Value, Subhand, Value]
"""An operator, with the cards and the value of each operand."""
StepsByValue = dict[Value, list[LastStep]]
"""Every value that a subhand can make, with the last steps that make it."""

ZERO = (0, 1)
SHARED_SIZE = 3  # Larger tables are too big to keep between hands.


def operand_splits(subhand: Subhand, variant: Variant) -> Iterator[tuple[Subhand, Subhand, str]]:
    """Each legal way to share the cards between two operands, with the operators to try."""
    not_commutative = variant.signs.replace("+", "").replace("*", "")
    for size in range(1, len(subhand)):
        if not variant.shape.may_join(size, len(subhand) - size):
            continue
        if variant.ordered:
            yield subhand[:size], subhand[size:], variant.signs
            continue
        for left in dict.fromkeys(combinations(subhand, size)):
            rest = list(subhand)
            for card in left:
                rest.remove(card)
            right = tuple(rest)
            is_mirrored = (size, left) < (len(right), right)  # The other one covers + and *.
            yield left, right, not_commutative if is_mirrored else variant.signs


def _partner(operator: str, known: Value, result: Value, known_is_left: bool) -> Value | None:
    """The one value that the other operand must have, or None where a zero leaves it open."""
    if operator in "*/" and ZERO in (known, result):
        return None
    inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}[operator]
    if known_is_left and operator not in COMMUTATIVE:
        return calculate(operator, known, result)
    return calculate(inverse, result, known)


@lru_cache(maxsize=1024)
def _shared_table(subhand: Subhand, variant: Variant) -> StepsByValue:
    return TreeSearch(subhand, variant).tabulate(subhand)


class TreeSearch:
    """The trees of one hand in one variant. Work is shared between the values asked for."""

    def __init__(self, hand: Subhand, variant: Variant) -> None:
        variant.check_ordinary("the search for all solutions")
        self.hand = variant.key(hand)
        self.variant = variant
        self._choices = variant.choices(self.hand)
        self._tables: dict[Subhand, StepsByValue] = {}
        self._trees: dict[tuple[Subhand, Value], list[Tree]] = {}
        self._counts: dict[tuple[Subhand, Value], int] = {}
        self._final_steps: dict[Value, list[LastStep]] = {}

    def trees(self, value: Value) -> list[Tree]:
        """Every syntactically different tree with this value."""
        return [tree for cards in self._choices for tree in self._trees_of(cards, value)]

    def forget_trees(self) -> None:
        """Free all that grows with the number of values asked for."""
        self._trees, self._counts, self._final_steps = {}, {}, {}

    def count(self, value: Value) -> int:
        """An upper bound on `len(trees(value))` that builds no tree; exact for different cards."""
        return sum(self._count_of(cards, value) for cards in self._choices)

    def reaches(self, value: Value) -> bool:
        """Whether any tree has this value."""
        fewer_cards = self.reaches_with_fewer(value, len(self.hand))
        return fewer_cards or next(self._work_back(value), None) is not None

    def reaches_with_fewer(self, value: Value, count: int) -> bool:
        """Whether any tree of fewer than so many cards has this value."""
        return any(value in self._table(cards) for cards in self._choices if len(cards) < count)

    def whole_values(self) -> list[int]:
        """Every integer that the hand can make, ascending."""
        values = {value for cards in self._choices for value in self._table(cards)}
        return sorted(number for number, denominator in values if denominator == 1)

    def tabulate(self, subhand: Subhand) -> StepsByValue:
        """Combine all values of all operand_splits."""
        if len(subhand) == 1:
            return {subhand[0].as_integer_ratio(): []}
        table: StepsByValue = defaultdict(list)
        for left, right, operators in operand_splits(subhand, self.variant):
            for a, b, operator in product(self._table(left), self._table(right), operators):
                if operator != "/" or b != ZERO:
                    table[calculate(operator, a, b)].append((operator, left, a, right, b))
        return {value: steps for value, steps in table.items() if self.variant.allows_step(value)}

    def _table(self, subhand: Subhand) -> StepsByValue:
        if subhand not in self._tables:
            small = len(subhand) <= SHARED_SIZE
            self._tables[subhand] = (
                _shared_table(subhand, self.variant) if small else self.tabulate(subhand)
            )
        return self._tables[subhand]

    def _work_back(self, result: Value) -> Iterator[LastStep]:
        """The hand's last steps for one value, without the cost of tabulating the whole hand."""
        if not self.variant.allows_step(result):
            return
        for left, right, operators in operand_splits(self.hand, self.variant):
            known_is_left = len(left) <= len(right)
            known_cards, other_cards = (left, right) if known_is_left else (right, left)
            others = self._table(other_cards)
            for known in self._table(known_cards):
                for operator in operators:
                    partner = _partner(operator, known, result, known_is_left)
                    if partner is None:
                        # Only a zero operand gives zero, and it gives nothing else.
                        if result != ZERO:
                            continue
                        candidates = list(others) if known == ZERO else [ZERO]
                    else:
                        candidates = [partner]
                    for other in candidates:
                        a, b = (known, other) if known_is_left else (other, known)
                        if other in others and (operator != "/" or b != ZERO):
                            yield operator, left, a, right, b

    def _last_steps(self, subhand: Subhand, value: Value) -> list[LastStep]:
        if subhand != self.hand or subhand in self._tables:
            return self._table(subhand).get(value, [])
        if value not in self._final_steps:
            self._final_steps[value] = list(self._work_back(value))
        return self._final_steps[value]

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
