from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import s24db
from s24db.arrays.blocks import Block
from s24db.arrays.groups import PackedKey
from s24db.arrays.kernel import text
from s24db.arrays.kernel.classify import classify
from s24db.arrays.kernel.stages import solve_block
from s24db.game.scales import SKILLS
from s24db.game.targets import read_targets
from s24db.game.variants import variant_named
from s24db.solving.all_trees import TreeSearch
from s24db.solving.solver import solve_search
from tests import brute_force
from tests.helpers import DEFAULT_VARIANTS


def test_trees_and_forms_number_as_published():
    counts = [[len(first) for _, first in classify(tuple(range(n)), n)] for n in range(2, 6)]
    assert counts == [[6, 6], [108, 68], [3240, 1170], [136080, 27142]]


def assert_kernel_matches_solver(cards, name, spec):
    block, variant, targets = Block.of(cards), variant_named(name), read_targets(spec)
    (rows,) = solve_block(block, [variant], targets)
    written = text.expressions(text.expression_lines(block, rows, len(block.orders(variant))))
    hand = variant.key(tuple(cards))
    found = {
        int(rows.target[row]): (
            SKILLS[rows.skill[row]],
            rows.difficulty_tenths[row] / 10,
            [written[index] for index in np.flatnonzero(rows.puzzle == row)],
        )
        for row in np.flatnonzero(rows.hand == block.hands(variant).index(hand))
    }
    search = TreeSearch(hand, variant)
    puzzles = [solve_search(search, each) for each in search.whole_values() if each in targets]
    assert found == {
        each.target: (each.skill, each.difficulty, [one.expression for one in each.solutions])
        for each in puzzles
    }


cards = st.integers(1, 13) | st.integers(1, 4)
any_cards = cards | st.integers(0, 2) | st.integers(0, 100) | st.integers(0, 1000)
variants = st.sampled_from(DEFAULT_VARIANTS)


@settings(max_examples=200)
@given(
    st.lists(any_cards, min_size=2, max_size=4), variants, st.sampled_from(["all", "-9..9,24", "1"])
)
@example([13, 13, 13, 13], "standard", "1000000000000")
def test_the_kernel_agrees_with_the_solver(hand, variant, spec):
    assert_kernel_matches_solver(hand, variant, spec)


@settings(max_examples=25)
@given(st.lists(any_cards, min_size=5, max_size=5), variants, st.sampled_from(["-1..2,24", "24"]))
@example([1, 2, 3, 3, 7], "standard", "0")  # Cores with the same cards tie.
@example([13, 13, 13, 13, 13], "standard", "all")  # The largest values.
@example([1000, 1000, 1000, 999, 999], "standard", "all")
@example([0, 0, 1, 2, 100], "whole", "0-2")
@example([13, 12, 11, 10, 9], "ordered", "all")
@pytest.mark.slow
def test_the_kernel_agrees_with_the_solver_on_five_cards(hand, variant, spec):
    assert_kernel_matches_solver(hand, variant, spec)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(cards, min_size=4, max_size=4), st.integers(0, 30) | st.integers(0, 100), variants)
def test_database_solver_and_brute_force_agree(default_db, hand, target, variant):
    with s24db.Database(default_db) as database:
        stored = database.lookup(hand, target, variant)
    assert stored == replace(s24db.solve(hand, target, variant), source="database")
    core_of = brute_force.core_finder(target)
    cores = [core_of(brute_force.read(solution.expression)) for solution in stored.solutions]
    assert len(cores) == len(set(cores))
    assert set(cores) == set(map(core_of, brute_force.solutions(hand, target, variant)))


@pytest.mark.parametrize("value", [-1, 8])
def test_a_value_that_does_not_fit_its_field_is_caught(value):
    with pytest.raises(AssertionError):
        PackedKey(high=2, low=3).pack(low=np.array([value]))
