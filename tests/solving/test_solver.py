from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s24db import InputError, solve
from s24db.game.forms import card_form, form_of, join_forms
from s24db.game.notation import parse
from s24db.game.variants import VARIANTS
from s24db.solving.all_trees import TreeSearch
from s24db.solving.cores import core
from tests import brute_force
from tests.helpers import VARIANT_NAMES

LEVELS = ["syntactic", "algebraic", "distinct"]


def expressions(*arguments, **options):
    return [solution.expression for solution in solve(*arguments, **options).solutions]


@pytest.mark.parametrize(("cards", "counts"), [("1 2 3 4", [52, 4, 3]), ("6 6 6 6", [4, 2, 2])])
def test_levels_of_sameness(cards, counts):
    assert [solve(cards, dedupe=level).solution_count for level in LEVELS] == counts


def core_of(text):
    return core(form_of(parse(text)))


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("4*6+8-8", "4*6"),
        ("4*6*8/8", "4*6"),
        ("(4+8-8)*6", "4*6"),
        ("(13+11)*(2-1)", "13+11"),
        ("13+11/(2-1)", "13+11"),
        ("13-11*(1-2)", "13+11"),
        ("(5*5-1)*1", "5*5-1"),
        ("(5-5)*(3+7)", "5-5"),
        ("7-7+5-5", "5-5"),
        ("(1+2-3)*(3-7)", "1+2-3"),
        ("(3-1-2)*(3-7)", "1+2-3"),
        ("(1-2)*24", "(1-2)*24"),
        ("1/(1/2)", "2"),
    ],
)
def test_cores(text, shortest):
    assert core_of(text) == form_of(parse(shortest))


@pytest.mark.parametrize("pair", [("2+2", "2*2"), ("4-2", "4/2"), ("(5+1)*(5-1)", "(5*5-1)*1")])
def test_solutions_that_stay_apart(pair):
    assert core_of(pair[0]) != core_of(pair[1])


@pytest.mark.slow
def test_algebraic_forms_number_as_in_oeis_a140606():
    primes, forms = [1009, 100003, 10000019, 1000000007, 100000000003], {}
    for chosen in range(1, 32):
        parts = [part for part in range(1, chosen) if part & chosen == part]
        forms[chosen] = {
            join_forms(operator, left, right)
            for part in parts
            for left in forms[part]
            for right in forms[chosen - part]
            for operator in "+-*/"
        } or {card_form(primes[chosen.bit_length() - 1])}
    assert [len(forms[chosen]) for chosen in (1, 3, 7, 15, 31)] == [1, 6, 68, 1170, 27142]


@pytest.mark.parametrize(
    ("cards", "target"),
    [
        ("3 3 8 8", 24),
        ("1 6 6 8", 24),
        ("1 5 7 9", 24),
        ("5 9 11 13", 24),
        ("1 5 12 13", 60),
        ("1 1 1 7", 7),
        ("1 1 1 11 13", 24),
        ("1000000 1000000 1000000", 10**18),
        ("1 1 1 1 1 7", 24 + 18),
    ],
)
def test_hands_that_other_solvers_miss(cards, target):
    found = expressions(cards, target)
    assert found
    assert {brute_force.value(brute_force.read(text)) for text in found} == {target}


def test_near_misses_are_not_solutions():
    for cards, target in ("1 2 13 13", 2), ("1 999999 1000000 1000000", 999999):
        found = expressions(cards, target, dedupe="syntactic")
        assert {brute_force.value(brute_force.read(text)) for text in found} == {target}


@pytest.mark.parametrize("shown", ["3*8+9-9", "4*6+5-5", "(1+1)*12*1", "(11+13)*(2-1)"])
def test_the_idea_is_said_before_the_spare_cards(shown):
    assert shown in expressions(parse(shown).cards)


def test_whole_forbids_fractions_and_negative_steps():
    assert not solve("3 3 8 8", 24, "whole").solvable
    assert expressions("2 2 2 13", 24, "whole") == ["(13-2)*2+2", "(13-2/2)*2"]


