"""The variants of the game, as data."""

from collections.abc import Callable

from s24db.errors import InputError
from s24db.game.trees import Tree, steps


def _any_brackets(left_size: int, right_size: int) -> bool:
    return True


def _next_card_on_the_right(left_size: int, right_size: int) -> bool:
    return right_size == 1


def _next_card_on_either_side(left_size: int, right_size: int) -> bool:
    return 1 in (left_size, right_size)


class Variant:
    """A rule on the order of the cards and the shape of the tree."""

    def __init__(
        self, number: int, name: str, *, ordered: bool, may_join: Callable[[int, int], bool]
    ) -> None:
        self.number = number  # Part of the file format, 0 to 15: never reuse or change one.
        self.name = name
        self.ordered = ordered
        self.may_join = may_join  # Whether a step may join operands with so many cards.
        self.left_to_right = may_join is _next_card_on_the_right

    def __reduce__(self) -> tuple[Callable[[str], "Variant"], tuple[str]]:
        """A worker gets its own instance of the variant and not a copy, so caches still match."""
        return variant_named, (self.name,)

    def key(self, cards: tuple[int, ...]) -> tuple[int, ...]:
        """The hand as this variant knows it: as given, or ascending."""
        return cards if self.ordered else tuple(sorted(cards))

    def allows_shape(self, tree: Tree) -> bool:
        """Whether each step is legal as it is written."""
        return self.may_join is _any_brackets or all(
            self.may_join(*(len(operand.cards) for operand in step.operands))
            for step in steps(tree)
        )


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant(0, "standard", ordered=False, may_join=_any_brackets),
        Variant(1, "ordered", ordered=True, may_join=_any_brackets),
        Variant(2, "left-to-right", ordered=False, may_join=_next_card_on_the_right),
        Variant(3, "ordered-left-to-right", ordered=True, may_join=_next_card_on_the_right),
        Variant(4, "chain", ordered=False, may_join=_next_card_on_either_side),
    )
}
STANDARD = VARIANTS["standard"]


def variant_named(name: str) -> Variant:
    """The variant of this name, in any letter case."""
    variant = VARIANTS.get(name.strip().lower()) if isinstance(name, str) else None
    if variant is None:
        raise InputError(f"unknown variant {name!r}; use one of {', '.join(VARIANTS)}")
    return variant
