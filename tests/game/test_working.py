import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.numerals import solution_tree
from s24db.game.trees import step_text, steps

CARDS = st.integers(-9, 13) | st.sampled_from(["1/2", "-3/2", "2/3"])


def steps_of_the_tree(solution):
    return [step_text(each) for each in steps(solution_tree(solution.expression, solution.hand))]


@settings(max_examples=60)
@given(st.lists(CARDS, min_size=2, max_size=4), st.integers(-6, 24))
def test_steps_by_shape_are_those_of_the_tree(cards, target):
    for solution in s24db.solve(cards, target, dedupe="syntactic", limit=30).solutions:
        assert solution.steps == steps_of_the_tree(solution)


@pytest.mark.parametrize("cards", ["4 4 4", "1 5 9", "-3 3 2", "0 2 -5"])
def test_steps_with_extras_are_those_of_the_tree(cards):
    puzzles = s24db.solve(cards, variant="standard+all", targets="-30..60")
    assert len(puzzles) > 20
    for (solution,) in (each.solutions for each in puzzles):
        assert solution.steps == steps_of_the_tree(solution)
