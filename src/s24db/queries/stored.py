"""Puzzles from a file, with all their solutions or with one."""

from collections.abc import Iterator

from s24db.game.cards import Hand
from s24db.game.puzzle import SEPARATOR, Puzzle, with_one_solution
from s24db.game.targets import Targets
from s24db.game.variants import Variant
from s24db.store.coverage import NOTHING, Section
from s24db.store.reader import Reader, rated_puzzle, unsolvable_puzzle


def stored_puzzle(
    reader: Reader | None, hand: Hand, target: int, variant: Variant, limit: int | None, one: bool
) -> Puzzle | None:
    """None if the file does not have it. A part with one solution never answers for all."""
    if not reader:
        return None
    has_all = reader.covers(hand, target, variant)
    if not one:
        return reader.puzzle(hand, target, variant, limit) if has_all else None
    if has_all or reader.covers(hand, target, variant, one=True):
        found = solvable_puzzles(reader, hand, Targets([(target, target)]), variant, one)
        return next(found, None) or unsolvable(hand, target, variant, one)
    return None


def solvable_puzzles(
    reader: Reader, hand: Hand, targets: Targets, variant: Variant, one: bool
) -> Iterator[Puzzle]:
    """Those of a hand and of targets that the file covers, ascending."""
    if not one:
        for target, count, skill, tenths, joined in reader.solvable_rows(hand, targets, variant):
            yield rated_puzzle(hand, target, variant, count, skill, tenths, joined.split(SEPARATOR))
        return
    with_all = reader.coverage.get(Section(variant.name, len(hand)), NOTHING)
    for target, text in reader.first_solutions(hand, targets, variant).items():
        expression = _with_whole_steps(text, hand, target, variant) if target in with_all else text
        yield with_one_solution(hand, target, variant, expression, "database")


def unsolvable(hand: Hand, target: int, variant: Variant, one: bool) -> Puzzle:
    if one:
        return with_one_solution(hand, target, variant, None, "database")
    return unsolvable_puzzle(hand, target, variant)


def _with_whole_steps(easiest: str, hand: Hand, target: int, variant: Variant) -> str:
    """The easiest of all may have a negative step that a harder one avoids."""
    from s24db.game.notation import parse  # A part with one solution needs none of this.
    from s24db.game.trees import has_whole_steps, write
    from s24db.solving.reach import one_tree

    if has_whole_steps(parse(easiest)):
        return easiest
    other = one_tree(hand, target, variant)
    return write(other) if other and has_whole_steps(other) else easiest
