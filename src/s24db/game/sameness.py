"""When two solutions are the same: algebraic forms, and their cores."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from s24db.game.search import Search
from s24db.game.trees import Tree
from s24db.game.values import Value, calculate
from s24db.game.variants import STANDARD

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


def _times(sign: int, form: Form) -> Form:
    return form if sign == 1 else Form(sign * form.sign, *form[1:])


def _signed_terms(form: Form) -> list[Form]:
    return [_times(form.sign or 1, term) for term in form.terms] if form.kind == SUM else [form]


def _sum_of(forms: Iterable[Form]) -> Form:
    terms = sorted((term for form in forms for term in _signed_terms(form)), reverse=True)
    if len(terms) == 1:
        return terms[0]
    negated = sorted((_times(-1, term) for term in terms), reverse=True)
    sign = (terms > negated) - (terms < negated)
    terms = max(terms, negated)
    total = (0, 1)
    for term in terms:
        total = calculate("+", total, term.value)
    return Form(sign, SUM, tuple(terms), (), total)


def _product_of(parts: Iterable[tuple[str, Form]]) -> Form:
    """The product of forms that are each marked `*` or `/`."""
    sign, total = 1, (1, 1)
    above: list[Form] = []
    below: list[Form] = []
    for operator, form in parts:
        sign *= form.sign
        total = calculate(operator, total, form.unsigned_value)
        near, far = (above, below) if operator == "*" else (below, above)
        if form.kind == PRODUCT:
            near += form.terms
            far += form.divisors
        else:
            near.append(_times(form.sign or 1, form))
    if len(above) == 1 and not below:
        return _times(sign, above[0])
    return Form(sign, PRODUCT, tuple(sorted(above)), tuple(sorted(below)), total)


def card_form(card: int) -> Form:
    """The form of one card."""
    return Form(1, CARD, (), (), (card, 1))


@lru_cache(maxsize=CACHE_SIZE)
def join_forms(operator: str, left: Form, right: Form) -> Form:
    """The form of `left operator right`."""
    if operator in "+-":
        return _sum_of((left, _times(1 if operator == "+" else -1, right)))
    return _product_of((("*", left), (operator, right)))


def form_of(tree: Tree) -> Form:
    """The tree up to algebraic identity."""
    if not tree.operator:
        return card_form(tree.cards[0])
    left, right = tree.operands
    return join_forms(tree.operator, form_of(left), form_of(right))


def _has_minus(form: Form) -> bool:
    """Whether the form can be written with either sign, by turning a subtraction round."""
    return any(part.sign != 1 or _has_minus(part) for part in form.terms + form.divisors)


def _proper_subsets(count: int) -> Iterator[tuple[int, ...]]:
    for size in range(1, count):
        yield from combinations(range(count), size)


def _sum_reductions(form: Form) -> Iterator[Form]:
    terms = _signed_terms(form)
    for kept in _proper_subsets(len(terms)):
        total = (0, 1)
        for index in kept:
            total = calculate("+", total, terms[index].value)
        if total == form.value:
            yield _sum_of(terms[index] for index in kept)
    for index, term in enumerate(terms):
        for shorter in _reductions(term):
            yield _sum_of([*terms[:index], shorter, *terms[index + 1 :]])


def _product_reductions(form: Form) -> Iterator[Form]:
    parts = [("*", term) for term in form.terms] + [("/", term) for term in form.divisors]
    sign = form.sign or 1
    for kept in _proper_subsets(len(parts)):
        if parts[kept[0]][0] == "/":  # Divisors alone are no expression.
            continue
        rest = _times(sign, _product_of(parts[index] for index in kept))
        if rest.value == form.value:
            yield rest
        # A struck part such as (1-2) could have been written the other way round.
        struck = (part for index, (_, part) in enumerate(parts) if index not in kept)
        if _times(-1, rest).value == form.value and any(map(_has_minus, struck)):
            yield _times(-1, rest)
    for index, (operator, part) in enumerate(parts):
        for shorter in _reductions(part):
            changed = [*parts[:index], (operator, shorter), *parts[index + 1 :]]
            yield _times(sign, _product_of(changed))


@lru_cache(maxsize=CACHE_SIZE)
def _reductions(form: Form) -> tuple[Form, ...]:
    """What is left after striking out terms that do nothing from one sum or product."""
    if form.kind == CARD:
        return ()
    return tuple(_sum_reductions(form) if form.kind == SUM else _product_reductions(form))


def _cards(form: Form) -> tuple[int, ...]:
    if form.kind == CARD:
        return form.unsigned_value[:1]
    return tuple(sorted(card for part in form.terms + form.divisors for card in _cards(part)))


@lru_cache(maxsize=256)
def _forms_in_order(cards: tuple[int, ...], value: Value) -> list[Form]:
    trees = sorted(Search(cards, STANDARD).trees(value), key=lambda tree: tree.order)
    return list(dict.fromkeys(map(form_of, trees)))


@lru_cache(maxsize=CACHE_SIZE)
def core(form: Form) -> Form:
    """The shortest form that striking out leads to.

    Ties go to the lowest cards, then to the form with the first tree in `Tree.order`.
    The classes depend on this rule, so it never changes.
    """
    # There is no unary minus, so a negated form needs a subtraction to turn round.
    cores = {core(rest) for rest in _reductions(form) if rest.sign >= 0 or _has_minus(rest)}
    if len(cores) <= 1:
        return cores.pop() if cores else form
    cards = min(map(_cards, cores), key=lambda cards: (len(cards), cards))
    tied = [candidate for candidate in cores if _cards(candidate) == cards]
    return tied[0] if len(tied) == 1 else min(tied, key=_forms_in_order(cards, form.value).index)
