"""A rule on steps of a kind that no search was written for is obeyed, or its variant refused."""

from fractions import Fraction
from itertools import permutations
from random import Random
from typing import NamedTuple

import pytest

import s24db
from s24db.arrays.blocks import Block
from s24db.arrays.kernel.stages import solve_block
from s24db.game.numerals import solution_tree
from s24db.game.operators import EXTRAS, THE_FOUR
from s24db.game.targets import read_targets
from s24db.game.trees import evaluate, steps
from s24db.game.variants import VARIANTS, variant_of
from tests.helpers import swept


class NoStepAbove(NamedTuple):
    most: int
    demand = "no step may give more than 30"

    def allows(self, result):
        return result[0] <= self.most * result[1]


@pytest.fixture
def capped(monkeypatch):
    def variant(name, operators=THE_FOUR):
        base = VARIANTS[name].base
        base = base._replace(name=f"capped-{name}", step_rules=(*base.step_rules, NoStepAbove(30)))
        monkeypatch.setitem(VARIANTS, base.name, variant_of(base, THE_FOUR))
        return variant_of(base, operators)

    return variant


def can_make(numbers, target):
    """With any order and brackets, and no step above 30."""
    if len(numbers) == 1:
        return numbers == [target]
    for a, b, *rest in set(permutations(numbers)):
        for result in a + b, a - b, a * b, *([Fraction(a) / b] if b else []):
            if result <= 30 and can_make([result, *rest], target):
                return True
    return False


def highest_step(puzzle):
    trees = [solution_tree(each.expression, puzzle.cards) for each in puzzle.solutions]
    return max((Fraction(*evaluate(step)) for tree in trees for step in steps(tree)), default=0)


HANDS = [Random(seed).choices(range(5, 20), k=4) for seed in range(40)]


def test_the_plain_searches_the_judge_and_moves_obey_it(capped):
    variant = capped("standard")
    expected = [can_make(hand, 24) for hand in HANDS]
    assert any(expected) and expected != [bool(s24db.solve(hand)) for hand in HANDS]
    for hand, is_solvable in zip(HANDS, expected, strict=True):
        for one in False, True:
            puzzle = s24db.solve(hand, 24, variant, one=one)
            assert puzzle.solvable == is_solvable and highest_step(puzzle) <= 30
        assert s24db.moves(hand, 24, variant).solvable == is_solvable
        assert s24db.check(hand, "none", 24, variant).correct != is_solvable


@pytest.mark.parametrize("name", ["whole", "countdown", "chain"])
def test_one_solution_is_found_wherever_all_are(capped, name):
    variant = capped(name)
    for seed in range(12):
        hand = Random(seed).choices(range(5, 30), k=5)
        one, every = (s24db.solve(hand, 24, variant, one=one) for one in (True, False))
        assert one.solvable == every.solvable and max(map(highest_step, (one, every))) <= 30


def test_the_search_with_extras_obeys_it(capped):
    variant = capped("standard", THE_FOUR | {EXTRAS["power"]})
    assert s24db.solve("2 6 12", 24, "standard+power") and s24db.solve("5 2 1", 24, variant)
    assert s24db.solve("2 7 25", 24, "standard+power") and not s24db.solve("2 7 25", 24, variant)


def test_the_judge_names_the_rule(capped):
    verdict = s24db.check("1 2 7 7", "(7*7-1)/2", 24, capped("standard"))
    assert verdict.message == "7 * 7 = 49, but no step may give more than 30"


def test_an_explanation_follows_a_running_result_only_through_legal_steps(capped):
    for variant, is_solvable in ("left-to-right", True), (capped("left-to-right"), False):
        (step,) = s24db.check("3 4 7 25", "3+4=7", 24, variant, explain=True).steps
        assert step.solvable is is_solvable


@pytest.mark.parametrize("name", ["standard", "whole"])
def test_the_arrays_and_the_page_refuse_it(capped, name, tmp_path):
    variant, targets = capped(name), read_targets(24)
    with pytest.raises(s24db.InputError, match="the kernel cannot serve"):
        list(solve_block(Block.of((1, 2, 7, 7)), [variant], targets))
    with pytest.raises(s24db.InputError, match="the sweep cannot serve"):
        swept((1, 2, 7, 7), variant, targets)
    with pytest.raises(s24db.InputError, match="the page cannot serve"):
        s24db.play(tmp_path / "game.html", variant=variant, max_card=4)
