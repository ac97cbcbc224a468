"""Fit Countdown's model of difficulty to televised rounds.

    python scripts/fit_countdown.py ROUNDS.csv [--write]

The file has the columns `year`, `cards`, `target`, `solved` (1 if either contestant made the
target, else 0) and `expression` (how, or empty). Every round must have a solution.
"""

import argparse
import csv
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from fitting import (
    UNITS_PER_NAT,
    Design,
    feature_names,
    module_text,
    percentile_scale,
    ways_and_features,
)
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import mannwhitneyu

from s24db.game.cards import read_hand
from s24db.game.decks import DECKS
from s24db.game.forms import form_of
from s24db.game.notation import parse
from s24db.game.shuffling import shuffled_puzzles
from s24db.request import Request
from s24db.solving import countdown_weights
from s24db.solving.countdown import SHOW

(GAME,) = Request(DECKS["countdown"]).games()
FOLDS = 5
RIDGE = 0.3
WAY_EVIDENCE = 0.03  # More would order the solutions a little better, and grade the puzzles worse.
DRAWN = 10_000  # Random puzzles, for the scale.


def study_round(row):
    """The features of its ways, and which of those are algebraically the contestant's."""
    hand, target = read_hand(row["cards"]), int(row["target"])
    trees, features = ways_and_features(SHOW, GAME.variant, hand, target)
    taken = row["expression"] and form_of(parse(row["expression"]))
    return features, [bool(taken) and form_of(tree) == taken for tree in trees]


def study_drawn(drawn):
    hand, target, _ = drawn
    return ways_and_features(SHOW, GAME.variant, hand, target)[1]


def fit(design, solved, is_taken, used):
    """The likeliest integer weights.

    A round is solved with a chance that is a logistic curve of its log ease, and a contestant takes
    each way with a chance in proportion to that way's ease.
    """
    has_way = design.totals(is_taken) > 0
    evidence = WAY_EVIDENCE * has_way * used

    def loss_and_gradient(parameters):
        nats, (slope, offset) = parameters[:-2], parameters[-2:]
        eases = design.eases(nats * UNITS_PER_NAT)
        total, of_taken = design.totals(eases), design.totals(eases * is_taken) + ~has_way
        odds = slope * np.log(total) + offset
        loss = used @ (np.logaddexp(0, odds) - solved * odds) + evidence @ np.log(total / of_taken)
        error = used * (expit(odds) - solved)
        by_ease = np.repeat((error * slope + evidence) / total, design.counts)
        by_ease -= is_taken * np.repeat(evidence / of_taken, design.counts)
        by_weight = 2 * RIDGE * nats - (by_ease * eases) @ design.matrix
        return loss + RIDGE * nats @ nats, np.r_[by_weight, error @ np.log(total), error.sum()]

    start = np.r_[np.zeros(design.matrix.shape[1]), 0.5, 0]
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxcor": 30})
    return np.round(best.x[:-2] * UNITS_PER_NAT).astype(int)


def auc(scores, solved):
    """How often a round that was missed is rated harder than one that was solved."""
    missed, made = scores[~solved], scores[solved]
    return mannwhitneyu(missed, made).statistic / len(missed) / len(made)


def cross_validate(design, solved, is_taken, years):
    """The AUC on each fold, which holds every fifth year."""
    folds = (years % FOLDS == fold for fold in range(FOLDS))
    return [
        auc(design.scores(fit(design, solved, is_taken, ~held_out))[held_out], solved[held_out])
        for held_out in folds
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rounds", type=Path, help="CSV of rounds")
    parser.add_argument("--write", action="store_true", help="replace countdown_weights.py")
    arguments = parser.parse_args()
    with arguments.rounds.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with ProcessPoolExecutor() as pool:
        features, taken = zip(*pool.map(study_round, rows, chunksize=20), strict=True)
    design, is_taken = Design(features), np.concatenate(taken)
    solved = np.array([row["solved"] == "1" for row in rows])

    folds = cross_validate(design, solved, is_taken, np.array([int(row["year"]) for row in rows]))
    fitted = fit(design, solved, is_taken, np.ones(len(rows), dtype=bool))
    print(f"{len(rows)} rounds, {len(fitted)} weights")
    print(f"AUC, cross-validated: {np.mean(folds):.3f} (folds differ by {np.std(folds):.3f})")
    print(f"AUC, on the fitted rounds: {auc(design.scores(fitted), solved):.3f}")

    names = [name for part in feature_names(SHOW) for name in part]
    named = dict(zip(names, fitted.tolist(), strict=True))
    print(named)
    if arguments.write:
        with ProcessPoolExecutor() as pool:
            drawn = islice(shuffled_puzzles(GAME, Random(0)), DRAWN)
            scale = percentile_scale(SHOW, pool.map(study_drawn, drawn, chunksize=20), fitted)
        summary = "Countdown's fitted model of difficulty. Written by scripts/fit_countdown.py."
        Path(countdown_weights.__file__).write_text(module_text(summary, {"WEIGHTS": named}, scale))


if __name__ == "__main__":
    main()
