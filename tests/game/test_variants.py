import pytest

from s24db.game.variants import STANDARD, Base, Shape, Variant, variant_named, with_whole_steps


@pytest.mark.parametrize(
    "may_join",
    [lambda left, right: left == 1, lambda left, right: left >= right],
    ids=["right to left", "the longer operand first"],
)
def test_a_shape_that_the_search_cannot_handle_is_refused(may_join):
    with pytest.raises(ValueError, match="cannot handle"):
        Variant(Base(15, "new", "", shape=Shape(may_join, "")))


def test_a_fixed_order_with_spare_cards_is_refused():
    with pytest.raises(ValueError, match="cannot handle"):
        Variant(Base(15, "new", "", ordered=True, uses_every_card=False))


def test_a_variant_is_a_value():
    variant = variant_named("Standard+root+power")
    assert {Variant(variant.base, variant.operators)} == {variant} != {STANDARD}
    assert (variant.name, variant.without_extras) == ("standard+power+root", STANDARD)
    assert with_whole_steps(STANDARD).name != STANDARD.name
