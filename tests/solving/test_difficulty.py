import hashlib
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from s24db import solve
from s24db.game.scales import grade_of
from s24db.solving import difficulty, weights
from tests.support import ROOT, sql


def test_difficulty_is_about_the_percentile_of_standard_hands(small_original):
    scores = sorted(score for (score,) in sql(small_original, "SELECT difficulty FROM puzzles"))
    assert max(abs(score - 100 * place / 1362) for place, score in enumerate(scores)) < 2


def test_the_scale_rises_from_0_to_100():
    tenths = [difficulty.difficulty_tenths(ease) for ease in difficulty.EASE_BY_COST]
    assert tenths == sorted(tenths)
    assert (tenths[0], tenths[-1]) == (0, 1000)


def test_grades_in_python_and_sql(default_db):
    scores = [0, 39.9, 40, 74.9, 75, 94.9, 95, 100]
    assert list(map(grade_of, scores)) == [
        grade for grade in ("easy", "medium", "hard", "expert") for _ in range(2)
    ]
    rows = sql(default_db, "SELECT DISTINCT difficulty, grade FROM puzzles WHERE target = 24")
    assert {39.9, 40, 74.9, 75, 94.9, 95} <= dict(rows).keys()
    assert all(grade_of(score) == grade for score, grade in rows)


def test_known_hands_get_the_expected_grades():
    grades = [solve(cards).grade for cards in ("1 1 4 6", "6 6 6 6", "3 3 8 8", "1 3 4 6")]
    assert grades == ["easy", "easy", "expert", "expert"]


@pytest.mark.parametrize(
    ("cards", "target"), [("1 9", -8), ("999983 999979 7", 999983 * 999979 * 7)]
)
def test_extreme_puzzles_have_a_score(cards, target):
    assert 0 <= solve(cards, target).difficulty <= 100


def test_the_model_is_small_and_each_feature_has_a_weight():
    features = difficulty.step_features("+", (1, 1), (2, 1), False, False, 24)
    assert features.keys() == weights.STEP_WEIGHTS.keys()
    assert difficulty.hand_features((1, 2)).keys() == weights.HAND_WEIGHTS.keys()
    assert len(weights.STEP_WEIGHTS) + len(weights.HAND_WEIGHTS) <= 30


@pytest.mark.slow
def test_the_fitting_script_recovers_a_known_order(small_original, tmp_path):
    rows = Random(1).sample(sql(small_original, "SELECT cards, difficulty FROM puzzles"), 150)
    times = tmp_path / "times.csv"
    times.write_text("cards,seconds\n" + "".join(f"{cards},{4 + score}\n" for cards, score in rows))
    command = [sys.executable, ROOT / "scripts" / "fit_difficulty.py", times]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(output.split("cross-validated: ")[1].split()[0]) > 0.95


# Never change an entry: when scores or order change, the model needs a new name, and a new line.
SCORES_BY_MODEL = {"steps-536f7675": "dc952d28f68548dc"}


def test_scores_do_not_change_under_one_name(default_db):
    digests = sql(
        default_db, "SELECT sha256 FROM stored_digest WHERE variant = 'standard' ORDER BY target"
    )
    scores = hashlib.sha256(repr(digests).encode()).hexdigest()[:16]
    assert SCORES_BY_MODEL.get(difficulty.MODEL) == scores


@pytest.mark.parametrize("name", ["AWKWARD_CARDS", "STEP_COST", "LOWEST_COST", "REVISION"])
def test_the_name_follows_each_parameter(tmp_path, name):
    source = Path(difficulty.__file__).read_text()
    changed = source.replace("\n_PARAMETERS =", f"\n{name} *= 2\n_PARAMETERS =")
    (tmp_path / "changed.py").write_text(changed)
    assert runpy.run_path(tmp_path / "changed.py")["MODEL"] != difficulty.MODEL
