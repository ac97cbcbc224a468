"""Which values some numbers can make, and one way to make each.

The tree search keeps every last step of every value. This keeps only the values, shares them
between hands, and finds one way by working back from the target. One fact keeps it short: the
numbers that join `a` to give `t` are among the results of joining `t` and `a`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache, partial, reduce
from itertools import chain, combinations, product, starmap
from operator import itemgetter, le
from typing import Any, Generic, NamedTuple, TypeVar, cast

from s24db.game.cards import Hand, card_of, is_natural
from s24db.game.targets import Targets
from s24db.game.trees import PRECEDENCE, Tree, join, join_tidily, leaf
from s24db.game.values import JOINS, Value, join_exactly
from s24db.game.variants import ANY_BRACKETS, Item, Variant, with_whole_steps
from s24db.solving.sieve import rules_out

Number = TypeVar("Number", int, Value)
"""An int in whole arithmetic, and a `Value` in exact arithmetic."""
Seats = tuple[int, ...]
Seating = tuple[Seats, Seats, int]
"""The cards of the left and the right operand, and how many of JOINS may join them."""


class Joined(NamedTuple):
    operator: str
    left: "Working"
    right: "Working"


Working = int | Value | Joined

EITHER_WAY, _A_ON_THE_LEFT = 6, 4
LARGEST_SHARED = 4  # Tables of more numbers are too big to keep between hands.


def _join_whole(a: int, b: int) -> tuple[int | None, ...]:
    """The results of JOINS; None where one is negative or not whole."""
    if a > b:
        return a + b, a * b, a - b, a // b if b and not a % b else None, None, None if b else 0
    if a < b:
        return a + b, a * b, None, None if a else 0, b - a, b // a if a and not b % a else None
    return a + b, a * b, 0, 1 if a else None, None, None


def without_bans(
    join: Callable[[Number, Number], tuple[Number | None, ...]], variant: Variant
) -> Callable[[Number, Number], tuple[Number | None, ...]]:
    """The same function, with None for each of JOINS that is banned."""
    if not variant.bans:
        return join
    kept = itemgetter(*(at if sign in variant.signs else -1 for at, (sign, _) in enumerate(JOINS)))
    return lambda a, b: kept((*join(a, b), None))


def splits(
    numbers: tuple[Item, ...], variant: Variant
) -> Iterable[tuple[tuple[Item, ...], tuple[Item, ...], int]]:
    """Each way to share the numbers between two operands, and how many of JOINS it allows."""
    pickers = _pickers(len(numbers), variant)
    return {(left(numbers), right(numbers), joins): None for left, right, joins in pickers}


@cache
def _pickers(size: int, variant: Variant) -> list[tuple["itemgetter[Any]", "itemgetter[Any]", int]]:
    def picker(seats: Seats) -> "itemgetter[Any]":
        return itemgetter(*seats) if len(seats) > 1 else itemgetter(slice(seats[0], seats[0] + 1))

    return [(picker(left), picker(right), joins) for left, right, joins in seatings(size, variant)]


def seatings(size: int, variant: Variant) -> list[Seating]:
    """Those with the longest left operand first, which gives the plainest expressions."""
    seats, may_join, found = range(size), variant.shape.may_join, []
    for cut in range(size - 1, 0, -1):
        if not may_join(cut, size - cut):
            continue
        if variant.ordered:
            found.append((tuple(seats[:cut]), tuple(seats[cut:]), _A_ON_THE_LEFT))
            continue
        joins = EITHER_WAY if may_join(size - cut, cut) else _A_ON_THE_LEFT
        for left in combinations(seats, cut):
            if 2 * cut > size or (2 * cut == size and left[0] == 0):
                found.append((left, tuple(at for at in seats if at not in left), joins))
    return found


class Reach(Generic[Number]):
    """A variant in one arithmetic: whole numbers from 0, which is quick, or exact fractions."""

    def __init__(
        self,
        variant: Variant,
        join: Callable[[Number, Number], tuple[Number | None, ...]],
        zero: Number,
        is_legal: Callable[[Number], bool] | None,  # None if all that `join` gives is.
        tables_kept: int,
    ) -> None:
        variant.check_ordinary("the quick search")
        self.variant = variant
        self._partners: Callable[[Number, Number], tuple[Number | None, ...]] = join
        self._join: Callable[[Number, Number], tuple[Number | None, ...]]
        self._join = without_bans(join, variant)
        self._zero: Number = zero
        self._is_legal: Callable[[Number], bool] | None = is_legal
        self._shared_values: Callable[[tuple[Number, ...]], dict[Number, None]]
        self._shared_values = lru_cache(tables_kept)(self.tabulate)

    def values(self, numbers: tuple[Number, ...]) -> dict[Number, None]:
        """Every value that uses all the numbers. A dict, as its order is the same everywhere."""
        tabulate = self._shared_values if len(numbers) <= LARGEST_SHARED else self.tabulate
        return tabulate(numbers)

    def tabulate(
        self, numbers: tuple[Number, ...], keep: Callable[[Any], object] | None = None
    ) -> dict[Number, None]:
        """As `values`, but afresh. A last step's result is dropped unless it passes `keep`."""
        if len(numbers) == 1:
            return {numbers[0]: None}
        results: list[Iterable[tuple[Number | None, ...]]] = []
        for left, right, joins in splits(numbers, self.variant):
            every = starmap(self._join, product(self.values(left), self.values(right)))
            results.append(every if joins == EITHER_WAY else [each[:joins] for each in every])
        made = chain.from_iterable(chain.from_iterable(results))
        found = dict.fromkeys(filter(keep, made) if keep else made)
        found.pop(None, None)
        table = cast("dict[Number, None]", found)
        return dict.fromkeys(filter(self._is_legal, table)) if self._is_legal else table

    def find_any(self, numbers: tuple[Number, ...], target: Number) -> Working | None:
        """One way to make the target, from as few numbers as the variant allows."""
        for some in self.variant.choices(numbers):
            if (working := self.find(some, target)) is not None:
                return working
        return None

    def find(self, numbers: tuple[Number, ...], target: Number) -> Working | None:
        """One way to make the target from all the numbers."""
        if len(numbers) == 1:
            return target if numbers[0] == target else None
        if self._is_legal and not self._is_legal(target):
            return None
        for left, right, joins in splits(numbers, self.variant):
            longer, shorter = (left, right) if len(left) >= len(right) else (right, left)
            for known, partner in self._candidates(shorter, longer, target):
                a, b = (partner, known) if longer is left else (known, partner)
                results = self._join(a, b)[:joins]
                if target in results and (of_longer := self.find(longer, partner)) is not None:
                    of_shorter = self.find(shorter, known)
                    assert of_shorter is not None
                    of_a, of_b = (
                        (of_longer, of_shorter) if longer is left else (of_shorter, of_longer)
                    )
                    operator, swapped = JOINS[results.index(target)]
                    return Joined(operator, of_b, of_a) if swapped else Joined(operator, of_a, of_b)
        return None

    def _candidates(
        self, shorter: tuple[Number, ...], longer: tuple[Number, ...], target: Number
    ) -> Iterator[tuple[Number, Number]]:
        """Values of the shorter operand, each with one that the longer may need to have."""
        table = self.values(longer).keys() if len(longer) <= LARGEST_SHARED else None
        for known in self.values(shorter):
            partners = self._partners(target, known)
            if known == target == self._zero:  # Zero times anything. Mostly the sum will do.
                total = reduce(lambda a, b: self._partners(a, b)[0] or self._zero, longer)
                yield from (
                    (known, each) for each in (total, known) if table is None or each in table
                )
                yield from ((known, each) for each in self.values(longer))
            elif table is None or not table.isdisjoint(partners):
                for partner in partners:
                    if partner is not None and (table is None or partner in table):
                        yield known, partner


