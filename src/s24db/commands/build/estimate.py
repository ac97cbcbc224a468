"""How much a build will write."""

import shutil
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random

from s24db.arrays.blocks import Block
from s24db.commands.build.plan import Plan
from s24db.game.cards import WholeHand
from s24db.game.questions import Game
from s24db.game.shuffling import shuffled_hands
from s24db.game.targets import Targets
from s24db.game.variants import STANDARD
from s24db.support.errors import BuildError
from s24db.support.phrases import argument, size_text

ASK_ABOVE = 10**9
SAMPLE = 24
MOST_LISTED = 25_000  # Values with extras. Listing them takes about a second.
HAND_BYTES, PUZZLE_BYTES, SOLUTION_BYTES, BYTES_PER_CARD = 100, 18, 12, 4
# By hand size, above what a hand takes on average at its densest target.
MOST_BYTES_PER_TARGET = {2: 60, 3: 60, 4: 150, 5: 2000}
MOST_BYTES_WITH_ONE = 50
WORKING_ROOM = 2  # Shards wait on disk beside the draft; they take up to twice its new rows.
MOST_WORKING_BYTES = 500 * 10**6


def sampled_size(game: Game) -> int:
    """The bytes that these parts will take, from a sample of their hands."""
    sizes, work = [], 0
    drawn = shuffled_hands(game._replace(variant=STANDARD), Random(0))
    sample = list(map(Block.of, islice(drawn, SAMPLE)))
    for block in sample if game.variant.extras else sorted(sample):  # A catalog serves a pattern.
        if game.one:
            puzzles, listed = _puzzles_with_one(block.hands(game.variant)[0], game)
            text = BYTES_PER_CARD * game.hand_size * (2 if game.variant.extras else 1)
            sizes.append(
                block.hand_count(game.variant) * (HAND_BYTES + puzzles * (PUZZLE_BYTES + text))
            )
            if (work := work + listed) > MOST_LISTED:
                break
        else:
            sizes.append(_size_with_all(block, game))
    return sum(sizes) * game.deck.hand_count(game.hand_size, ordered=False) // len(sizes)


def _size_with_all(block: Block, game: Game) -> int:
    from s24db.arrays.kernel.stages import solve_block

    (rows,) = solve_block(block, [game.variant], game.targets)
    size = HAND_BYTES * block.hand_count(game.variant) + PUZZLE_BYTES * len(rows.target)
    return size + (SOLUTION_BYTES + BYTES_PER_CARD * game.hand_size) * len(rows.rank)


def _puzzles_with_one(hand: WholeHand, game: Game) -> tuple[int, int]:
    """About how many targets a hand makes, and how many values the slow search listed for that.

    Counting them is far quicker than finding their solutions.
    """
    import numpy as np

    from s24db.arrays.sweep.packed import Style
    from s24db.arrays.sweep.search import Sweep
    from s24db.solving.extras import targets_with_extras

    _, variant, _, targets, _ = game
    if variant.extras:
        made = targets_with_extras(hand, variant)
        return sum(map(targets.__contains__, made)), len(made)
    # A hand makes about as many negative targets as positive ones.
    negated = Targets((-high, -low) for low, high in targets.spans)
    halves = [targets] if variant.has_whole_steps else [targets, negated]
    sizes = tuple(map(abs, hand))
    sweeps = [Sweep(Style(variant, False), len(hand), half, sizes) for half in halves]
    return sum(len(sweep.winners(np.array([sizes]))[0]) for sweep in sweeps), 0


def check_size(path: Path, plan: Plan, confirm: Callable[[str], bool]) -> None:
    """Refuse a job that the disk cannot hold, and have a large one confirmed."""
    copy = path.stat().st_size if plan.exists else 0
    free = shutil.disk_usage(path.parent).free

    def needed(size: int) -> int:
        # An existing file is there twice more: as the draft, and as the journal of the change.
        return size + min(size * WORKING_ROOM, MOST_WORKING_BYTES) + (2 * copy + size) * plan.exists

    def most_bytes(game: Game) -> int:
        per_target = MOST_BYTES_WITH_ONE if game.one else MOST_BYTES_PER_TARGET[game.hand_size]
        return game.hand_count * (HAND_BYTES + game.targets.size * per_target)

    bound = sum(map(most_bytes, plan.games))
    if bound <= ASK_ABOVE and needed(bound) <= free:
        return  # Most jobs are plainly small, and sampling would slow them down.
    size = sum(map(sampled_size, plan.games))
    if needed(size) > free:
        raise BuildError(
            f"this build needs about {size_text(needed(size))} but {path.parent} has "
            f"{size_text(free)} free; build fewer targets or variants, or use another disk"
        )
    if (
        size > ASK_ABOVE
        and not plan.repairing
        and not confirm(f"This build will write about {size_text(size)}")
    ):
        raise BuildError(
            f"this build would write about {size_text(size)}; "
            f"give {argument('yes', True)} to go ahead"
        )
