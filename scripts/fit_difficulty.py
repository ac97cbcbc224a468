"""Fit the difficulty model to people's solving times.

    python scripts/fit_difficulty.py TIMES.csv [--write]

The file has the columns `cards` and `seconds`, for four-card standard hands and target 24.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from fitting import (
    UNITS_PER_NAT,
    Design,
    feature_names,
    module_text,
    percentile_scale,
    ways_and_features,
)
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import rankdata, spearmanr

from s24db.game.cards import read_hand
from s24db.game.decks import STANDARD_DECK
from s24db.game.variants import STANDARD
from s24db.solving import weights
from s24db.solving.difficulty import CLASSIC, STEP_COST

TARGET = 24
FOLDS, REPEATS = 10, 3
RIDGE = 0.06


def features_of(hand):
    return ways_and_features(CLASSIC, STANDARD, hand, TARGET)[1]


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


def weights_module(fitted):
    (_, *of_step), of_way, of_hand = feature_names(CLASSIC)
    names = {"STEP_WEIGHTS": of_step, "WAY_WEIGHTS": of_way, "HAND_WEIGHTS": of_hand}
    values = iter(fitted.tolist())
    tables = {table: {name: next(values) for name in its} for table, its in names.items()}
    every_hand = map(features_of, STANDARD_DECK.hands(4, ordered=False))
    scale = percentile_scale(CLASSIC, every_hand, np.r_[STEP_COST, fitted])
    summary = "The fitted difficulty model. Written by scripts/fit_difficulty.py."
    return module_text(summary, tables, scale)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("times", type=Path, help="CSV with the columns cards and seconds")
    parser.add_argument("--write", action="store_true", help="replace s24db/solving/weights.py")
    arguments = parser.parse_args()
    with arguments.times.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    seconds = np.array([float(row["seconds"]) for row in rows])
    # The first feature counts the steps. It is not fitted, as every timed hand has three.
    design = Design([features_of(read_hand(row["cards"]))[:, 1:] for row in rows])

    folds = cross_validate(design, seconds)
    fitted = fit(design, seconds, np.ones(len(rows), dtype=bool))
    print(f"{len(rows)} hands, {len(fitted)} weights")
    print(f"Spearman, cross-validated: {folds.mean():.3f} (folds differ by {folds.std():.3f})")
    print(f"Spearman, on the fitted hands: {spearmanr(design.scores(fitted), seconds)[0]:.3f}")

    if arguments.write:
        Path(weights.__file__).write_text(weights_module(fitted))
    else:
        print(weights_module(fitted))


if __name__ == "__main__":
    main()
