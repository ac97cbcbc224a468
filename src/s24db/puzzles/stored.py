"""Puzzles from a file, with all their solutions or with one."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from s24db.game.cards import is_natural
from s24db.game.puzzle import (
    NO_ONE_SOLUTION,
    NO_SOLUTIONS,
    Facts,
    Puzzle,
    facts_of_one,
    limited,
    puzzle_from,
)
from s24db.game.questions import Depth, Question
from s24db.game.scales import FRACTIONS
from s24db.store.reader import Reader

SOURCE = "database"


def are_stored(reader: Reader | None, questions: Sequence[Question], depth: Depth) -> list[bool]:
    """Whether the file answers each question. They are all of one variant and hand size."""
    if reader is None or depth.dedupe != "distinct":
        return [False] * len(questions)
    first, _, variant = questions[0]
    is_built = reader.targets_built(variant.name, len(first), depth.one)
    return [is_built(target) and bool(reader.key_of(hand)) for hand, target, _ in questions]


def stored_puzzles(reader: Reader, questions: Sequence[Question], depth: Depth) -> Iterator[Puzzle]:
    """Those of questions that are stored, read as they are needed."""
    found = reader.facts_of_each(questions, 1 if depth.one else depth.limit)
    if depth.one:
        return map(_with_one, questions, found, repeat(depth.limit))
    return map(puzzle_from, questions, repeat(SOURCE), found)


def _with_one(question: Question, facts: Facts, limit: int | None) -> Puzzle:
    is_solvable = facts is not NO_SOLUTIONS
    one = facts_of_one(one_to_show(question, facts)) if is_solvable else NO_ONE_SOLUTION
    return limited(puzzle_from(question, SOURCE, one), limit)


def one_to_show(question: Question, facts: Facts) -> str:
    """The one solution of a stored puzzle, which is promised to have whole steps from 0 if it can.

    Where the file has all solutions, the easiest may have a negative step that a harder one avoids.
    Then that other one is found.
    """
    (easiest, *_), count, skill, _ = facts
    hand = None if is_natural(question.hand) else question.hand
    is_surely_whole = hand is None and "-" not in easiest
    if count is None or skill == FRACTIONS or is_surely_whole:
        return easiest
    from s24db.game.working import working_of  # Most lookups never need the parser.

    if all(step.is_whole for step in working_of(easiest, hand)):
        return easiest
    from s24db.game.trees import has_whole_steps, write
    from s24db.solving.reach import one_tree

    other = one_tree(*question)
    return write(other) if other and has_whole_steps(other) else easiest
