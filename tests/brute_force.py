"""The rules once more, as naively as possible, with only the variants' data from the product.

A tree is a card or a tuple (operator, left, right).
"""

import ast
import operator
from fractions import Fraction
from itertools import permutations

from s24db.game.variants import variant_named

APPLY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
SKILLS = ["addition", "subtraction", "multiplication", "division", "fractions"]
GENERIC = [1009, 100003, 10000019, 1000000007, 100000000003]


def read(text):
    def convert(node):
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.UnaryOp):  # A negative card.
            return -node.operand.value
        return SIGNS[type(node.op)], convert(node.left), convert(node.right)

    return convert(ast.parse(text, mode="eval").body)


def is_card(tree):
    return not isinstance(tree, tuple)


def cards_of(tree):
    return [tree] if is_card(tree) else cards_of(tree[1]) + cards_of(tree[2])


def steps_of(tree):
    return [] if is_card(tree) else [*steps_of(tree[1]), *steps_of(tree[2]), tree]


def value(tree):
    return Fraction(tree) if is_card(tree) else APPLY[tree[0]](value(tree[1]), value(tree[2]))


def is_legal(tree, hand, variant):
    rule, cards = variant_named(variant), cards_of(tree)
    if rule.ordered and cards != list(hand):
        return False
    for step in steps_of(tree):
        if not rule.shape.may_join(len(cards_of(step[1])), len(cards_of(step[2]))):
            return False
        if f"no-{SKILLS['+-*/'.index(step[0])]}" in variant:
            return False
        if not is_legal_result(value(step), variant):
            return False
    if rule.uses_every_card:
        return sorted(cards) == sorted(hand)
    return all(cards.count(card) <= list(hand).count(card) for card in cards)


def is_legal_result(result, variant):
    least = variant_named(variant).least_step
    return least is None or (result.denominator == 1 and result >= least)


def every_tree(cards):
    """Each tree with the cards in this order, and its value."""
    if len(cards) == 1:
        return [(cards[0], Fraction(cards[0]))]
    return [
        ((sign, left, right), APPLY[sign](a, b))
        for cut in range(1, len(cards))
        for left, a in every_tree(cards[:cut])
        for right, b in every_tree(cards[cut:])
        for sign in APPLY
        if sign != "/" or b != 0
    ]


def solutions(hand, target, variant):
    return [
        tree
        for size in (
            [len(hand)] if variant_named(variant).uses_every_card else range(1, len(hand) + 1)
        )
        for order in set(permutations(hand, size))
        for tree, result in every_tree(order)
        if result == target and is_legal(tree, hand, variant)
    ]


def syntactic(tree, variant):
    if is_card(tree):
        return str(tree)
    operands = [syntactic(operand, variant) for operand in tree[1:]]
    if tree[0] in "+*" and not variant_named(variant).ordered:
        operands.sort()
    return f"({tree[0].join(operands)})"


def algebraic(tree):
    """The cards, and the values with unrelated numbers in their place, equal cards in any order."""

    def filled(part, numbers):
        if is_card(part):
            return next(numbers)
        return part[0], filled(part[1], numbers), filled(part[2], numbers)

    cards, ascending = cards_of(tree), sorted(cards_of(tree))
    return tuple(ascending), frozenset(
        value(filled(tree, (GENERIC[seat] for seat in seats)))
        for seats in permutations(range(len(cards)))
        if [ascending[seat] for seat in seats] == cards
    )


def struck(tree):
    """Each tree that is left when one operand that does nothing is struck out."""
    if is_card(tree):
        return
    sign, left, right = tree
    a, b = value(left), value(right)
    if b == (0 if sign in "+-" else 1) or (sign in "*/" and a == 0):
        yield left
    if (sign == "+" and a == 0) or (sign == "*" and (a == 1 or b == 0)):
        yield right
    yield from ((sign, shorter, right) for shorter in struck(left))
    yield from ((sign, left, shorter) for shorter in struck(right))


def core_finder(target):
    """A function from a solution to its shortest cores with the lowest cards."""
    trees_by_form = {}

    def reachable(form):
        if form not in trees_by_form:
            for tree in solutions(form[0], target, "standard"):
                trees_by_form.setdefault(algebraic(tree), []).append(tree)
        shorter = {algebraic(rest) for tree in trees_by_form[form] for rest in struck(tree)}
        return {form}.union(*map(reachable, shorter))

    def cores(tree):
        forms = reachable(algebraic(tree))
        lowest = min((len(cards), cards) for cards, _ in forms)[1]
        return frozenset(form for form in forms if form[0] == lowest)

    return cores


def skill(tree):
    if any(value(step).denominator != 1 for step in steps_of(tree)):
        return 4
    return max(("+-*/".index(step[0]) for step in steps_of(tree)), default=0)


def has_negative_step(tree):
    return any(value(step) < 0 for step in steps_of(tree))
