"""Which search solves the puzzles that a file lacks, and how much work that is.

Work is counted and not timed, so that a choice is the same on any machine. Its unit is about five
microseconds, which is what it takes to draw a hand.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from s24db.arrays.blocks import LARGEST_CATALOG_KEPT, pattern_of
from s24db.game.cards import Hand, is_whole
from s24db.game.decks import MAX_DECK_CARD
from s24db.game.puzzle import NO_ONE_SOLUTION, NO_SOLUTIONS, Facts, facts_of_one
from s24db.game.questions import Depth, Question, Survey
from s24db.game.targets import Targets
from s24db.game.trees import write
from s24db.game.variants import ANY_BRACKETS, Variant
from s24db.support.errors import InputError
from s24db.support.lots import by_group

# The searches are imported where they are used, because start-up is most of a lookup's time.

# For one puzzle, by hand size.
WORK_ON_ARRAYS = {2: 2, 3: 2, 4: 5, 5: 80, 6: 800}
WORK_FOR_ALL = {2: 10, 3: 30, 4: 200, 5: 4000, 6: 100_000}
WORK_FOR_ALL_IF_NARROW = WORK_FOR_ALL | {5: 1000, 6: 4000}
WORK_FOR_ONE = {2: 8, 3: 16, 4: 40, 5: 500, 6: 1600}
WORK_FOR_ONE_IF_NARROW = WORK_FOR_ONE | {5: 80, 6: 250}
WORK_FOR_AN_EXTRA = 15  # Each extra operator makes it so many times more.
WORK_TO_START_THE_ARRAYS = {2: 25_000, 3: 25_000, 4: 25_000, 5: 100_000, 6: 25_000}
TARGETS_MADE = {2: 4, 3: 30, 4: 200, 5: 5000, 6: 30_000}  # By a typical hand, of all targets.
TARGETS_LIKE_A_PUZZLE = 4  # A hand's targets share so much work.
SAMPLE = 32
MOST_SOUGHT_WITH_EXTRAS = 1000  # Of more targets, those that the hand makes are listed first.

Made = Iterable[tuple[int, Facts]]
"""Each of a survey's targets that its hand makes, ascending."""
Outcome = Facts | Made | InputError


class Task(NamedTuple):
    """Questions or surveys of one variant and size, for one search. It can be sent to a worker."""

    search: Callable[["Task"], Iterable[Outcome]]
    asked: list[tuple[Any, Any]]  # Each is a hand, with its target or its `Targets`.
    variant: Variant
    depth: Depth


class Search(NamedTuple):
    run: Callable[[Task], Iterable[Outcome]]
    work_each: int
    pattern: object = None  # Where it is set, hands with another pattern get tasks of their own.


def kernel_serves(variant: Variant, hand_size: int) -> bool:
    """In a fixed order of five cards, the plain search is quicker, as it tries just that order."""
    is_ordinary = variant.uses_every_card and not variant.extras
    return is_ordinary and hand_size <= (4 if variant.ordered else 5)


def _is_narrow(variant: Variant) -> bool:
    """Whether a rule on steps, order or brackets leaves a large hand far fewer values."""
    return variant.has_whole_steps or variant.ordered or variant.shape is not ANY_BRACKETS


def work_for_one(variant: Variant, hand_size: int) -> int:
    by_size = WORK_FOR_ONE_IF_NARROW if _is_narrow(variant) else WORK_FOR_ONE
    return by_size[hand_size] * (WORK_FOR_AN_EXTRA * len(variant.extras) or 1)


def puzzles_in(asked: Question | Survey) -> int:
    """About how many its answer has."""
    if isinstance(asked, Question):
        return 1
    return min(asked.targets.size, TARGETS_MADE[len(asked.hand)])


