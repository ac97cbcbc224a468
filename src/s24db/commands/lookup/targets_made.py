"""Which of many targets one hand makes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle, facts_of_one, limited, puzzle_from
from s24db.game.questions import Game, Question
from s24db.game.targets import Targets
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.puzzles.finder import Finder
from s24db.puzzles.stored import SOURCE
from s24db.support.errors import InputError

# The searches are imported where they are used, because start-up is most of a lookup's time.

MOST_TRIED_IN_TURN = 1000


@dataclass(frozen=True)
class TargetsMade:
    """A puzzle for each of the targets that a hand makes. Each is found when it is needed."""

    hand: Hand
    targets: Targets
    puzzles: Iterator[Puzzle]

    def __iter__(self) -> Iterator[Puzzle]:
        yield from self.puzzles


def targets_made(finder: Finder, hand: Hand, targets: Targets, variant: Variant) -> TargetsMade:
    if variant.extras:
        return TargetsMade(hand, targets, _solvable_with_extras(finder, hand, targets, variant))
    tried: Iterable[int] = targets
    # The full search sees at once that a target cannot be made, so few need no sifting.
    if targets.size > MOST_TRIED_IN_TURN or finder.depth.one:
        from s24db.solving.reach import worth_trying

        tried = worth_trying(hand, targets, variant)
    return TargetsMade(
        hand, targets, _solvable(finder, [Question(hand, each, variant) for each in tried])
    )


def _solvable(finder: Finder, questions: list[Question]) -> Iterator[Puzzle]:
    found: Puzzle | InputError
    for found in finder.start(questions):
        if isinstance(found, InputError):
            raise found
        if found.solvable:
            yield found


def _solvable_with_extras(
    finder: Finder, hand: Hand, targets: Targets, variant: Variant
) -> Iterator[Puzzle]:
    """One search serves many of the targets that the file lacks."""
    from heapq import merge

    _, deck, reader, _ = finder.file
    stored = []
    if reader and deck.has(hand):
        built = targets & finder.file.built(Game(deck, variant, len(hand), targets, one=True))
        for target, facts in reader.facts_by_target(hand, built, variant, 1).items():
            stored.append(puzzle_from(Question(hand, target, variant), SOURCE, facts))
        targets -= built
    variant.check_hand_size(len(hand))
    solved = _solved_with_extras(hand, targets, variant, finder.depth.limit)
    puzzles = merge(stored, solved, key=lambda puzzle: puzzle.target)
    return (limited(each, finder.depth.limit) for each in puzzles)


def _solved_with_extras(
    hand: Hand, targets: Targets, variant: Variant, limit: int | None
) -> Iterator[Puzzle]:
    from s24db.solving.one_solution import made_with_extras, one_solution_each

    is_few = targets.size <= MOST_TRIED_IN_TURN
    for some in [targets] if is_few else made_with_extras(hand, targets, variant):
        if not is_few and limit == 0:  # These are known to be made, and no solution is shown.
            puzzles = (puzzle_from(Question(hand, each, variant), "solver") for each in some)
            yield from (replace(each, solvable=True, bound=None) for each in puzzles)
            continue
        for target, tree in one_solution_each(hand, some, variant).items():
            yield puzzle_from(Question(hand, target, variant), "solver", facts_of_one(write(tree)))
