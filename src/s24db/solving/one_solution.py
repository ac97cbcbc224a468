"""One solution for a puzzle in any variant: by the quick search, then by that for extras."""

from collections.abc import Iterator
from itertools import groupby

from s24db.game.cards import Hand
from s24db.game.questions import Question
from s24db.game.targets import MAX_TARGET, Targets, read_targets
from s24db.game.trees import Tree
from s24db.game.variants import Variant
from s24db.solving.countdown import as_said, is_the_show
from s24db.solving.extras import ANY_USES, MOST_SOUGHT, targets_with_extras, trees_with_extras
from s24db.solving.reach import one_tree, whole_values, worth_trying
from s24db.support.lots import in_lots

FIRST_LOT = 20


def one_solution(question: Question) -> Tree | None:
    hand, target, variant = question
    if not variant.extras:
        tree = one_tree(hand, target, variant)
        return as_said(tree, variant) if tree and is_the_show(variant, len(hand)) else tree
    return one_solution_each(hand, Targets([(target, target)]), variant).get(target)


def one_solution_each(hand: Hand, targets: Targets, variant: Variant) -> dict[int, Tree]:
    """For each target that the hand makes, ascending: the fewest cards, then the fewest extras.

    A hand that is too large for the full search is tried with one use of an extra, and is refused
    only if that leaves a target open.
    """
    tried = worth_trying(hand, targets, variant.without_extras)
    found = {
        target: tree for target in tried if (tree := one_tree(hand, target, variant.without_extras))
    }
    if variant.extras:
        settled: set[int] = set()
        for size, choices in groupby(variant.choices(hand), len):
            settled.update(target for target, tree in found.items() if len(tree.cards) <= size)
            if left := targets - Targets((target, target) for target in settled):
                most_uses = ANY_USES if size <= variant.most_cards else 1
                found |= trees_with_extras(list(choices), left, variant, most_uses)
        if len(found) < targets.size:
            variant.check_hand_size(len(hand))
    if is_the_show(variant, len(hand)):
        found = {target: as_said(tree, variant) for target, tree in found.items()}
    return dict(sorted(found.items()))


def made_with_extras(hand: Hand, targets: Targets, variant: Variant) -> Iterator[Targets]:
    """Those that the hand makes, ascending. The first lots are small, so that results come soon."""
    made = sorted(filter(targets.__contains__, targets_with_extras(hand, variant)))
    return map(read_targets, in_lots(made, FIRST_LOT, MOST_SOUGHT))


def nearest_neighbour(question: Question) -> int | None:
    """The target one below or else one above, if the hand makes it."""
    for other in question.target - 1, question.target + 1:
        if abs(other) <= MAX_TARGET and one_solution(question._replace(target=other)):
            return other
    return None


def nearest_target(question: Question) -> int | None:
    """The closest other target that the hand makes; the lower of two."""
    hand, target, variant = question
    if (neighbour := nearest_neighbour(question)) is not None:  # That spares the whole table.
        return neighbour
    made = targets_with_extras(hand, variant) if variant.extras else whole_values(hand, variant)
    within = (value for value in made if abs(value) <= MAX_TARGET)
    return min(within, key=lambda value: (abs(value - target), value), default=None)
