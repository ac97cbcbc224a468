from itertools import combinations

import pytest

from s24db.game.cards import MAX_CARDS
from s24db.game.variants import STANDARD, VARIANTS, Variant, variant_named, with_whole_steps


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_each_variant_is_one_that_the_searches_can_handle(variant):
    """Where the order is free, only one of `a+b` and `b+a` is tried, so that one must be legal.

    It has a lone card on the right, and otherwise may have either operand first.
    """
    if variant.ordered:
        assert variant.uses_every_card
        return
    for fewer, more in combinations(range(1, MAX_CARDS), 2):
        longer_first = variant.shape.may_join(more, fewer)
        assert longer_first == variant.shape.may_join(fewer, more) or (longer_first and fewer == 1)


def test_a_variant_is_a_value():
    variant = variant_named("Standard+root+power")
    assert {Variant(variant.base, variant.operators)} == {variant} != {STANDARD}
    assert (variant.name, variant.without_extras) == ("standard+power+root", STANDARD)
    assert with_whole_steps(STANDARD).name != STANDARD.name
