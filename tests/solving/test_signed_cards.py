"""Cards may be negative and, for a lookup or an answer, fractions."""

import csv
import io
import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.decks import read_deck
from s24db.game.numerals import solution_tree
from s24db.game.targets import read_targets
from s24db.game.variants import ANY_BRACKETS, variant_named
from tests import brute_force
from tests.arrays.test_kernel import assert_kernel_matches_solver
from tests.helpers import VARIANT_NAMES, sql, swept
from tests.solving import brute_extras
from tests.solving.test_bans import BANS

SETS_OF_BANS = [some for count in range(4) for some in combinations(BANS, count)]
signed = st.integers(-6, 9) | st.integers(-2, 2) | st.integers(-13, 13)
fractions = st.sampled_from([Fraction(1, 2), Fraction(-1, 2), Fraction(2, 3), Fraction(3, 2)])


def plain(tree):
    return (tree.operator, *map(plain, tree.operands)) if tree.operator else tree.cards[0]


def assert_all_agree(hand, name, random):
    variant = variant_named(name)
    sizes = [len(hand)] if variant.uses_every_card else range(1, len(hand) + 1)
    made = {}
    for order in {order for size in sizes for order in brute_force.permutations(hand, size)}:
        for tree, result in brute_force.every_tree(order):
            if result.denominator == 1 and brute_force.is_legal(tree, hand, name):
                made.setdefault(int(result), []).append(tree)
    is_stored = all(isinstance(card, int) for card in hand)
    ones = {each.target: each for each in s24db.solve(hand, targets="all", variant=name, one=True)}
    assert ones.keys() == made.keys()
    if is_stored:
        built = swept(variant.key(tuple(hand)), variant, read_targets("all"))
        assert built.keys() == made.keys()
        if variant.uses_every_card:
            assert_kernel_matches_solver(hand, name, "all")
    for target in {0, random.randint(-9, 24), *random.sample(sorted(made), min(len(made), 2))}:
        puzzle = s24db.solve(hand, target, name)
        assert (
            puzzle.solvable
            == (target in made)
            == s24db.solve(hand, target, name, one=True).solvable
        )
        if variant.shape is ANY_BRACKETS:
            assert s24db.moves(hand, target, name).solvable == puzzle.solvable
        assert s24db.check(hand, "none", target, name).correct != puzzle.solvable
        if not puzzle.solvable:
            continue
        texts = [each.expression for each in puzzle.solutions]
        core_of = brute_force.core_finder(target)
        cores = [core_of(plain(solution_tree(text, puzzle.cards))) for text in texts]
        assert set(cores) == set(map(core_of, made[target]))
        assert len(cores) == len(set(cores)) or target == 0  # There, the brute force leaves ties.
        singles = [ones[target].solutions[0].expression, *([built[target]] if is_stored else [])]
        for text in texts + singles:
            assert brute_force.value(brute_force.read(text)) == target
            assert not is_stored or brute_force.is_legal(brute_force.read(text), hand, name)
            assert s24db.check(hand, text, target, name), text
        for text in singles:
            trees = [plain(solution_tree(text, puzzle.cards)), *made[target]]
            whole = [
                brute_force.skill(each) < 4 and not brute_force.has_negative_step(each)
                for each in trees
            ]
            assert whole[0] == any(whole) or not is_stored


@pytest.mark.slow
@pytest.mark.parametrize("bans", SETS_OF_BANS, ids="+".join)
@pytest.mark.parametrize("base", VARIANT_NAMES)
@settings(max_examples=5)
@given(hand=st.lists(signed, min_size=3, max_size=4), random=st.randoms(use_true_random=False))
def test_every_search_agrees_with_the_brute_force(base, bans, hand, random):
    assert_all_agree(hand, "+".join([base, *bans]), random)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    hand=st.lists(signed | fractions, min_size=2, max_size=4),
    base=st.sampled_from(VARIANT_NAMES),
    bans=st.sampled_from(SETS_OF_BANS),
    random=st.randoms(use_true_random=False),
)
def test_so_does_each_with_fraction_cards(hand, base, bans, random):
    assert_all_agree(hand, "+".join([base, *bans]), random)


