import pytest

from s24db.game.variants import Shape, Variant


@pytest.mark.parametrize(
    "may_join",
    [lambda left, right: left == 1, lambda left, right: left >= right],
    ids=["right to left", "the longer operand first"],
)
def test_a_shape_that_the_search_cannot_handle_is_refused(may_join):
    with pytest.raises(ValueError, match="cannot handle"):
        Variant(15, "new", "", shape=Shape(may_join, ""))


def test_a_fixed_order_with_spare_cards_is_refused():
    with pytest.raises(ValueError, match="cannot handle"):
        Variant(15, "new", "", ordered=True, uses_every_card=False)