@cache
def whole_reach(variant: Variant) -> Reach[int]:
    # This arithmetic gives only whole numbers from 0, so most variants need no other check.
    is_legal = None if variant.allows_step((0, 1)) else partial(le, variant.least_step or 0)
    return Reach(variant, _join_whole, 0, is_legal, tables_kept=4096)


@cache
def exact_reach(variant: Variant) -> Reach[Value]:
    is_legal = None if variant.least_step is None else variant.allows_step
    return Reach(variant, join_exactly, (0, 1), is_legal, tables_kept=512)


def find_whole(position: tuple[Value, ...], target: int, variant: Variant) -> Working | None:
    """A way without fractions or negative numbers, from as few numbers as the variant allows."""
    if target < 0 or any(number < 0 or below != 1 for number, below in position):
        return None
    return whole_reach(variant).find_any(tuple([number for number, _ in position]), target)


def find_exact(position: tuple[Value, ...], target: int, variant: Variant) -> Working | None:
    """Any legal way."""
    return exact_reach(variant).find_any(position, (target, 1))


def position_of(hand: Hand) -> tuple[Value, ...]:
    return tuple([card.as_integer_ratio() for card in hand])


def one_tree(hand: Hand, target: int, variant: Variant, whole_tried: bool = False) -> Tree | None:
    """One solution: with whole steps from 0 if there is such a one, and with the fewest cards."""
    variant.check_ordinary("the quick search")
    position = position_of(hand)
    if variant.uses_every_card and rules_out(position, target):
        return None
    natural, working = is_natural(hand), None
    if not whole_tried:
        find = find_whole if natural else find_exact
        working = find(position, target, variant if natural else with_whole_steps(variant))
    if working is None and not variant.has_whole_steps:
        working = find_exact(position, target, variant)
    if working is None:
        return None
    if variant.ordered:
        return _tree_of(working, join)
    # Regrouping changes the steps. They stay whole, but might break a ban or a rule on brackets.
    may_regroup = natural and variant.shape is ANY_BRACKETS and not variant.bans
    return _tree_of(working, _join_flat if may_regroup else join_tidily)


