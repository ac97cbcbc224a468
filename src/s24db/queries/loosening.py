"""Which of a variant's rules keeps a hand from its target."""

from s24db.game.operators import THE_FOUR
from s24db.game.questions import Question
from s24db.game.targets import MAX_TARGET
from s24db.game.trees import Tree, evaluate, steps
from s24db.game.variants import ANY_BRACKETS, STANDARD, Variant, variant_of, with_whole_steps
from s24db.solving.one_solution import one_solution
from s24db.solving.reach import find_exact, position_of


def looser_rule(question: Question) -> tuple[str, Variant] | None:
    """For a puzzle without a solution: what would solve it, and a variant that allows that."""
    hand, target, variant = question
    looser = [variant_of(variant.base, variant.operators | {each}) for each in variant.bans]
    looser.append(variant_of(variant.base, variant.operators | THE_FOUR))
    if variant.uses_every_card and not variant.extras:
        looser += [variant_of(STANDARD.base, variant.operators), STANDARD]
    for other in dict.fromkeys(looser):
        if other != variant and (tree := one_solution(Question(other.key(hand), target, other))):
            needs = [each.ban.removeprefix("no-") for each in variant.bans_broken(tree)]
            if other.base != variant.base:
                needs += _freedoms(question, tree, other)
            return " and ".join(needs), other
    return None


def _freedoms(question: Question, solution: Tree, looser: Variant) -> list[str]:
    """What the standard base allows beyond the question's."""
    hand, target, variant = question
    needed = {"another order": variant.ordered, "any brackets": variant.shape is not ANY_BRACKETS}
    if variant.least_step is not None:
        integers = with_whole_steps(looser, least=-(MAX_TARGET**2))
        needed["fractions"] = find_exact(position_of(hand), target, integers) is None
        may_need_negatives = target < 0 or min(hand) < 0 or bool(looser.bans)
        needed["negative numbers"] = not needed["fractions"] or (
            may_need_negatives and any(evaluate(step)[0] < 0 for step in steps(solution))
        )
    return [name for name, is_needed in needed.items() if is_needed]
