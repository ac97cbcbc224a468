"""Puzzles from a file, with all their solutions or with one."""

from collections.abc import Iterator

from s24db.game.cards import Hand
from s24db.game.puzzle import SEPARATOR, Puzzle, puzzle_from
from s24db.game.questions import Depth, Question
from s24db.game.targets import Targets
from s24db.game.variants import Variant
from s24db.store.coverage import NOTHING, Section
from s24db.store.reader import Reader


def stored_puzzle(reader: Reader, question: Question, depth: Depth) -> Puzzle | None:
    """The puzzle, or None if the file lacks it. One stored solution cannot stand in for all."""
    if depth.dedupe != "distinct":
        return None
    has_all = reader.covers(question)
    if not depth.one:
        return reader.puzzle(question, depth.limit) if has_all else None
    if has_all or reader.covers(question, one=True):
        hand, target, variant = question
        found = solvable_puzzles(reader, hand, Targets([(target, target)]), variant, one=True)
        return next(found, puzzle_from(question, "database"))
    return None


def solvable_puzzles(
    reader: Reader, hand: Hand, targets: Targets, variant: Variant, one: bool
) -> Iterator[Puzzle]:
    """A puzzle for each of these targets that the hand makes. The file must cover them all."""
    if not one:
        for target, count, skill, tenths, joined in reader.solvable_rows(hand, targets, variant):
            question = Question(hand, target, variant)
            yield puzzle_from(question, "database", joined.split(SEPARATOR), count, skill, tenths)
        return
    with_all = reader.coverage.get(Section(variant.name, len(hand)), NOTHING)
    for target, text in reader.first_solutions(hand, targets, variant).items():
        question = Question(hand, target, variant)
        expression = with_whole_steps_if_any(text, question) if target in with_all else text
        yield puzzle_from(question, "database", [expression])


def with_whole_steps_if_any(easiest: str, question: Question) -> str:
    """The one solution to show, where the file has them all.

    One solution is promised to have whole steps from 0 if it can. The easiest may have a negative
    step that a harder one avoids, and then that other one is found.
    """
    from s24db.game.numerals import solution_tree  # Most lookups never need the parser.
    from s24db.game.trees import has_whole_steps, write
    from s24db.solving.reach import one_tree

    if has_whole_steps(solution_tree(easiest, question.hand)):
        return easiest
    other = one_tree(*question)
    return write(other) if other and has_whole_steps(other) else easiest