@settings(max_examples=60)
@given(
    hand=st.lists(signed | fractions, min_size=2, max_size=3),
    base=st.sampled_from(["standard", "ordered", "whole", "countdown"]),
    bans=st.sampled_from(SETS_OF_BANS),
    extras=st.sets(st.sampled_from(["power", "factorial", "root", "minus", "join"]), min_size=1),
)
def test_with_extras(hand, base, bans, extras):
    name = "+".join([base, *bans, *sorted(extras)])
    puzzles = s24db.solve(hand, targets="-30..30", variant=name)
    values = brute_extras.fewest(hand, "+".join([base, *bans]), extras)
    assert [each.target for each in puzzles] == [n for n in range(-30, 31) if n in values]
    for each in puzzles:
        assert s24db.check(hand, each.solutions[0].expression, each.target, name), each


@pytest.mark.slow
def test_the_deck_red_negative(tmp_path, cli):
    path = tmp_path / "a.sqlite"
    assert read_deck("−13..−1x2,1-13x2") is read_deck("red-negative")
    s24db.build(path, deck="red-negative", targets=24, variants=["standard", "whole"])
    standard, whole = s24db.stats(by="variant", db=path)
    assert [standard[key] for key in ("hands", "solvable", "deals", "solvable_deals")] == [
        *(23075, 16908, 270725, 207243)
    ]
    assert whole["solvable"] == 12465 and s24db.verify(path)
    assert s24db.stats(max_card=1, db=path).hands == 1  # Two aces of each colour.
    stored = s24db.lookup("3 4 -6 10", db=path)
    assert (stored.source, stored.solutions) == ("database", s24db.solve("3 4 -6 10").solutions)
    query = "SELECT a, operator, b FROM steps WHERE cards = '-12 -2 1 1' AND variant = 'whole'"
    assert s24db.sql(f"{query} LIMIT 1", db=path) == [{"a": -12, "operator": "*", "b": -2}]


@pytest.mark.parametrize("variant", ["standard", "countdown", "whole+minus+no-addition"])
def test_a_signed_deck_is_verified_repaired_and_read_back(tmp_path, cli, variant):
    path, rows = tmp_path / "a.sqlite", tmp_path / "rows.csv"
    s24db.build(path, deck="-2..2", hand_size=3, targets="-2..4", variants=variant)
    sql(path, "DELETE FROM stored_deck")
    s24db.build(path, repair=True)
    assert s24db.verify(path, full=True)
    cli(f"export -t -2..4 -v {variant} --hand-size 3 --limit 1 -o", rows, "--db", path)
    cli(f"export -t -2..4 -v {variant} --hand-size 3 -o", tmp_path / "all.csv", "--db", path)
    for name in "rows.csv", "all.csv":
        cells = list(csv.DictReader(io.StringIO((tmp_path / name).read_text())))
        assert not any(
            re.match(r"-|\(-\d\)$", row[key]) for row in cells for key in ("cards", "solutions")
        )
    verdicts = cli("check --column answer=solutions --format json --file", rows).json
    assert len(verdicts) == len(cells) > 50 and all(each["correct"] for each in verdicts)


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("3 4 -6 10", [-6, 3, 4, 10]),
        ("-6,3,4,10", [-6, 3, 4, 10]),
        ("-Kh −Q －1 -10d", [-13, -12, -10, -1]),
        ("K-Q-6-K", [6, 12, 13, 13]),
        ("3 - 3 - 8 - 8", [3, 3, 8, 8]),
        ("0.5 4 8/2 3.0", ["1/2", 3, 4, 4]),
        ("-1/2 (-6) 1 1", [-6, "-1/2", 1, 1]),
    ],
)
def test_typed_hands(cli, words, cards):
    assert cli(f"lookup {words} -t -24 --format json").json["cards"] == cards


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lookup 3 4 -6x 10", "'-6x'"),
        ("lookup 1/0 4 4 3", "divides by zero"),
        ("lookup 1/1000001 4", "stroke"),
        ("lookup -1000001 4", "-1,000,000"),
        ("lookup 1. 3 3 8 8", "'1.' is not a card"),
        ("deal --deck 1/2,1-5", "whole numbers"),
        ("deal --deck 0.5,1-5", "whole numbers"),
        ("deal --deck -1001..3", "-1,000"),
    ],
)
def test_what_is_no_card(cli, words, cause):
    cli(words).assert_error(cause)


