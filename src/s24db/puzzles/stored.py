"""Puzzles from a file, with all their solutions or with one."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from s24db.game.cards import is_natural
from s24db.game.puzzle import NO_ONE_SOLUTION, Facts, Puzzle, facts_of_one, puzzle_from
from s24db.game.questions import Depth, Question, Survey
from s24db.game.scales import FRACTIONS
from s24db.store.reader import Reader

SOURCE = "database"


def stored_puzzles(reader: Reader, questions: Sequence[Question], depth: Depth) -> Iterator[Puzzle]:
    """Those of questions that are stored, read as they are needed."""
    found = reader.facts_of_each(questions, 1 if depth.one else depth.limit)
    return map(_stored_puzzle, questions, found, repeat(depth))


def stored_targets_made(reader: Reader, survey: Survey, depth: Depth) -> Iterator[Puzzle]:
    hand, targets, variant = survey
    found = reader.facts_by_target(hand, targets, variant, 1 if depth.one else depth.limit)
    for target, facts in found.items():
        yield _stored_puzzle(Question(hand, target, variant), facts, depth)


def _stored_puzzle(question: Question, facts: Facts, depth: Depth) -> Puzzle:
    if depth.one and facts[0]:
        facts = facts_of_one("" if depth.limit == 0 else one_to_show(question, facts))
    elif depth.one:
        facts = NO_ONE_SOLUTION
    return puzzle_from(question, SOURCE, facts, depth)


def one_to_show(question: Question, facts: Facts) -> str:
    """The one solution of a stored puzzle, which is promised to have whole steps from 0 if it can.

    Where the file has all solutions, the easiest may have a negative step that a harder one avoids.
    Then that other one is found. Where a subtraction may simply be turned round, that never is so.
    """
    (easiest, *_), count, skill, _ = facts
    hand, variant = None if is_natural(question.hand) else question.hand, question.variant
    may_turn_round = not (variant.ordered or variant.left_to_right or variant.bans)
    is_surely_whole = hand is None and (may_turn_round or "-" not in easiest)
    if count is None or skill == FRACTIONS or is_surely_whole:
        return easiest
    from s24db.game.working import working_of  # Most lookups never need the parser.

    if all(step.is_whole for step in working_of(easiest, hand)):
        return easiest
    from s24db.game.trees import has_whole_steps, write
    from s24db.solving.reach import one_tree

    other = one_tree(*question)
    return write(other) if other and has_whole_steps(other) else easiest
