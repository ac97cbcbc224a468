"""Cores: what is left of a form once all that does nothing is struck out."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from s24db.game.cards import Hand, card_of
from s24db.game.forms import (
    CACHE_SIZE,
    CARD,
    SUM,
    Form,
    form_of,
    product_of,
    signed_terms,
    sum_of,
    times,
)
from s24db.game.values import Value, calculate
from s24db.game.variants import STANDARD
from s24db.solving.all_trees import TreeSearch


def _has_minus(form: Form) -> bool:
    """Whether the form can be written with either sign, by turning a subtraction round."""
    return any(inner.sign != 1 or _has_minus(inner) for inner in form.terms + form.divisors)


def _proper_subsets(count: int) -> Iterator[tuple[int, ...]]:
    for size in range(1, count):
        yield from combinations(range(count), size)


def _sum_reductions(form: Form) -> Iterator[Form]:
    terms = signed_terms(form)
    for kept in _proper_subsets(len(terms)):
        total = (0, 1)
        for index in kept:
            total = calculate("+", total, terms[index].value)
        if total == form.value:
            yield sum_of(terms[index] for index in kept)
    for index, term in enumerate(terms):
        for shorter in _reductions(term):
            yield sum_of([*terms[:index], shorter, *terms[index + 1 :]])


def _product_reductions(form: Form) -> Iterator[Form]:
    factors = [("*", term) for term in form.terms] + [("/", term) for term in form.divisors]
    sign = form.sign or 1
    for kept in _proper_subsets(len(factors)):
        if factors[kept[0]][0] == "/":  # Divisors alone are no expression.
            continue
        rest = times(sign, product_of(factors[index] for index in kept))
        if rest.value == form.value:
            yield rest
        # A struck factor such as (1-2) could have been written the other way round.
        struck = (inner for index, (_, inner) in enumerate(factors) if index not in kept)
        if times(-1, rest).value == form.value and any(map(_has_minus, struck)):
            yield times(-1, rest)
    for index, (operator, inner) in enumerate(factors):
        for shorter in _reductions(inner):
            changed = [*factors[:index], (operator, shorter), *factors[index + 1 :]]
            yield times(sign, product_of(changed))


@lru_cache(maxsize=CACHE_SIZE)
def _reductions(form: Form) -> tuple[Form, ...]:
    """What is left after striking out terms that do nothing from one sum or product."""
    if form.kind == CARD:
        return ()
    return tuple(_sum_reductions(form) if form.kind == SUM else _product_reductions(form))


def cards_in(form: Form) -> Hand:
    if form.kind == CARD:
        return (card_of(form.unsigned_value),)
    return tuple(sorted(card for inner in form.terms + form.divisors for card in cards_in(inner)))


@lru_cache(maxsize=256)
def _forms_in_order(cards: Hand, value: Value) -> list[Form]:
    trees = sorted(TreeSearch(cards, STANDARD).trees(value), key=lambda tree: tree.order)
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
    cards = min(map(cards_in, cores), key=lambda cards: (len(cards), cards))
    tied = [candidate for candidate in cores if cards_in(candidate) == cards]
    return tied[0] if len(tied) == 1 else min(tied, key=_forms_in_order(cards, form.value).index)
