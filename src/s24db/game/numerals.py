"""Which of a hand's cards an expression uses: `44` may be two, and `-6` or `1/2` just one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import NamedTuple

from s24db.game.cards import Card, Hand, card_of, is_natural
from s24db.game.notation import parse
from s24db.game.operators import DECIMAL, EXTRAS, JOIN
from s24db.game.trees import Numeral, Tree, applied, evaluate, join, steps, write
from s24db.game.values import ORDINARY
from s24db.game.variants import Variant

MOST_READINGS = 64  # Of one text. Only a hand such as 6 6 -6 -6 has more than a few.
_MINUS = EXTRAS["minus"].symbol
WithSteps = tuple[Tree, ...]
"""An expression, and then those of its parts that were written as steps of their own."""


class Played(NamedTuple):
    trees: WithSteps  # With each card as one leaf.
    hand: Hand  # With each run of joined cards as one number.
    fits: bool  # Whether it uses the cards that it must, and no others.
    joins_in_order: bool = True


def as_played(trees: WithSteps, hand: Hand, variant: Variant) -> list[Played]:
    """Each reading in which the numerals are the hand's cards, or else the one that comes nearest.

    Unless the hand is natural, the trees must have been parsed with their spelling.
    """
    found = [_with_joins(each, hand, variant) for each in _readings(trees, hand)]
    return [each for each in found if each.fits] or [
        min(found, key=lambda each: sum(card not in each.hand for card in each.trees[0].cards))
    ]


def solution_tree(expression: str, hand: Hand | None) -> Tree:
    """The tree for which `write` gives this expression. A natural hand need not be given."""
    if hand is None or is_natural(hand):
        return parse(expression)
    trees = [tree for (tree,) in _readings((parse(expression, spelled=True),), hand)]
    return next((tree for tree in trees if write(tree) == expression), trees[0])


def _readings(trees: WithSteps, hand: Hand) -> list[WithSteps]:
    if is_natural(hand) or len(trees[0].cards) > 2 * len(hand):
        return [trees]
    fractions = Counter(max(card, -card) for card in hand if card.denominator > 1)
    negatives = Counter(card for card in hand if card < 0)
    readings = (
        signed
        for unsigned in _respelled(trees, fractions, _as_fraction)
        for signed in _respelled(unsigned, negatives, _as_negative)
    )
    return list(islice(readings, MOST_READINGS))


def _respelled(
    trees: WithSteps,
    cards: Counter[Card],
    as_card: Callable[[Tree, WithSteps], tuple[Card, Tree] | None],
) -> Iterator[WithSteps]:
    """With steps that only spell one of the cards taken into it: as many as may be, then fewer."""
    spellings: dict[Card, list[Tree]] = defaultdict(list)
    # Those that are a card and no more come first, as in `3-6+(-6)`.
    for step in sorted(steps(trees[0]), key=lambda step: len(step.outline)) if cards else ():
        if (found := as_card(step, trees)) and found[0] in cards:
            spellings[found[0]].append(step)

    def choices(card: Card) -> Iterator[tuple[Tree, ...]]:
        for count in range(cards[card], -1, -1):
            yield from islice(combinations(spellings[card], count), MOST_READINGS)

    def rebuilt(tree: Tree) -> Tree:
        if tree.operator and tree not in made:
            new = applied(tree.operator, *map(rebuilt, tree.operands))
            made[tree] = found[1] if tree in taken and (found := as_card(new, ())) else new
        return made.get(tree, tree)

    for chosen in product(*map(choices, spellings)):
        taken = {step for some in chosen for step in some}
        made: dict[Tree, Tree] = {}
        yield tuple(map(rebuilt, trees))


def _as_fraction(step: Tree, own_steps: WithSteps) -> tuple[Card, Tree] | None:
    """`0.5` and `1/2`, also at the end of `4*1/2`: that card, and the tree with it as a leaf."""
    left, right = step.operands[0], step.operands[-1]
    if step.operator not in ("/", DECIMAL.symbol) or right.operator or not right.cards[0]:
        return None
    above = _path(left, -1, ORDINARY + _MINUS)
    *outer, last = above
    is_one_word = left.outline in ("x", f"{_MINUS}x") or _before(right) == "/"
    if last.operator or not is_one_word or any(each in own_steps for each in outer):
        return None
    value = evaluate(join("/", last, right))
    if step.operator == "/" and value[1] != right.cards[0]:
        return None
    return card_of(value), _replaced(above, -1, Numeral(card_of(value), _before(last)))


def _as_negative(step: Tree, _own_steps: WithSteps) -> tuple[Card, Tree] | None:
    """`-6`, and `4-6*10` as `4+(-6)*10`: that card, and the tree with it as a leaf."""
    if step.operator not in ("-", _MINUS):
        return None
    path = _path(step.operands[-1], 0, "*/" if step.operator == "-" else "")
    if path[-1].operator or _before(path[-1]) != "-":
        return None
    card = -path[-1].cards[0]
    term = _replaced(path, 0, Numeral(card, ""))
    return card, join("+", step.operands[0], term) if step.operator == "-" else term


def _before(leaf: Tree) -> str:
    return leaf.before if isinstance(leaf, Numeral) else ""


def _path(tree: Tree, side: int, operators: str) -> list[Tree]:
    """Down one side of a tree, for as long as it has these operators."""
    path = [tree]
    while path[-1].operator and path[-1].operator in operators:
        path.append(path[-1].operands[side])
    return path


def _replaced(path: list[Tree], side: int, end: Tree) -> Tree:
    for step in reversed(path[:-1]):
        operands = list(step.operands)
        operands[side] = end
        end = applied(step.operator, *operands)
    return end


def _with_joins(trees: WithSteps, hand: Hand, variant: Variant) -> Played:
    cards, in_order = trees[0].cards, True
    if JOIN in variant.extras and (joined := _joined(cards, hand, ordered=False)):
        if variant.ordered and len(joined) == len(cards):
            in_order = _joined(cards, hand, ordered=True) == joined
        hand = joined
    if variant.uses_every_card:
        fits = sorted(cards) == sorted(hand)
    else:
        fits = all(cards.count(card) <= hand.count(card) for card in cards)
    return Played(trees, hand, fits, in_order)


def _joined(numerals: Sequence[Card], hand: Hand, ordered: bool) -> Hand | None:
    """The hand with some cards joined, so that it has these numbers; None if it cannot.

    As few as possible are joined, unless that would leave cards over. With `ordered`, the numbers
    must be those of the hand from its start.
    """
    if len(numerals) > len(hand):
        return None
    ways = _left_over(tuple(numerals), hand, ordered)
    left = min(ways, key=lambda cards: (bool(cards), -len(cards)), default=None)
    return None if left is None else (*numerals, *left)


def _left_over(numerals: Hand, cards: Hand, ordered: bool) -> Iterator[Hand]:
    if not numerals:
        yield cards
        return
    text = str(numerals[0])[: len(cards) + 1]
    digits = tuple(map(int, text)) if text.isdecimal() else numerals[:1]
    for taken in dict.fromkeys([numerals[:1], digits]):
        rest = list(cards)
        with suppress(ValueError):
            for card in taken:
                rest.pop(rest.index(card, 0, 1 if ordered else len(rest)))
            yield from _left_over(numerals[1:], tuple(rest), ordered)
