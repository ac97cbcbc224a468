"""One solution, on the spot and on arrays, against the plain solver."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.variants import VARIANTS
from s24db.solving.all_trees import TreeSearch
from s24db.solving.sieve import rules_out
from tests import brute_force
from tests.helpers import VARIANT_NAMES

variants = st.sampled_from(VARIANT_NAMES)


def hands(highest, most=4):
    cards = st.integers(0, 2) | st.integers(0, 13) | st.sampled_from([highest, highest - 1])
    return st.lists(cards, min_size=2, max_size=most)


def is_whole(tree):
    return brute_force.skill(tree) < 4 and not brute_force.has_negative_step(tree)


def assert_as_promised(expression, hand, target, variant):
    every = s24db.solve(hand, target, variant, dedupe="syntactic").solutions
    trees = [brute_force.read(each.expression) for each in every]
    assert (expression is None) == (not trees)
    if trees:
        tree = brute_force.read(expression)
        assert brute_force.value(tree) == target and brute_force.is_legal(tree, hand, variant)
        assert is_whole(tree) == any(map(is_whole, trees))
        assert len(brute_force.cards_of(tree)) == len(brute_force.cards_of(trees[0]))
        assert s24db.check(hand, expression, target, variant).expression == expression


@settings(max_examples=300)
@given(hands(10**6), variants, st.data())
def test_one_solution_on_the_spot(hand, variant, data):
    made = [
        n for n in TreeSearch(tuple(hand), VARIANTS[variant]).whole_values() if abs(n) <= 10**18
    ]
    target = data.draw(st.integers(-2, 30) | st.sampled_from(made or [0]))
    puzzle = s24db.solve(hand, target, variant, one=True, nearest=True)
    assert_as_promised(
        puzzle.solutions[0].expression if puzzle.solvable else None, hand, target, variant
    )
    assert (puzzle.solution_count, puzzle.difficulty, puzzle.grade, puzzle.skill) == (None,) * 4
    closest = min(made, key=lambda other: (abs(other - target), other))
    assert (puzzle.nearest or puzzle).target == closest
    listed = s24db.solve(hand, targets="-9..9,24", variant=variant, one=True)
    assert [each.target for each in listed] == [n for n in made if abs(n) <= 9 or n == 24]


@settings(max_examples=40)
@given(
    st.lists(st.integers(1, 12) | st.just(10**6), min_size=5, max_size=5),
    st.integers(0, 200),
    variants,
)
@example([1, 1, 1, 1, 1, 13], 150, "standard")
@example([0, 1, 2, 3, 25, 100], 952, "countdown")
def test_larger_hands(hand, target, variant):
    solvable = TreeSearch(tuple(hand), VARIANTS[variant]).reaches((target, 1))
    puzzle = s24db.solve(hand, target, variant, one=True)
    assert puzzle.solvable == solvable
    assert all(s24db.check(hand, each.expression, target, variant) for each in puzzle.solutions)


def test_one_answers_what_has_too_many_trees():
    with pytest.raises(s24db.InputError, match="one=True"):
        s24db.solve("0 2 3 5 7 11", 0)
    assert s24db.solve("0 2 3 5 7 11", 0, one=True).solvable


def test_one_solution_has_no_bracket_that_only_regroups():
    assert s24db.solve("9 56 62 68", 53, one=True).solutions[0].expression == "56+68-9-62"


@pytest.mark.slow
@pytest.mark.parametrize(("size", "highest"), [(3, 13), (4, 6), (4, 100), (4, 1000)])
def test_the_sieve_rules_out_most_of_what_is_unsolvable_and_nothing_else(size, highest):
    random, standard = Random(size), VARIANTS["standard"]
    hands = [tuple(random.randint(0, highest) for _ in range(size)) for _ in range(300)]
    made = [TreeSearch(hand, standard).whole_values() for hand in hands[:100]]
    solvable = [
        (hand, target) for hand, targets in zip(hands, made, strict=False) for target in targets
    ]
    assert not any(
        rules_out(tuple((card, 1) for card in hand), target) for hand, target in solvable
    )
    assert sum(rules_out(tuple((card, 1) for card in hand), 7919) for hand in hands) > 100