def searches_for(asked: Sequence[Question | Survey], depth: Depth) -> list[Search]:
    """The search for each. They are of one variant and size, and surveys have the same targets."""
    first, _, variant = asked[0]
    size, puzzles, is_survey = len(first), puzzles_in(asked[0]), isinstance(asked[0], Survey)
    for_all = WORK_FOR_ALL_IF_NARROW if _is_narrow(variant) else WORK_FOR_ALL
    work = work_for_one(variant, size) if depth.one else for_all[size]
    has_kernel = kernel_serves(variant, size) and depth.dedupe == "distinct"
    has_sweep = is_survey and depth.one and not variant.extras
    if has_kernel and depth.one and size == 5 and not is_survey and len(asked) > SAMPLE:
        # The plain search stops at the first solution, so only its failures take it long.
        to_fail = work if variant.has_whole_steps else WORK_FOR_ONE[size]
        work = WORK_ON_ARRAYS[size] + to_fail * _failures(asked[:SAMPLE]) // SAMPLE
    plain = Search(_in_turn, work * (1 + puzzles // TARGETS_LIKE_A_PUZZLE))
    # The sweep is the quicker, but it leaves any target that needs a fraction to the plain search.
    takes_kernel = has_kernel and not (has_sweep and variant.has_whole_steps)
    work = WORK_ON_ARRAYS[size] + (puzzles - 1) * (1 if depth.one else size)
    on_arrays = Search(_by_kernel if takes_kernel else _swept, work)
    work_saved = len(asked) * (plain.work_each - on_arrays.work_each)
    if not (has_kernel or has_sweep) or work_saved < WORK_TO_START_THE_ARRAYS[size]:
        return [plain] * len(asked)
    searches = [on_arrays if _fits_the_arrays(each.hand) else plain for each in asked]
    if takes_kernel and size > LARGEST_CATALOG_KEPT:  # Then each task should need just one.
        pairs = zip(searches, asked, strict=True)
        return [search._replace(pattern=pattern_of(each.hand)) for search, each in pairs]
    return searches


def _failures(questions: Sequence[Any]) -> int:
    from s24db.solving.reach import find_whole, position_of

    found = [find_whole(position_of(hand), target, variant) for hand, target, variant in questions]
    return found.count(None)


def _fits_the_arrays(hand: Hand) -> bool:
    return is_whole(hand) and min(hand) >= -MAX_DECK_CARD and max(hand) <= MAX_DECK_CARD


def run_task(task: Task) -> list[Outcome]:
    """For a worker, which must do all the work before it answers."""
    outcomes: list[Any] = []
    for outcome in task.search(task):
        try:
            outcomes.append(list(outcome) if isinstance(outcome, Iterator) else outcome)
        except InputError as error:
            outcomes.append(error)
    return outcomes


def _by_kernel(task: Task) -> Iterator[Outcome]:
    from s24db.arrays.kernel.any_puzzles import solve_alike

    _, asked, variant, depth = task
    unsolvable = NO_ONE_SOLUTION if depth.one else NO_SOLUTIONS
    patterns = [pattern_of(hand) for hand, _ in asked]
    found = by_group(asked, patterns, lambda _, alike: solve_alike(alike, variant, depth))
    for (_, wanted), made in zip(asked, found, strict=True):
        yield list(made.items()) if isinstance(wanted, Targets) else made.get(wanted, unsolvable)


def _swept(task: Task) -> Iterator[Outcome]:
    from s24db.arrays.kernel.text import expressions
    from s24db.arrays.sweep.one_each import solve_hands

    hands, targets = [hand for hand, _ in task.asked], task.asked[0][1]
    # The sweep keeps its tables while the range of the cards stays the same, so that is rounded.
    cards = int(all(map(all, hands))), 10 ** len(str(max(map(max, hands)) - 1))
    found = solve_hands(hands, task.variant, targets, cards)
    made: list[list[tuple[int, Facts]]] = [[] for _ in hands]
    solutions = zip(
        found.hand.tolist(), found.target.tolist(), expressions(found.line), strict=True
    )
    for hand, target, expression in solutions:
        made[hand].append((target, facts_of_one(expression)))
    yield from made


def _in_turn(task: Task) -> Iterator[Outcome]:
    _, asked, variant, depth = task
    solve = partial(_one, variant) if depth.one else _all_solutions(variant, depth)
    for hand, wanted in asked:
        if not isinstance(wanted, Targets):
            try:
                yield solve(hand, wanted)
            except InputError as error:
                yield error
        elif variant.extras:
            yield _made_with_extras(hand, wanted, variant, depth.limit)
        else:
            yield _made(solve, hand, wanted, variant)


def _all_solutions(variant: Variant, depth: Depth) -> Callable[[Hand, int], Facts]:
    from s24db.solving.all_trees import TreeSearch
    from s24db.solving.solver import facts_of, find_ways

    search_of = lru_cache(maxsize=1)(TreeSearch)  # One search serves all the targets of a hand.

    def solve(hand: Hand, target: int) -> Facts:
        (search := search_of(hand, variant)).forget_trees()
        return facts_of(search, target, find_ways(search, target), depth.dedupe, depth.limit)

    return solve


def _one(variant: Variant, hand: Hand, target: int) -> Facts:
    from s24db.solving.one_solution import one_solution

    tree = one_solution(Question(hand, target, variant))
    return facts_of_one(write(tree)) if tree else NO_ONE_SOLUTION


def _made(
    solve: Callable[[Hand, int], Facts], hand: Hand, targets: Targets, variant: Variant
) -> Made:
    from s24db.solving.reach import worth_trying

    for target in worth_trying(hand, targets, variant):
        expressions, count, _, _ = facts = solve(hand, target)
        if expressions or count:
            yield target, facts


def _made_with_extras(hand: Hand, targets: Targets, variant: Variant, limit: int | None) -> Made:
    from s24db.solving.one_solution import made_with_extras, one_solution_each

    variant.check_hand_size(len(hand))
    is_few = targets.size <= MOST_SOUGHT_WITH_EXTRAS
    for some in [targets] if is_few else made_with_extras(hand, targets, variant):
        if not is_few and limit == 0:  # These are known to be made, and no solution is shown.
            yield from ((target, facts_of_one("")) for target in some)
        else:
            for target, tree in one_solution_each(hand, some, variant).items():
                yield target, facts_of_one(write(tree))
