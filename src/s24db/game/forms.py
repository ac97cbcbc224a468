"""Forms: trees up to algebraic identity."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from s24db.game.cards import Card
from s24db.game.trees import Tree, evaluate
from s24db.game.values import ORDINARY, Value, calculate

CARD, SUM, PRODUCT = range(3)
CACHE_SIZE = 1 << 15


class Form(NamedTuple):
    """A card, or a flattened sum or product, times a sign. Equal forms are the same function.

    `a-b` and `b-a` differ only in `sign`. The sign is 0 where swapping equal cards negates
    the form, as in `6-6`, because then it cannot tell two solutions apart.
    """

    sign: int
    kind: int
    terms: tuple["Form", ...]  # The signed terms of a sum, or the factors of a product.
    divisors: tuple["Form", ...]
    unsigned_value: Value

    @property
    def value(self) -> Value:
        numerator, denominator = self.unsigned_value
        return self.sign * numerator, denominator


def times(sign: int, form: Form) -> Form:
    return form if sign == 1 else Form(sign * form.sign, *form[1:])


def signed_terms(form: Form) -> list[Form]:
    return [times(form.sign or 1, term) for term in form.terms] if form.kind == SUM else [form]


def sum_of(forms: Iterable[Form]) -> Form:
    terms = sorted((term for form in forms for term in signed_terms(form)), reverse=True)
    if len(terms) == 1:
        return terms[0]
    negated = sorted((times(-1, term) for term in terms), reverse=True)
    sign = (terms > negated) - (terms < negated)
    terms = max(terms, negated)
    total = (0, 1)
    for term in terms:
        total = calculate("+", total, term.value)
    return Form(sign, SUM, tuple(terms), (), total)


def product_of(factors: Iterable[tuple[str, Form]]) -> Form:
    """The product of forms that are each marked `*` or `/`."""
    sign, total = 1, (1, 1)
    above: list[Form] = []
    below: list[Form] = []
    for operator, form in factors:
        sign *= form.sign
        total = calculate(operator, total, form.unsigned_value)
        near, far = (above, below) if operator == "*" else (below, above)
        if form.kind == PRODUCT:
            near += form.terms
            far += form.divisors
        else:
            near.append(times(form.sign or 1, form))
    if len(above) == 1 and not below:
        return times(sign, above[0])
    return Form(sign, PRODUCT, tuple(sorted(above)), tuple(sorted(below)), total)


def card_form(card: Card) -> Form:
    """The form of one card."""
    return Form(1, CARD, (), (), card.as_integer_ratio())


@lru_cache(maxsize=CACHE_SIZE)
def join_forms(operator: str, left: Form, right: Form) -> Form:
    """The form of `left operator right`."""
    if operator in "+-":
        return sum_of((left, times(1 if operator == "+" else -1, right)))
    return product_of((("*", left), (operator, right)))


def form_of(tree: Tree) -> Form:
    """The tree up to algebraic identity."""
    if not tree.operator:
        return card_form(tree.cards[0])
    if tree.operator not in ORDINARY:  # Algebra cannot see inside it.
        return Form(1, CARD, (), (), evaluate(tree))
    left, right = tree.operands
    return join_forms(tree.operator, form_of(left), form_of(right))
