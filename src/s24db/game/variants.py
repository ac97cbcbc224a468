"""The variants of the game, as data."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from s24db.game.cards import MAX_CARDS, Hand
from s24db.game.operators import BANS, BOUND_EXPONENT, EXTRAS, THE_FOUR, Operator
from s24db.game.trees import Tree, evaluate, steps
from s24db.game.values import Value
from s24db.support.errors import InputError, shown

Item = TypeVar("Item")


class Shape(NamedTuple):
    """A rule on brackets."""

    may_join: Callable[[int, int], bool]  # Whether a step may join operands of so many cards.
    rule: str  # What an answer of another shape is told.


ANY_BRACKETS = Shape(lambda left, right: True, "")
LEFT_TO_RIGHT = Shape(
    lambda left, right: right == 1, "each step must put one card on the right of the running result"
)
CHAIN = Shape(
    lambda left, right: 1 in (left, right),
    "each step must put one card on the left or right of the running result",
)


class Base(NamedTuple):
    """A rule on cards, brackets and steps."""

    number: int  # Part of the file format: never reuse or change one.
    name: str
    sentence: str  # What a player is told.
    ordered: bool = False
    shape: Shape = ANY_BRACKETS
    least_step: int | None = None  # If set, each step must give a whole number from this up.
    uses_every_card: bool = True
    scores_nearest: bool = False  # Whether a near miss earns points.


class Variant:
    """The whole rule of a game: a base and its operators. All else follows from those two."""

    def __init__(self, base: Base, operators: frozenset[Operator] = THE_FOUR) -> None:
        self.base, self.operators = base, operators
        self.ordered, self.shape, self.least_step = base.ordered, base.shape, base.least_step
        self.left_to_right = base.shape is LEFT_TO_RIGHT
        # Whether no step may give a fraction or a negative number.
        self.has_whole_steps = base.least_step is not None and base.least_step >= 0
        self.uses_every_card, self.scores_nearest = base.uses_every_card, base.scores_nearest
        self.extras = tuple(each for each in EXTRAS.values() if each in operators)
        self.bans = tuple(each for each in BANS.values() if each not in operators)
        self.signs = "".join(each.sign for each in BANS.values() if each in operators)
        suffixes = [*(each.extra for each in self.extras), *(each.ban for each in self.bans)]
        self.name = "+".join([base.name, *suffixes])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def without_extras(self) -> "Variant":
        return variant_of(self.base, self.operators & THE_FOUR)

    @property
    def most_cards(self) -> int:
        """For a search. Each extra multiplies the values that a hand makes."""
        if not self.extras or (self.scores_nearest and self.extras == (EXTRAS["power"],)):
            return MAX_CARDS
        return 5 if len(self.extras) == 1 else 4

    @property
    def within_bound(self) -> str:
        """The words after "no solution", where extras could make numbers grow without end."""
        return f" with numbers up to 10^{BOUND_EXPONENT}" if self.extras else ""

    def check_hand_size(self, size: int) -> None:
        if size > self.most_cards:
            raise InputError(
                f"{self.name} is searched in full for up to {self.most_cards} cards, not {size}; "
                "allow fewer extras, or take fewer cards"
            )

    def check_ordinary(self, user: str) -> None:
        """Decline, for whatever knows only + - * and /."""
        if self.extras:
            raise InputError(f"{user} knows only + - * and /, so it cannot serve {self.name}")

    def __reduce__(self) -> tuple[Callable[[str], "Variant"], tuple[str]]:
        """A worker gets its own instance of the variant and not a copy, so caches still match."""
        return variant_named, (self.name,)

    def key(self, cards: Hand) -> Hand:
        """The hand as this variant knows it: as given, or ascending."""
        return cards if self.ordered else tuple(sorted(cards))

    def choices(self, hand: tuple[Item, ...]) -> list[tuple[Item, ...]]:
        """The subhands that a solution may use, shortest first."""
        if self.uses_every_card:
            return [hand]
        sizes = range(1, len(hand) + 1)
        return [some for size in sizes for some in dict.fromkeys(combinations(hand, size))]

    def allows_step(self, result: Value) -> bool:
        """Whether a step may have this result."""
        return self.least_step is None or (result[1] == 1 and result[0] >= self.least_step)

    def illegal_step(self, tree: Tree) -> Tree | None:
        """The first whose result is not allowed, if there is one."""
        every = () if self.least_step is None else steps(tree)
        return next((step for step in every if not self.allows_step(evaluate(step))), None)

    def bans_broken(self, tree: Tree) -> list[Operator]:
        return [each for each in self.bans if each.symbol in tree.outline]

    def allows_shape(self, tree: Tree) -> bool:
        """Whether each step is legal as it is written."""
        return self.shape is ANY_BRACKETS or all(
            self.shape.may_join(*(len(operand.cards) for operand in step.operands))
            for step in steps(tree)
        )


VariantLike = str | Variant
VariantsLike = VariantLike | Iterable[VariantLike]


_EACH_ONCE = "Use each card exactly once."
_IN_ORDER = "Use each card exactly once, in the order shown."
_RUNNING = "Work from left to right: each sign acts on your result so far and the next card."
_ONE_MORE = "After the first step, each step joins one more card to your result so far."
_ANY_CARDS = "Use any of the cards, each at most once."
_WHOLE = "Every step must give a whole number"
_BASES = (
    Base(0, "standard", _EACH_ONCE),
    Base(1, "ordered", _IN_ORDER, ordered=True),
    Base(2, "left-to-right", f"{_EACH_ONCE} {_RUNNING}", shape=LEFT_TO_RIGHT),
    Base(3, "ordered-left-to-right", f"{_IN_ORDER} {_RUNNING}", ordered=True, shape=LEFT_TO_RIGHT),
    Base(4, "chain", f"{_EACH_ONCE} {_ONE_MORE}", shape=CHAIN),
    Base(5, "whole", f"{_EACH_ONCE} {_WHOLE}, 0 or more.", least_step=0),
    Base(
        6,
        "countdown",
        f"{_ANY_CARDS} {_WHOLE}, 1 or more.",
        least_step=1,
        uses_every_card=False,
        scores_nearest=True,
    ),
)
variant_of = cache(Variant)
"""One instance serves, which makes the searches' caches quicker."""
VARIANTS = {base.name: variant_of(base, THE_FOUR) for base in _BASES}
STANDARD = VARIANTS["standard"]
WITH_ANY_BRACKETS = [name for name, each in VARIANTS.items() if each.shape is ANY_BRACKETS]


