"""Write Countdown's scale of difficulty: the ease at fixed percentiles of its solvable puzzles.

python scripts/scale_countdown.py
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random

from s24db.game.decks import DECKS
from s24db.game.shuffling import shuffled_puzzles
from s24db.request import Request
from s24db.solving import countdown_scale
from s24db.solving.all_trees import TreeSearch
from s24db.solving.countdown import show_ease
from s24db.solving.solver import find_ways

DRAWN = 3000
SCALE_POINTS = [5, 20, *range(50, 951, 50), 980, 995]  # Tenths of a percentile.
TAIL = 16  # The ends of the scale lie this factor beyond the easiest and the hardest puzzle.
(GAME,) = Request(DECKS["countdown"]).games()


def ease_of(drawn):
    hand, target, _ = drawn
    return show_ease(way.cost for way in find_ways(TreeSearch(hand, GAME.variant), target))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        drawn = islice(shuffled_puzzles(GAME, Random(0)), DRAWN)
        eases = sorted(filter(None, pool.map(ease_of, drawn, chunksize=20)), reverse=True)
    inner = {tenths: eases[len(eases) * tenths // 1000] for tenths in SCALE_POINTS}
    scale = {0: eases[0] * TAIL, **inner, 1000: eases[-1] // TAIL}
    Path(countdown_scale.__file__).write_text(
        '"""The ease at each difficulty, in tenths. Written by scripts/scale_countdown.py."""\n\n'
        + "SHOW_SCALE = {\n"
        + "".join(f"    {tenths}: {ease},\n" for tenths, ease in scale.items())
        + "}\n"
    )
