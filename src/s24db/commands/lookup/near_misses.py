"""For a puzzle without a solution: how near the hand comes, and which rule would rescue it."""

from collections.abc import Iterator

from s24db.game.operators import EXTRAS, THE_FOUR
from s24db.game.questions import Question
from s24db.game.targets import MAX_TARGET
from s24db.game.trees import Tree, evaluate, steps
from s24db.game.variants import ANY_BRACKETS, STANDARD, Variant, variant_of, with_whole_steps
from s24db.solving.one_solution import nearest_neighbour, nearest_target, one_solution
from s24db.solving.reach import find_exact, position_of

HOUSE_RULES = {
    "join": "joined digits",
    "power": "powers",
    "root": "square roots",
    "factorial": "factorials",
}
"""The extras that are tried, in turn, each with its name in a sentence."""
# Nobody asked for this help, so it is left out where it would take far longer than the lookup.
MOST_CARDS_FOR_HOUSE_RULES, MOST_CARDS_FOR_ALL_VALUES = 4, 5


def near_miss(question: Question) -> tuple[int, Tree] | None:
    """The nearest target that the hand makes, with a solution."""
    is_small = len(question.hand) <= MOST_CARDS_FOR_ALL_VALUES and not question.variant.extras
    nearest = nearest_target(question) if is_small else nearest_neighbour(question)
    if nearest is None or not (solution := one_solution(question._replace(target=nearest))):
        return None
    return nearest, solution


def rescue(question: Question) -> tuple[str, Variant, Tree] | None:
    """What it would take to solve it, the first looser variant that allows that, and how."""
    hand, target, variant = question
    for other in dict.fromkeys(_looser_variants(variant, len(hand))):
        if other != variant and (tree := one_solution(Question(other.key(hand), target, other))):
            needs = [each.ban.removeprefix("no-") for each in variant.bans_broken(tree)]
            needs += [
                HOUSE_RULES[each.extra] for each in other.extras if each not in variant.extras
            ]
            if other.base != variant.base:
                needs += _freedoms(question, tree, other)
            return " and ".join(needs), other, tree
    return None


def _looser_variants(variant: Variant, hand_size: int) -> Iterator[Variant]:
    """Without a ban, then with the standard base, and then with one house rule."""
    base, operators = variant.base, variant.operators
    yield from (variant_of(base, operators | {each}) for each in variant.bans)
    yield variant_of(base, operators | THE_FOUR)
    if variant.extras:
        return
    if variant.uses_every_card:
        yield from (variant_of(STANDARD.base, operators), STANDARD)
    if hand_size <= MOST_CARDS_FOR_HOUSE_RULES:
        base = base if variant.shape is ANY_BRACKETS else STANDARD.base  # Extras need brackets.
        yield from (variant_of(base, operators | {EXTRAS[name]}) for name in HOUSE_RULES)


def _freedoms(question: Question, solution: Tree, looser: Variant) -> list[str]:
    """What the standard base allows beyond the question's."""
    hand, target, variant = question
    needed = {"another order": variant.ordered, "any brackets": variant.shape is not ANY_BRACKETS}
    if variant.has_whole_steps:
        integers = with_whole_steps(looser, least=-(MAX_TARGET**2))
        needed["fractions"] = find_exact(position_of(hand), target, integers) is None
        may_need_negatives = target < 0 or min(hand) < 0 or bool(looser.bans)
        needed["negative numbers"] = not needed["fractions"] or (
            may_need_negatives and any(evaluate(step)[0] < 0 for step in steps(solution))
        )
    return [name for name, is_needed in needed.items() if is_needed]