def variant_named(name: str) -> Variant:
    """The variant of this name, such as `standard` or `whole+no-division`, in any letter case."""
    if isinstance(name, str) and name in VARIANTS:
        return VARIANTS[name]
    base, *suffixes = (word.strip() for word in str(name).lower().split("+"))
    extras = {each for word, each in EXTRAS.items() if word in suffixes or "all" in suffixes}
    unknown = set(suffixes) - {*EXTRAS, *BANS, "all"}
    if unknown or base not in (WITH_ANY_BRACKETS if extras else VARIANTS):
        raise InputError(
            f"unknown variant {shown(name)}; use one of {', '.join(VARIANTS)}, with bans such as "
            f"+no-division; {', '.join(WITH_ANY_BRACKETS)} may add any of "
            f"+{', +'.join(EXTRAS)}, or +all"
        )
    if not (signs := THE_FOUR.difference(map(BANS.get, suffixes))):
        raise InputError("all four of + - * and / are banned; allow at least one")
    return variant_of(VARIANTS[base].base, signs | extras)


def is_known(name: Any) -> bool:
    """A file may hold a variant of a later release."""
    with suppress(InputError):
        return bool(variant_named(name))
    return False


def read_variant(variant: VariantLike) -> Variant:
    return variant if isinstance(variant, Variant) else variant_named(variant)


def read_variants(given: VariantsLike) -> list[Variant]:
    """One variant or several, each once."""
    if isinstance(given, str | Variant) or not isinstance(given, Iterable):
        return [read_variant(given)]
    variants = list(dict.fromkeys(map(read_variant, given)))
    if not variants:
        raise InputError("no variant was given")
    return variants


@cache
def with_whole_steps(variant: Variant, least: int = 0) -> Variant:
    """The variant with a rule on steps. No other process can know its name, so it stays in this."""
    if variant.has_whole_steps and least <= 0:
        return variant
    name = f"{variant.base.name} with whole steps from {least}"
    return variant_of(variant.base._replace(name=name, least_step=least), variant.operators)
