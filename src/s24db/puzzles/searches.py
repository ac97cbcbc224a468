"""Which search solves the puzzles that a file lacks, and how much work that is.

Work is counted and not timed, so that a choice is the same on any machine. Its unit is about five
microseconds, which is what it takes to draw a hand.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from s24db.game.cards import Hand, is_whole
from s24db.game.decks import MAX_DECK_CARD
from s24db.game.puzzle import NO_ONE_SOLUTION, Facts, facts_of_one
from s24db.game.questions import Depth, Question
from s24db.game.trees import write
from s24db.game.variants import Variant
from s24db.support.errors import InputError

# The searches are imported where they are used, because start-up is most of a lookup's time.

# For one puzzle, by hand size.
WORK_ON_ARRAYS = {2: 2, 3: 2, 4: 5, 5: 80}
WORK_FOR_ALL = {2: 10, 3: 30, 4: 200, 5: 4000, 6: 100_000}
WORK_FOR_ONE = {2: 8, 3: 16, 4: 40, 5: 500, 6: 1600}
WORK_FOR_ONE_WITH_WHOLE_STEPS = WORK_FOR_ONE | {5: 80, 6: 250}
WORK_FOR_AN_EXTRA = 15  # Each extra operator makes it so many times more.
# So many different hands repay loading NumPy and making the kernel's catalogs.
LEAST_FOR_THE_KERNEL = {2: 2000, 3: 800, 4: 150, 5: 30}
LEAST_FOR_THE_SIEVE = 1000

Outcome = Facts | InputError


class Task(NamedTuple):
    """Puzzles of one variant and size, for one search. It can be sent to a worker."""

    search: Callable[["Task"], Iterable[Outcome]]
    puzzles: list[tuple[Any, int]]  # Each is a hand and a target.
    variant: Variant
    depth: Depth


class Search(NamedTuple):
    run: Callable[[Task], Iterable[Outcome]]
    work_each: int
    pattern: object = None  # The kernel takes hands together if the same cards in them are equal.


def kernel_serves(variant: Variant, hand_size: int, depth: Depth) -> bool:
    """In a fixed order of five cards, the plain search is quicker, as it tries just that order."""
    is_ordinary = (
        variant.uses_every_card and variant.has_only_whole_step_rules and not variant.extras
    )
    is_small = hand_size <= (4 if variant.ordered else 5)
    return is_ordinary and is_small and not depth.one and depth.dedupe == "distinct"


def sieve_serves(variant: Variant, hand_size: int) -> bool:
    """Whether arrays can rule out most unsolvable puzzles, where one solution is wanted."""
    return variant.uses_every_card and not variant.extras and hand_size in (3, 4)


def work_for_one(variant: Variant, hand_size: int) -> int:
    by_size = WORK_FOR_ONE_WITH_WHOLE_STEPS if variant.has_whole_steps else WORK_FOR_ONE
    return by_size[hand_size] * (WORK_FOR_AN_EXTRA * len(variant.extras) or 1)


def searches_for(questions: Sequence[Question], depth: Depth) -> list[Search]:
    """The search for each of these questions, which are all of one variant and size."""
    first, _, variant = questions[0]
    size, count = len(first), len(questions)
    if depth.one:
        is_worth_it = sieve_serves(variant, size) and count >= LEAST_FOR_THE_SIEVE
        if is_worth_it and all(is_whole(each.hand) for each in questions):
            return [Search(_one_each_after_the_sieve, WORK_ON_ARRAYS[size])] * count
        return [Search(_one_each, work_for_one(variant, size))] * count
    plain = Search(_all_of_each, WORK_FOR_ALL[size])
    # One plain search serves all the targets of a hand, so it is the hands that count.
    if not kernel_serves(variant, size, depth) or (
        len({each.hand for each in questions}) < LEAST_FOR_THE_KERNEL[size]
    ):
        return [plain] * count
    from s24db.arrays.blocks import pattern_of

    return [
        Search(_on_arrays, WORK_ON_ARRAYS[size], pattern_of(hand))
        if is_whole(hand) and max(map(abs, hand)) <= MAX_DECK_CARD
        else plain
        for hand, _, _ in questions
    ]


def run_task(task: Task) -> list[Outcome]:
    return list(task.search(task))


def _on_arrays(task: Task) -> Iterator[Outcome]:
    from s24db.arrays.kernel.any_puzzles import solve_alike

    yield from solve_alike(task.puzzles, task.variant, task.depth.limit)


def _all_of_each(task: Task) -> Iterator[Outcome]:
    from s24db.solving.all_trees import TreeSearch
    from s24db.solving.solver import facts_of, find_ways

    search: TreeSearch | None = None
    for hand, target in task.puzzles:
        try:
            if search is None or search.hand != hand:
                search = TreeSearch(hand, task.variant)
            search.forget_trees()
            ways = find_ways(search, target)
            yield facts_of(search, target, ways, task.depth.dedupe, task.depth.limit)
        except InputError as error:
            yield error


def _one_each(task: Task) -> Iterator[Outcome]:
    for hand, target in task.puzzles:
        yield _one(hand, target, task.variant)


def _one_each_after_the_sieve(task: Task) -> Iterator[Outcome]:
    from s24db.solving.sieve import rules_out_each

    for (hand, target), is_out in zip(task.puzzles, rules_out_each(task.puzzles), strict=True):
        yield NO_ONE_SOLUTION if is_out else _one(hand, target, task.variant)


def _one(hand: Hand, target: int, variant: Variant) -> Outcome:
    from s24db.solving.one_solution import one_solution

    try:
        tree = one_solution(Question(hand, target, variant))
    except InputError as error:
        return error
    return facts_of_one(write(tree)) if tree else NO_ONE_SOLUTION
