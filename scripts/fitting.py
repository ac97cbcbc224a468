"""What the two scripts that fit a model of difficulty share."""

from functools import cache

import numpy as np

from s24db.game.trees import evaluate, leaf, steps
from s24db.solving.all_trees import TreeSearch
from s24db.solving.difficulty import PLAIN_LAYOUT, UNITS_PER_BIT, ease, layout_of

UNITS_PER_NAT = UNITS_PER_BIT / np.log(2)
SCALE_POINTS = [5, 20, *range(50, 951, 50), 980, 995]  # Tenths of a percentile.
TAIL = 16  # The ends of the scale lie this factor beyond the easiest and the hardest puzzle.


def feature_names(model):
    """Those of a step, those of a way and those of a hand."""
    of_a_step = model.step_features("+", (1, 1), (1, 1), PLAIN_LAYOUT, True, 2)
    return [*of_a_step], [*model.way_features(leaf(1))], [*model.hand_features((1, 1), 2)]


def ways_and_features(model, variant, hand, target):
    """The trees that solve a puzzle, and a row of features for each, with its steps' summed."""

    @cache
    def of_step(step, is_last):
        operands = map(evaluate, step.operands)
        found = model.step_features(step.operator, *operands, layout_of(step), is_last, target)
        return np.array([*found.values()])

    trees = TreeSearch(hand, variant).trees((target, 1))
    no_step = np.zeros(len(feature_names(model)[0]))
    rows = [
        [
            *sum((of_step(step, step is tree) for step in steps(tree)), no_step),
            *model.way_features(tree).values(),
            *model.hand_features(hand, target).values(),
        ]
        for tree in trees
    ]
    return trees, np.array(rows, dtype=np.int16)


class Design:
    """The features of every way of some solvable puzzles, given as an array for each puzzle."""

    def __init__(self, features):
        self.counts = list(map(len, features))
        self.starts = np.cumsum([0, *self.counts])[:-1]
        self.matrix = np.concatenate(features).astype(float)

    def eases(self, weights):
        """Of each way."""
        return np.exp(self.matrix @ (-weights / UNITS_PER_NAT))

    def totals(self, of_ways):
        """The sum over each puzzle's ways."""
        return np.add.reduceat(of_ways, self.starts)

    def scores(self, weights):
        """The soft minimum of each puzzle's costs, in nats."""
        return -np.log(self.totals(self.eases(weights)))


def percentile_scale(model, features, weights):
    """The ease at fixed percentiles of those puzzles that are solvable."""
    costs = ((rows @ weights).tolist() for rows in features if len(rows))
    eases = sorted((ease(each, -model.head_start) for each in costs), reverse=True)
    inner = {tenths: eases[len(eases) * tenths // 1000] for tenths in SCALE_POINTS}
    return {0: eases[0] * TAIL, **inner, 1000: eases[-1] // TAIL}


def module_text(summary, weight_tables, scale):
    def table(name, entries):
        lines = "".join(f"    {key!r}: {value},\n" for key, value in entries.items())
        return f"{name} = {{\n{lines}}}\n".replace("'", '"')

    weights = "\n".join(table(name, entries) for name, entries in weight_tables.items())
    return (
        f'"""{summary}"""\n\n# Costs in sixteenths of a bit.\n{weights}\n'
        f"# The ease at each difficulty, which is in tenths.\n{table('SCALE', scale)}"
    )
