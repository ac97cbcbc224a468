"""The plain search for variants with extras. It knows them only by their records.

Each subhand has a table of its values, in layers by how few uses of extras make them. Layers are
added only until the targets are found, and the whole hand keeps only values that lead to a target.
A solution is then worked back, so it does not depend on which other targets were asked for.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from functools import lru_cache, partial
from itertools import chain, permutations, product, starmap
from threading import Lock

from s24db.game.cards import Hand
from s24db.game.operators import AMONG_CARDS, BETWEEN, BOUND, Operator
from s24db.game.targets import ALL_TARGETS, Targets
from s24db.game.trees import Tree, applied, has_whole_steps, join, leaf
from s24db.game.values import JOINS, Value, join_exactly
from s24db.game.variants import Variant, with_whole_steps
from s24db.solving.reach import EITHER_WAY, splits, without_bans

MOST_CARDS_SHARED = 3  # Larger tables are too big to keep between hands.
MOST_SOUGHT = 5000  # For more targets, the whole hand keeps all its values.
ANY_USES = 1000  # The tables are complete long before.
ValuesOfUses = Collection[Value]
_ZERO = (0, 1)
_lock = Lock()  # Shared tables grow as they are used.


def _is_within_bound(value: Value) -> bool:
    return -BOUND <= value[0] <= BOUND and value[1] <= BOUND


class _Table:
    def __init__(self, cards: Hand, variant: Variant, tables: "_Tables") -> None:
        self._cards, self._variant = cards, variant
        self._join = without_bans(join_exactly, variant)
        self._splits = [
            (tables[left], tables[right], joins) for left, right, joins in splits(cards, variant)
        ]
        self._layers: list[ValuesOfUses] = []
        self._most_uses = 0
        self.uses: dict[Value, int] = {}
        self.is_complete = self.is_the_hand = False
        self.sought: Set[Value] | None = None  # None for all values.

    def layer(self, uses: int) -> ValuesOfUses:
        while len(self._layers) <= uses and not self.is_complete:
            self._add_layer(len(self._layers))
        return self._layers[uses] if uses < len(self._layers) else ()

    def _add_layer(self, uses: int) -> None:
        results: Iterable[Value | None] = chain.from_iterable(self._results(uses))
        if self.sought is not None:
            results = filter(self.sought.__contains__, results)
        elif self.is_the_hand:  # No extra with one operand makes a fraction whole.
            results = (each for each in results if each and each[1] == 1)
        found = dict.fromkeys(results)
        allows = self._variant.allows_step
        is_a_card = len(self._cards) == 1 and not uses
        layer = {
            value: uses
            for value in found
            if value
            and value not in self.uses
            and _is_within_bound(value)
            and (allows(value) or is_a_card)
        }
        self._layers.append(layer)
        self.uses |= layer
        if layer:
            self._most_uses = uses
        else:
            self.is_complete = uses > 0 and all(
                left.is_complete and right.is_complete and left._most_uses + right._most_uses < uses
                for left, right, _ in self._splits
            )

    def _results(self, uses: int) -> Iterator[Iterable[Value | None]]:
        if not uses and len(self._cards) == 1:
            yield [self._cards[0].as_integer_ratio()]
        for _, _, lefts, rights, joins in self._operands(uses):
            if self.sought is not None and len(self.sought) < max(len(lefts), len(rights)):
                yield [
                    goal
                    for goal in self.sought
                    if goal not in self.uses and self._meeting(goal, lefts, rights, joins)
                ]
            else:
                every = starmap(self._join, product(lefts, rights))
                yield chain.from_iterable(
                    every if joins == EITHER_WAY else (each[:joins] for each in every)
                )
        for extra in self._variant.extras if uses else ():
            yield starmap(extra.result, self._inputs(extra, uses))

    def _operands(
        self, uses: int
    ) -> Iterator[tuple["_Table", "_Table", ValuesOfUses, ValuesOfUses, int]]:
        """Each split, with each pair of layers whose uses add up to these."""
        for left, right, joins in self._splits:
            for on_left in range(uses + 1):
                if (lefts := left.layer(on_left)) and (rights := right.layer(uses - on_left)):
                    yield left, right, lefts, rights, joins

    def _pairs(self, uses: int) -> Iterator[tuple["_Table", "_Table", ValuesOfUses, ValuesOfUses]]:
        for left, right, lefts, rights, joins in self._operands(uses):
            yield left, right, lefts, rights
            if joins == EITHER_WAY:
                yield right, left, rights, lefts

    def _inputs(self, extra: Operator, uses: int) -> Iterable[tuple[object, ...]]:
        """All that an extra can be applied to, as the last of so many uses."""
        if extra.place == BETWEEN:
            return chain.from_iterable(
                product(lefts, rights) for *_, lefts, rights in self._pairs(uses - 1)
            )
        if extra.place != AMONG_CARDS:
            return zip(self._layers[uses - 1])
        if uses > 1 or len(self._cards) == 1:
            return ()
        return [self._cards] if self._variant.ordered else permutations(self._cards)

    def tree(self, value: Value) -> Tree:
        uses = self.uses[value]
        if not uses and len(self._cards) == 1:
            return leaf(self._cards[0])
        for left, right, lefts, rights, joins in self._operands(uses):
            if pair := self._meeting(value, lefts, rights, joins):
                operator, swapped = JOINS[self._join(*pair).index(value)]
                operands = left.tree(pair[0]), right.tree(pair[1])
                return join(operator, *operands[:: -1 if swapped else 1])
        for extra in self._variant.extras:
            if extra.place == AMONG_CARDS:
                if value in starmap(extra.result, self._inputs(extra, uses)):
                    return leaf(value[0])
            elif extra.place == BETWEEN:
                for left, right, lefts, rights in self._pairs(uses - 1):
                    for a, b in product(lefts, rights):
                        if extra.result(a, b) == value:
                            return join(extra.symbol, left.tree(a), right.tree(b))
            else:
                for source in extra.sources(value):
                    if self.uses.get(source) == uses - 1 and extra.result(source) == value:
                        return applied(extra.symbol, self.tree(source))
        raise AssertionError(f"no record explains {value}")

    def _meeting(
        self, goal: Value, lefts: ValuesOfUses, rights: ValuesOfUses, joins: int
    ) -> tuple[Value, Value] | None:
        """Two operands from which an ordinary step makes the goal, found by working back."""
        is_left_known = len(lefts) <= len(rights)
        knowns, others = (lefts, rights) if is_left_known else (rights, lefts)
        for known in knowns:
            # Zero times anything is zero.
            for partner in others if known == goal == _ZERO else join_exactly(goal, known):
                if not partner or partner not in others:
                    continue
                pair = (known, partner) if is_left_known else (partner, known)
                if goal in self._join(*pair)[:joins]:
                    return pair
        return None


class _Tables(dict[Hand, _Table]):
    def __init__(self, variant: Variant) -> None:
        self._variant = variant

    def __missing__(self, cards: Hand) -> _Table:
        is_shared = len(cards) <= MOST_CARDS_SHARED
        self[cards] = (
            _shared(cards, self._variant) if is_shared else _Table(cards, self._variant, self)
        )
        return self[cards]


@lru_cache(maxsize=640)  # Enough for the standard deck.
def _shared(cards: Hand, variant: Variant) -> _Table:
    return _Table(cards, variant, _Tables(variant))


def _leading_to(targets: Iterable[int], variant: Variant) -> set[Value]:
    """The targets, and all from which extras with one operand can make them."""
    found = [(target, 1) for target in targets]
    seen = set(found)
    for value in found:
        for extra in variant.extras:
            new = set(filter(_is_within_bound, extra.sources(value))) - seen
            seen |= new
            found += new
    return seen


def _fewest_uses(
    choices: list[Hand], targets: Targets, variant: Variant, most_uses: int = ANY_USES
) -> Iterator[tuple[int, int, Callable[[], Tree]]]:
    """Each target that one of these subhands makes: it, its uses, and a function for its tree."""
    tables = _Tables(variant)
    wholes = [_Table(cards, variant, tables) for cards in choices]
    left = set(targets) if targets.size <= MOST_SOUGHT else None
    made: set[int] = set()
    for uses in range(most_uses + 1):
        sought = None if left is None else _leading_to(left - made, variant)
        if sought == set() or all(table.is_complete for table in wholes):
            return
        for table in wholes:
            table.sought, table.is_the_hand = sought, True
            for target, below in table.layer(uses):
                if below == 1 and target not in made and target in (left or targets):
                    made.add(target)
                    yield target, uses, partial(table.tree, (target, 1))


def trees_with_extras(
    choices: list[Hand], targets: Targets, variant: Variant, most_uses: int = ANY_USES
) -> dict[int, Tree]:
    """For each target, a tree with the fewest uses, and among those with whole steps if any has."""
    with _lock:
        found = {
            target: (uses, tree())
            for target, uses, tree in _fewest_uses(choices, targets, variant, most_uses)
        }
        rough = {
            target: uses for target, (uses, tree) in found.items() if not has_whole_steps(tree)
        }
        trees = {target: tree for target, (_, tree) in found.items()}
        if rough:
            again = Targets((target, target) for target in rough)
            for target, uses, tree in _fewest_uses(
                choices, again, with_whole_steps(variant), max(rough.values())
            ):
                if uses == rough[target]:
                    trees[target] = tree()
        return trees


def targets_with_extras(hand: Hand, variant: Variant) -> list[int]:
    """Every integer that the hand makes."""
    with _lock:
        return [
            target for target, _, _ in _fewest_uses(variant.choices(hand), ALL_TARGETS, variant)
        ]