def test_a_fraction_hand_has_no_grade(cli):
    puzzle = s24db.solve("1/2 4 4 3")
    assert puzzle.solution_count and (puzzle.difficulty, puzzle.grade) == (None, None)
    assert all(len(each.steps) == 3 and "(1/2)" in each.expression for each in puzzle.solutions)
    assert "None" not in cli("lookup 1/2 4 4 3 --hint").out


@pytest.mark.parametrize(
    ("hand", "variant", "answer", "reason"),
    [
        ("3 4 -6 10", "whole", "3×(4−6+10)", "illegal_step"),
        ("3 4 -6 10", "standard+no-subtraction", "3×(4−6+10)", "correct"),
        ("3 4 -6 10", "standard", "(-6+4+10)*3", "correct"),
        ("3 4 -6 10", "standard", "4-6=-2, -2+10=8, 8*3=24", "correct"),
        ("3 4 -6 10", "standard", "3*(4+6+10)", "wrong_cards"),
        ("3 4 -6 10", "standard", "3*(4-(6)+10)", "wrong_cards"),
        ("3 4 -6 10", "left-to-right", "10+4+(-6)*3", "correct"),
        ("-6 30", "standard+no-addition", "30-6", "illegal_operator"),
        ("-6 2 36", "standard", "36-6*2", "correct"),
        ("-6 2 60", "standard+power", "60-6^2", "wrong_cards"),
        ("36 -6 6", "ordered", "36-6-6", "correct"),
        ("36 6 -6", "ordered", "36-6-6", "correct"),
        ("1/2 4 4 3", "standard+no-division", "4*4*3*1/2", "correct"),
        ("1/2 4 4 3", "standard", "0.5 × 4 × 4 × 3", "correct"),
        ("1/2 4 4 3", "standard", r"4 \times 4 \times 3 \times \frac{1}{2}", "correct"),
        ("1/2 4 4 3", "standard", "4*1/2=2, 2*4=8, 8*3=24", "correct"),
        ("1/2 4 4 3", "standard", "(4*4*3*1)/2", "wrong_cards"),
        ("1/2 4 4 3", "standard", "4*4*3*2/4", "wrong_cards"),
        ("1/2 48", "standard", "48*1=48, 48/2=24", "wrong_cards"),
        ("1/2 3 4", "standard", "3*4 ÷ 1/2", "correct"),
        ("-1/2 -12", "standard", r"-12/(-\frac{1}{2})", "correct"),
        ("-1 1 2", "standard+join", "12*(-1)", "wrong_value"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_which_cards_an_answer_uses(hand, variant, answer, reason, strict):
    verdict = s24db.check(
        hand, f"<answer>{answer}</answer>", 24, variant, strict=strict, explain=True
    )
    assert verdict.reason == reason


def test_on_paper_a_card_is_red_if_it_is_negative(worksheet):
    page, _ = worksheet("--deck red-negative --seed 1")
    cards = re.findall(
        r'<svg class="card( red)?" .*?aria-label="(−?)\d+".*?href="#(\w+)', page, re.S
    )
    assert {(red, sign, suit in ("heart", "diamond")) for red, sign, suit in cards} == {
        (" red", "−", True),
        ("", "", False),
    }


@pytest.mark.parametrize("variant", ["countdown", "standard+no-subtraction"])
def test_negative_cards_can_make_a_negative_target(variant):
    assert s24db.deal(1, -2, variant, deck="-2..2")[0].solvable