def _join_flat(operator: str, left: Tree, right: Tree) -> Tree:
    """Join without a bracket that only regroups: `9-(7-2)` is `9+2-7`. Whole steps stay whole."""
    if PRECEDENCE[right.operator] != PRECEDENCE[operator]:
        return join_tidily(operator, left, right)
    forward = "+" if operator in "+-" else "*"
    first, second = right.operands
    if operator == forward:
        return _join_flat(right.operator, _join_flat(operator, left, first), second)
    if right.operator == forward:
        return _join_flat(operator, _join_flat(operator, left, first), second)
    return _join_flat(operator, _join_flat(forward, left, second), first)


def whole_values(hand: Hand, variant: Variant) -> set[int]:
    """Every integer that the hand makes."""
    if variant.has_whole_steps and is_natural(hand):
        return {
            value for some in variant.choices(hand) for value in whole_reach(variant).values(some)
        }
    # Six cards can make 700,000 values. Fractions are dropped before they can fill the memory.
    table = partial(exact_reach(variant).tabulate, keep=lambda value: value and value[1] == 1)
    return {a for some in variant.choices(position_of(hand)) for a, b in table(some) if b == 1}


def worth_trying(
    hand: Hand, targets: Targets, variant: Variant, known: Collection[int] = ()
) -> list[int]:
    """Ascending targets, among them all that the hand makes, but for those that are known."""
    if targets.size - len(known) <= len(hand) ** 3 // 8:  # Then working back from each is quicker.
        return [target for target in targets if target not in known]
    return sorted(
        value for value in whole_values(hand, variant) if value in targets and value not in known
    )


def _tree_of(working: Working, combine: Callable[[str, Tree, Tree], Tree]) -> Tree:
    if not isinstance(working, Joined):
        return leaf(working if isinstance(working, int) else card_of(working))
    operator, left, right = working
    return combine(operator, _tree_of(left, combine), _tree_of(right, combine))
