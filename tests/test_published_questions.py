"""Published questions, each answered by one command."""

import re
from collections import Counter

import pytest

import s24db
from s24db.game.cards import hand_text
from s24db.game.scales import GRADES
from s24db.game.targets import read_targets
from s24db.game.variants import VARIANTS
from tests import brute_force
from tests.helpers import swept


def test_the_targets_that_a_hand_misses(cli):
    line = "1 2 3 4 makes 31 of 36 targets. It does not make 29, 31, 33-35.\n"
    assert cli("lookup 1234 --targets 1-36 --limit 0").out == line
    assert cli("lookup 1234 --targets 1-36").out.endswith(line)
    assert cli("lookup 1234 --targets 1-9 --limit 0 --one").out == "1 2 3 4 makes 9 of 9 targets.\n"
    assert (
        cli("lookup 1 1 --targets all --limit 0").out
        == "1 1 makes 3 targets. Of those from 1, it does not make 3 and up.\n"
    )
    assert cli("lookup 4444 -v standard+all --targets 1-100 --limit 0").out.startswith(
        "4 4 4 4 makes 82 of 100 targets. It does not make 39, "
    )


def test_project_euler_93(default_db, cli):
    words = "stats --by hand --deck 1-9x1 -t 1-100"
    rows = cli(f"{words} --format json --db", default_db).json
    gaps = {tuple(row["cards"]): row["first_gap"] for row in rows}
    assert gaps[1, 2, 3, 4] == 29 and max(gaps.values()) == gaps[1, 2, 5, 8] == 52
    most = max(rows, key=lambda row: row["targets"])
    text = cli(f"{words} --db", default_db).out
    assert f"Most targets: {hand_text(most['cards'])}" in text
    assert "Longest run without a gap: 1 2 5 8, with its first gap at 52." in text


@pytest.mark.parametrize("targets", ["24", "0-3,7,9-12"])
def test_first_gaps(default_db, targets):
    with s24db.Database(default_db) as database:
        for row in database.stats(by="hand", targets=targets, max_card=4):
            missed = (
                each
                for each in read_targets(targets)
                if not database.lookup(row["cards"], each).solvable
            )
            assert row["first_gap"] == next(missed, None)


def test_number_plates(cli):
    cli("build --deck 0-9 -t 10 -v standard -v ordered")
    rows = cli("stats -t 10 --by variant --format json").json
    assert [(row["solvable_sequences"], row["sequences"]) for row in rows] == [
        (8147, 10_000),
        (5878, 10_000),
    ]
    assert {row["sequences"] for row in cli("stats -t 10 --by card --format json").json} == {
        10**4 - 9**4
    }
    assert "8,147 of 10,000" in cli("stats -t 10").out


def test_one_solution_with_its_grade(small_db, cli):
    rows = cli("export --limit 1 --format json --db", small_db).json
    assert {len(row["solutions"]) for row in rows} == {1} and all(row["grade"] for row in rows)
    assert sum(row["solution_count"] for row in rows) == 3017
    assert " | " not in cli("export --limit 1 --db", small_db).out


def test_many_targets_fit_one_screen(default_db, cli):
    assert cli("stats -t 0-100 -v standard -v whole --db", default_db).out.count("\n") <= 24
    assert len(cli("stats -t 0-100 --format json --db", default_db).json) == 101


@pytest.mark.slow
def test_countdown_by_its_large_cards(tmp_path, cli):
    cli("build --deck countdown")
    rows = cli("stats --by large --format json").json
    assert [
        (
            row["large"],
            row["hands"],
            row["solvable"],
            round(100 * row["solvable_deals"] / row["deals"], 2),
        )
        for row in rows
    ] == [
        (0, 2850, 1_966_573, 83.88),
        (1, 5808, 4_971_884, 97.75),
        (2, 3690, 3_195_793, 98.20),
        (3, 840, 693_971, 94.73),
        (4, 55, 43_765, 90.46),
    ]
    summary = cli("stats").out
    assert "10,871,986 of 11,918,700" in summary and summary.count("\n") <= 24
    assert cli("verify").status == 0


@pytest.mark.parametrize("large", range(5))
def test_dealing_so_many_large_cards(cli, large):
    rows = cli(f"deal --deck countdown --large {large} -n 5 --format json").json
    assert [sum(card > 10 for card in row["cards"]) for row in rows] == [large] * 5
    cli(f"deal --deck countdown --large {large + 5}").assert_error("change --large")


@pytest.mark.parametrize(
    ("answer", "reason", "points"),
    [
        ("8*100+50-4", "correct", 10),
        ("8*100+50", "wrong_value", 7),
        ("8*100=800, 800+50=850, 850+6=856", "wrong_value", 5),
        ("8*100+50+10", "wrong_value", 0),
        ("8*100+50-5", "wrong_cards", 0),
        ("4-50+8*100+10*6", "illegal_step", 0),
    ],
)
def test_a_near_miss_scores(cli, answer, reason, points):
    verdict = cli("check 100 50 8 4 6 10 -t 846 -v countdown --format json --answer", answer).json
    assert (verdict["reason"], verdict["points"]) == (reason, points)


@pytest.mark.parametrize(
    ("cards", "target", "grade"),
    [
        ("75 7 5 2 4 5", 376, "easy"),
        ("100 50 8 4 6 10", 846, "easy"),
        ("100 1 2 3 4 5", 100, "easy"),
        ("100 25 7 3 2 9", 725, "easy"),
        ("25 50 75 100 3 6", 952, "expert"),
        ("25 50 75 100 1 10", 813, "expert"),
    ],
)
def test_countdown_grades(cli, cards, target, grade):
    assert re.search(
        rf", {grade} \([0-9.]+\)",
        cli(f"lookup {cards} -t {target} --deck countdown").out,
    )


@pytest.mark.slow
def test_countdown_grades_are_percentiles():
    with s24db.Database() as database:
        grades = Counter(
            each.grade for each in database.deal(300, deck="countdown", one=False, seed=1)
        )
    for grade, share in zip(GRADES, (40, 35, 20, 5), strict=True):
        assert abs(grades[grade] / 3 - share) < 7


def begins_with_its_big_part(text):
    tree, terms = brute_force.read(text), []
    while not brute_force.is_card(tree) and tree[0] in "+-":
        terms += [brute_force.value(tree[2])] * (tree[0] == "+")
        tree = tree[1]
    return all(brute_force.value(tree) >= term for term in terms)


@pytest.mark.slow
def test_the_big_part_comes_first():
    hand, countdown = (4, 6, 8, 10, 50, 100), VARIANTS["countdown"]
    assert s24db.solve(hand, 846, "countdown").solutions[0].expression == "8*100+50-4"
    found = s24db.solve(hand, targets="100-999", variant="countdown", one=True)
    stored = swept(hand, countdown, read_targets("100-999"))
    for target, text in [
        *stored.items(),
        *((each.target, each.solutions[0].expression) for each in found),
    ]:
        assert (
            begins_with_its_big_part(text)
            and s24db.check(hand, text, target, "countdown").expression == text
        )
        assert s24db.check(hand, text, target, "countdown").correct