def test_countdown_leaves_out_idle_cards_and_puts_fewer_cards_first():
    assert expressions("100 6 1", 600, "countdown") == ["6*100"]
    assert expressions("100 4 25", 100, "countdown") == ["100", "4*25"]
    assert solve("100 4 25", 100, "countdown").hint is None
    found = expressions("25 50 75 100 3 6", 952, "countdown")
    assert [brute_force.value(brute_force.read(text)) for text in found] == [952, 952]


def test_the_variants_differ():
    assert expressions("3 3 8 8") == expressions("3 3 8 8", 24, "chain") == ["8/(3-8/3)"]
    assert expressions("1 2 1 7", 24, "ordered") == ["(1+2)*(1+7)"]
    assert not solve("1 1 2 7", 24, "ordered").solvable
    assert not solve("1 2 1 7", 24, "left-to-right").solvable
    assert not solve("1 2 1 7", 24, "chain").solvable
    solutions = solve("8 4 2 18", 24, "ordered-left-to-right").solutions
    assert ("(8+4)/2+18", "8+4/2+18") in [(each.expression, each.sequence) for each in solutions]


def test_expressions_have_the_fewest_brackets():
    assert sorted(expressions("2 3 4", dedupe="syntactic")) == ["2*3*4", "2*4*3", "3*4*2"]
    assert expressions("6 6 6 6") == ["6+6+6+6", "6*6-6-6"]
    assert sorted(expressions("2 3 4", 24, "ordered", dedupe="syntactic")) == ["2*(3*4)", "2*3*4"]


def test_steps_and_hint():
    puzzle = solve("3 3 8 8")
    assert puzzle.solutions[0].steps == ["8 / 3 = 8/3", "3 - (8/3) = 1/3", "8 / (1/3) = 24"]
    assert puzzle.hint == "8 / 3 = 8/3"


def test_too_many_trees_are_refused_before_any_is_built(monkeypatch):
    monkeypatch.delattr(TreeSearch, "trees")
    with pytest.raises(InputError, match="250,000 trees"):
        solve("0 2 3 5 7 11", 0)


@given(
    st.lists(st.integers(0, 6), min_size=2, max_size=4),
    st.integers(-3, 12),
    st.sampled_from(VARIANT_NAMES),
)
def test_working_back_through_subhands_finds_what_their_values_give(hand, target, variant):
    def orders():
        search = TreeSearch(tuple(hand), VARIANTS[variant])
        return sorted(tree.order for tree in search.trees((target, 1)))

    by_values = orders()
    assert bool(by_values) == (target in TreeSearch(tuple(hand), VARIANTS[variant]).whole_values())
    with patch("s24db.solving.all_trees.LARGE", 2):
        assert orders() == by_values


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.lists(st.integers(0, 13) | st.integers(1, 4), min_size=2, max_size=4),
    st.sampled_from(VARIANT_NAMES),
    st.data(),
)
def test_the_solver_agrees_with_brute_force(hand, variant, data):
    reached = {int(v) for _, v in brute_force.every_tree(tuple(hand)) if v.denominator == 1}
    target = data.draw(st.sampled_from(sorted(reached, key=abs)) | st.integers(-1, 30))
    trees = brute_force.solutions(hand, target, variant)
    same = {
        "syntactic": lambda tree: brute_force.syntactic(tree, variant),
        "algebraic": brute_force.algebraic,
        "distinct": brute_force.core_finder(target),
    }

    def effort(tree):
        passes_target = target in map(brute_force.value, brute_force.steps_of(tree)[:-1])
        skill, negative = brute_force.skill(tree), brute_force.has_negative_step(tree)
        return len(brute_force.cards_of(tree)), skill, negative, not passes_target

    for level, class_of in same.items():
        easiest = {}
        for tree in sorted(trees, key=effort):
            easiest.setdefault(class_of(tree), effort(tree))
        puzzle = solve(hand, target, variant, dedupe=level)
        found = [brute_force.read(solution.expression) for solution in puzzle.solutions]
        assert set(found) <= set(trees)
        assert len(found) == len(easiest) == puzzle.solution_count
        assert {class_of(tree): effort(tree) for tree in found} == easiest
        assert list(map(effort, found)) == sorted(easiest.values())
        assert puzzle.skill == (
            brute_force.SKILLS[min(map(brute_force.skill, trees))] if found else None
        )
