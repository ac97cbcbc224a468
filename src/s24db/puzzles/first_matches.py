"""Picks the puzzles that match, and gives up where too much work finds too few."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from s24db.game.puzzle import Puzzle
from s24db.puzzles.filters import Filter
from s24db.support.errors import InputError
from s24db.support.phrases import argument, either_argument
from s24db.support.progress import SHORT_JOB_SECONDS, progress_bar

# A deal may spend so much work, in the units of `searches`. That takes a few seconds. Each match
# earns a share more, and a game that takes at most SMALL_GAME times as much is tried to its end.
PATIENCE, MORE_FOR_A_MATCH, SMALL_GAME = 800_000, 0.25, 4


class Tried(NamedTuple):
    """A draw, with its puzzle if that matches."""

    work: int
    match: Puzzle | None = None
    failed: Sequence[str] = ()  # The filters that keep it out.


def sifted(puzzle: Puzzle, wanted: Filter, work: int = 0) -> Tried:
    if puzzle.solvable != wanted.solvable:
        return Tried(work)
    failed = wanted.failed_for_a_player(puzzle)
    return Tried(work, None if failed else puzzle, failed)


def pick(
    draws: Iterable[Tried],
    n: int | None,
    progress: bool = False,
    narrowing: Sequence[str] = (),
    work_for_all: float = inf,
) -> list[Puzzle]:
    """The first `n` matches, or all. Too few is an error that names the option to loosen.

    `narrowing` has the arguments that rule out draws before they are solved.
    """
    picked: list[Puzzle] = []
    kept_out: Counter[str] = Counter()
    patience = inf if work_for_all <= SMALL_GAME * PATIENCE else PATIENCE
    with progress_bar(n, "Dealing", progress, "puzzles", SHORT_JOB_SECONDS) as advance:
        for tried, (work, match, failed) in enumerate(draws, 1):
            advance(match is not None)  # The bar shows even while nothing matches.
            if match is not None:
                picked.append(match)
                if len(picked) == n:
                    return picked
                patience += PATIENCE * MORE_FOR_A_MATCH
            elif len(failed) == 1:
                kept_out[failed[0]] += 1
            if (patience := patience - work) < 0:
                raise InputError(
                    f"gave up after {tried:,} puzzles were tried, of which {len(picked):,} "
                    f"matched; {_way_out(kept_out, narrowing)}"
                )
    if n is None and picked:
        return picked
    way_out = _way_out(kept_out, narrowing)
    if n is None:
        raise InputError(f"no puzzle matches; {way_out}")
    fewer = "ask for fewer, or " if picked else ""
    if kept_out and work_for_all < inf:  # A whole game was drawn, so a larger one has more.
        way_out += f", or allow more {argument('targets')}"
    matches = "1 puzzle matches" if len(picked) == 1 else f"{len(picked):,} puzzles match"
    raise InputError(f"only {matches}, not {n:,}; {fewer}{way_out}")


def _way_out(kept_out: Counter[str], narrowing: Sequence[str]) -> str:
    for name, count in kept_out.most_common(1):
        return f"loosen {argument(name)}, which keeps out {count:,}"
    return f"loosen {either_argument([*narrowing, 'targets', 'variant', 'deck'])}"
