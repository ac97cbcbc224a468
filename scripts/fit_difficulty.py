"""Fit the difficulty model to people's solving times.

    python scripts/fit_difficulty.py TIMES.csv [--write]

The file has the columns `cards` and `seconds`, for four-card standard hands and target 24.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import rankdata, spearmanr

from s24db.game.cards import read_hand
from s24db.game.decks import STANDARD_DECK
from s24db.game.trees import evaluate, leaf, steps
from s24db.game.variants import STANDARD
from s24db.solving import difficulty, weights
from s24db.solving.all_trees import TreeSearch

TARGET = 24
FOLDS, REPEATS = 10, 3
RIDGE = 0.06
UNITS_PER_NAT = difficulty.UNITS_PER_BIT / np.log(2)
SCALE_POINTS = [5, 20, *range(50, 951, 50), 980, 995]  # Tenths of a percentile.
TAIL = 16  # The ends of the scale lie this factor beyond the easiest and the hardest hand.


def features_of_ways(hand):
    """For each way to solve the hand: its own features, and those of its steps, summed."""
    ways = []
    for tree in TreeSearch(hand, STANDARD).trees((TARGET, 1)):
        each = [
            difficulty.step_features(
                step.operator,
                *map(evaluate, step.operands),
                difficulty.layout_of(step),
                step is tree,
                TARGET,
            )
            for step in steps(tree)
        ]
        ways.append(
            {name: sum(step[name] for step in each) for name in each[0]}
            | difficulty.way_features(tree)
        )
    return ways


class Design:
    """The features of every way of some solvable hands."""

    def __init__(self, hands):
        ways = [features_of_ways(hand) for hand in hands]
        self.names = [*ways[0][0], *difficulty.hand_features(hands[0], TARGET)]
        self.starts = np.cumsum([0, *map(len, ways)])[:-1]
        self.matrix = np.array(
            [
                [*way.values(), *difficulty.hand_features(hand, TARGET).values()]
                for hand, its_ways in zip(hands, ways, strict=True)
                for way in its_ways
            ],
            dtype=float,
        )

    def scores(self, integer_weights):
        """The soft minimum of each hand's costs, in nats."""
        costs = self.matrix @ integer_weights / UNITS_PER_NAT
        return -np.log(np.add.reduceat(np.exp(-costs), self.starts))


def fit(design, seconds, used):
    """Integer weights whose score, through a logistic curve, is closest to the rank of the time."""
    ranks = rankdata(seconds[used]) / (used.sum() + 1)

    def residuals(parameters):
        *nats, slope, offset = parameters
        scores = design.scores(np.array(nats) * UNITS_PER_NAT)[used]
        return np.r_[expit(slope * scores + offset) - ranks, RIDGE * np.array(nats)]

    start = np.r_[np.zeros(design.matrix.shape[1]), 0.5, 0]
    return np.round(least_squares(residuals, start).x[:-2] * UNITS_PER_NAT).astype(int)


def cross_validate(design, seconds):
    """Spearman's correlation on each held-out fold."""
    results = []
    for seed in range(REPEATS):
        folds = np.random.default_rng(seed).permutation(len(seconds)) % FOLDS
        for fold in range(FOLDS):
            held_out = folds == fold
            scores = design.scores(fit(design, seconds, ~held_out))
            results.append(spearmanr(scores[held_out], seconds[held_out]).statistic)
    return np.array(results)


def percentile_scale(fitted):
    """The ease at fixed percentiles of all solvable hands."""

    def cost(features):
        return sum(fitted[name] * count for name, count in features.items())

    eases = []
    for hand in STANDARD_DECK.hands(4, ordered=False):
        if costs := [3 * difficulty.STEP_COST + cost(way) for way in features_of_ways(hand)]:
            eases.append(difficulty.ease(costs, cost(difficulty.hand_features(hand, TARGET))))
    eases.sort(reverse=True)
    inner = {tenths: eases[len(eases) * tenths // 1000] for tenths in SCALE_POINTS}
    return {0: eases[0] * TAIL, **inner, 1000: eases[-1] // TAIL}


def weights_module(fitted):
    of_way, of_hand = difficulty.way_features(leaf(0)), difficulty.hand_features((), TARGET)
    of_steps = [name for name in fitted if name not in of_way | of_hand]

    def weights_of(names):
        return {name: fitted[name] for name in names}

    def table(name, entries):
        lines = "".join(f"    {key!r}: {value},\n" for key, value in entries.items())
        return f"{name} = {{\n{lines}}}\n".replace("'", '"')

    return "\n".join(
        [
            '"""The fitted difficulty model. Written by scripts/fit_difficulty.py."""\n',
            "# Costs in sixteenths of a bit.\n" + table("STEP_WEIGHTS", weights_of(of_steps)),
            table("WAY_WEIGHTS", weights_of(of_way)),
            table("HAND_WEIGHTS", weights_of(of_hand)),
            "# The ease at each difficulty, which is in tenths.\n"
            + table("SCALE", percentile_scale(fitted)),
        ]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("times", type=Path, help="CSV with the columns cards and seconds")
    parser.add_argument("--write", action="store_true", help="replace s24db/solving/weights.py")
    arguments = parser.parse_args()
    with arguments.times.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    seconds = np.array([float(row["seconds"]) for row in rows])
    design = Design([read_hand(row["cards"]) for row in rows])

    folds = cross_validate(design, seconds)
    fitted = fit(design, seconds, np.ones(len(rows), dtype=bool))
    print(f"{len(rows)} hands, {len(fitted)} weights")
    print(f"Spearman, cross-validated: {folds.mean():.3f} (folds differ by {folds.std():.3f})")
    print(f"Spearman, on the fitted hands: {spearmanr(design.scores(fitted), seconds)[0]:.3f}")

    named = dict(zip(design.names, fitted.tolist(), strict=True))
    print(named)
    if arguments.write:
        Path(weights.__file__).write_text(weights_module(named))


if __name__ == "__main__":
    main()
