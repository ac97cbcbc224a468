"""Checks parts with one solution by the judge and the plain solver.

For extras the plain solver is the search that found them, as they have only one.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from random import random, randrange

from s24db.commands.verify.all_solutions import (
    FEW_TARGETS,
    MOST_PROBLEMS,
    CheckTask,
    Compared,
    is_solution,
    puzzle_name,
)
from s24db.game.cards import WholeHand, hand_text
from s24db.game.numerals import as_played, solution_tree
from s24db.game.questions import Question
from s24db.game.targets import read_targets
from s24db.game.trees import Tree, has_whole_steps, steps, write
from s24db.game.values import ORDINARY
from s24db.game.variants import with_whole_steps
from s24db.solving.all_trees import TreeSearch
from s24db.solving.one_solution import one_solution_each
from s24db.store.reader import Reader

MOST_WORKED_BACK = 2000  # Targets. For more, the hand's values are all listed.
_ROWS = """
    SELECT target, one_solution FROM stored_hand CROSS JOIN stored_puzzle ON hand_id = id
    WHERE variant = ? AND cards = ? AND target BETWEEN ? AND ?
"""


def check_one_solution(task: CheckTask) -> Compared:
    """Judge the hands' expressions, and solve a share of the hands again."""
    solved_again = judged = 0
    problems = []
    with closing(Reader(task.path)) as reader:
        for hand in task.hands:
            key = task.game.variant.name, hand_text(hand)
            stored = {
                target: text
                for span in task.game.targets.spans
                for target, text in reader.query(_ROWS, (*key, *span))
            }
            faults = dict(_wrong_expressions(task, hand, stored))
            judged += len(stored)
            # Where few targets are stored, a missing row is both rare and the thing to doubt.
            in_doubt = len(stored) < task.game.targets.size <= FEW_TARGETS
            if not faults and (in_doubt or random() < task.share_solved):
                solved_again += 1
                differences = _differences_with_extras if task.game.variant.extras else _differences
                faults = dict(differences(task, hand, stored))
            problems += [
                f"{puzzle_name(*key, target)}: {fault}" for target, fault in faults.items()
            ]
    return Compared(len(task.hands), solved_again, 0, judged, problems[:MOST_PROBLEMS])


def _wrong_expressions(
    task: CheckTask, hand: WholeHand, stored: dict[int, str]
) -> Iterator[tuple[int, str]]:
    for target, text in stored.items():
        if not is_solution(text, Question(hand, target, task.game.variant)):
            yield target, f"{text!r} is not a solution"


def _differences(
    task: CheckTask, hand: WholeHand, stored: dict[int, str]
) -> Iterator[tuple[int, str]]:
    _, variant, _, built, _ = task.game
    search, whole = TreeSearch(hand, variant), TreeSearch(hand, with_whole_steps(variant))
    targets = built if built.size <= MOST_WORKED_BACK else search.whole_values()
    for target in task.sample([each for each in targets if each in built]):
        if target not in stored:
            if search.reaches((target, 1)):
                yield target, "missing, but it is solvable"
            continue
        tree = solution_tree(stored[target], hand)
        if not has_whole_steps(tree) and whole.reaches((target, 1)):
            yield target, f"{stored[target]!r} is stored, but it has a solution with whole steps"
        if search.reaches_with_fewer((target, 1), len(tree.cards)):
            yield target, f"{stored[target]!r} is stored, but it has a solution with fewer cards"


def _differences_with_extras(
    task: CheckTask, hand: WholeHand, stored: dict[int, str]
) -> Iterator[tuple[int, str]]:
    _, variant, _, targets, _ = task.game
    if task.most_targets and targets.size > task.most_targets:
        targets = read_targets(
            [targets.nth(randrange(targets.size)) for _ in range(task.most_targets)]
        )

    def effort(tree: Tree) -> tuple[int, int]:
        """Its cards, and its uses of extras."""
        played = as_played((tree,), hand, variant)[0].hand
        joined = Counter(played) - Counter(hand)
        cards = len(tree.cards) + len(hand) - len(played)
        return cards, joined.total() + sum(step.operator not in ORDINARY for step in steps(tree))

    for target, tree in one_solution_each(hand, targets, variant).items():
        if target not in stored:
            yield target, "missing, but it is solvable"
        elif effort(solution_tree(stored[target], hand)) > effort(tree):
            fault = f"{write(tree)} takes fewer cards or extras"
            yield target, f"{stored[target]!r} is stored, but {fault}"
