"""Cuts a stream of work into lots, as a call for many costs little more than a call for one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import inf
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

MOST_IN_A_LOT = 4096  # The kernel wants many puzzles at once.
MOST_RESULTS_IN_A_LOT = 512  # These are written sooner if they all fit the processor's cache.
PATIENCE_SECONDS = 0.2  # For a lot of results to fill. After that, what has come is passed on.


def in_lots(
    items: Iterable[Item], first: int, most: int = MOST_IN_A_LOT, patience: float = inf
) -> Iterator[list[Item]]:
    """Each lot is twice the last, up to a limit, so a caller who stops early has wasted little.

    A lot ends early before an error, or if it has taken more seconds than the `patience`.
    """
    lot: list[Item] = []
    size, deadline = min(first, most), monotonic() + patience
    try:
        for item in items:
            lot.append(item)
            if len(lot) == size or monotonic() > deadline:
                full, lot = lot, []
                yield full
                size, deadline = min(2 * size, most), monotonic() + patience
    except Exception:
        yield from filter(None, [lot])
        raise
    yield from filter(None, [lot])


def as_they_come(results: Iterable[Item]) -> Iterator[list[Item]]:
    return in_lots(results, MOST_RESULTS_IN_A_LOT, MOST_RESULTS_IN_A_LOT, PATIENCE_SECONDS)


def one_ahead(items: Iterable[Item]) -> Iterator[Item]:
    """Asks for the next item before it passes one on, so that workers are never left idle."""
    waiting: list[Item] = []
    try:
        for item in items:
            waiting.append(item)
            if len(waiting) == 2:
                yield waiting.pop(0)
    except Exception:
        yield from waiting
        raise
    yield from waiting


def by_group(
    items: Sequence[Item],
    keys: Sequence[Key],
    answer: Callable[[Key, list[Item]], Iterable[Result]],
) -> Iterator[Result]:
    """Answers the items that have the same key together, and gives the results in item order."""
    groups: dict[Key, list[Item]] = defaultdict(list)
    for key, item in zip(keys, items, strict=True):
        groups[key].append(item)
    results = {key: iter(answer(key, group)) for key, group in groups.items()}
    return map(next, map(results.__getitem__, keys))
