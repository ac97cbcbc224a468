import gzip
import hashlib
import re
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from s24db import Solution, build, deal, export, lookup, solve, verify
from s24db.game.scales import grade_of
from s24db.solving import difficulty, weights
from tests.helpers import ROOT, sql


def test_difficulty_is_about_the_percentile_of_standard_hands(small_original):
    scores = sorted(score for (score,) in sql(small_original, "SELECT difficulty FROM puzzles"))
    assert max(abs(score - 100 * place / 1362) for place, score in enumerate(scores)) < 2


def test_the_scale_rises_from_0_to_100():
    tenths = [
        difficulty.difficulty_tenths(ease, difficulty.CLASSIC.thresholds)
        for ease in difficulty.EASE_BY_COST
    ]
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


def test_counting_in_multiples_is_not_hard_and_a_spare_ace_is_not_easy():
    hands = "7 8 8 9", "6 8 8 8", "6 6 6 11", "1 5 8 11", "1 3 8 13"
    assert [solve(cards).grade for cards in hands] == ["medium"] * 5


@pytest.mark.parametrize(
    ("cards", "variant", "expression", "hint"),
    [
        ("1 1 4 6", "standard", "4*6*1*1", "4 * 6 = 24"),
        ("1 4 6 1", "ordered", "1+4*6-1", "4 * 6 = 24"),
        ("3 8 9 9", "standard", "3*8+9-9", "3 * 8 = 24"),
    ],
)
def test_the_solution_that_a_person_would_say(cards, variant, expression, hint):
    puzzle = solve(cards, variant=variant)
    assert (puzzle.solutions[0].expression, puzzle.hint) == (expression, hint)


def test_no_hint_is_by_one_where_another_would_do(default_db):
    assert replace(solve("1 3 1 9"), solutions=(Solution("1*3*(9-1)"),)).hint == "9 - 1 = 8"
    hints = {each.hint for each in export("10,24", db=default_db)}
    assert [hint for hint in hints if re.match(r"1 \* |\S+ [*/] 1 ", hint)] == []


@pytest.mark.slow
def test_a_file_of_an_earlier_model_is_read_and_then_scored_again(tmp_path):
    """Built by commit 6a63a32 for the deck 1-6. A user then added a table and an index."""
    path = tmp_path / "old.sqlite"
    path.write_bytes(gzip.decompress((ROOT / "tests/store/format-2.sqlite.gz").read_bytes()))
    counts = "SELECT variant, cards, solution_count, skill FROM puzzles ORDER BY 1, 2"
    before, findings = sql(path, counts), verify(path, full=True)
    assert findings.ok and not findings.same_model
    assert lookup("1 1 4 6", db=path).solutions[0].expression == "1*4*6*1"
    assert build(path, targets=24, variants="standard").changed
    assert lookup("1 1 4 6", db=path).solutions[0].expression == "4*6*1*1"
    assert sql(path, counts) == before and verify(path, full=True).same_model
    assert sql(path, "SELECT rowid, * FROM marks") == [(7, "A", "1 1 4 6")]
    assert sql(path, "SELECT 1 FROM sqlite_master WHERE name = 'by_skill'")


@pytest.mark.parametrize(
    ("cards", "target"), [("1 9", -8), ("999983 999979 7", 999983 * 999979 * 7)]
)
def test_extreme_puzzles_have_a_score(cards, target):
    assert 0 <= solve(cards, target).difficulty <= 100


def test_the_model_is_small_and_each_feature_has_a_weight():
    features = difficulty.step_features("+", (1, 1), (2, 1), difficulty.PLAIN_LAYOUT, False, 24)
    assert features.keys() == {"step", *weights.STEP_WEIGHTS}
    assert difficulty.hand_features((1, 2), 24).keys() == weights.HAND_WEIGHTS.keys()
    assert len(weights.STEP_WEIGHTS) + len(weights.HAND_WEIGHTS) <= 30


@pytest.mark.slow
def test_the_fitting_script_recovers_a_known_order(small_original, tmp_path):
    rows = Random(1).sample(sql(small_original, "SELECT cards, difficulty FROM puzzles"), 150)
    times = tmp_path / "times.csv"
    times.write_text("cards,seconds\n" + "".join(f"{cards},{4 + score}\n" for cards, score in rows))
    command = [sys.executable, ROOT / "scripts" / "fit_difficulty.py", times]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(output.split("cross-validated: ")[1].split()[0]) > 0.95


@pytest.mark.slow
def test_the_fitting_script_for_countdown_recovers_known_grades(tmp_path):
    lines = ["year,cards,target,solved,expression"]
    for year, puzzle in enumerate(deal(400, deck="countdown", one=False, seed=2)):
        way = puzzle.solutions[0].expression if puzzle.difficulty < 60 else ""
        cards = " ".join(map(str, puzzle.cards))
        lines.append(f"{year},{cards},{puzzle.target},{int(bool(way))},{way}")
    (rounds := tmp_path / "rounds.csv").write_text("\n".join(lines))
    command = [sys.executable, ROOT / "scripts" / "fit_countdown.py", rounds]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(output.split("cross-validated: ")[1].split()[0]) > 0.95


# Never change an entry: when scores or order change, the model needs a new name, and a new line.
SCORES_BY_MODEL = {"steps-536f7675": "dc952d28f68548dc", "steps-3c76bf37": "ab4155a93e79f99e"}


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
