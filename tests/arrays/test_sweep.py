from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.arrays.kernel.text import expressions
from s24db.arrays.sweep import one_each, search, steps
from s24db.arrays.sweep.one_each import solve_hands
from s24db.game.decks import read_deck
from s24db.game.targets import read_targets
from s24db.game.variants import VARIANTS, variant_named
from s24db.solving.all_trees import TreeSearch
from tests import brute_force
from tests.helpers import VARIANT_NAMES, swept


@pytest.mark.parametrize("name", [*VARIANTS, "whole+no-multiplication", "ordered+no-addition"])
@pytest.mark.parametrize("targets", ["0-40", "8,70000,999000-1001000"])
def test_a_hand_gets_the_same_among_others_as_alone(monkeypatch, name, targets):
    variant, targets, deck = variant_named(name), read_targets(targets), read_deck("0,1,7,1000x2")
    hands = list(deck.hands(4, variant.ordered))[::3]
    alone = [swept(hand, variant, targets) for hand in hands]
    monkeypatch.setattr(steps, "AT_ONCE", 50)
    monkeypatch.setattr(search, "MOST_MARKS", 5 * search.MOST_MARKED)
    found, together = solve_hands(hands, variant, targets, deck.cards), [{} for _ in hands]
    for at, target, text in zip(found.hand, found.target, expressions(found.line), strict=True):
        together[at][target] = text
    assert together == alone and any(alone)


def test_tables_are_dropped_when_they_outgrow_their_room(monkeypatch):
    variant, targets, cards = VARIANTS["whole"], read_targets("1-25"), tuple(range(1, 30))
    monkeypatch.setattr(one_each, "MOST_BYTES_KEPT", 100_000)
    for low in range(1, 25):
        solve_hands([tuple(range(low, low + 5))], variant, targets, cards)
        assert sum(each.bytes_held for each in one_each._sweeps.values()) < 150_000


def test_the_highest_values_are_exact():
    hand = (997, 998, 999, 1000, 1000, 1000)
    found = swept(hand, VARIANTS["whole"], read_targets("all"))
    assert max(found) == prod(hand)
    for target in sorted(found)[::200]:
        assert brute_force.value(brute_force.read(found[target])) == target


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


@settings(max_examples=150)
@given(hands(1000), variants, st.integers(-2, 30))
def test_the_sweep(hand, name, target):
    variant = VARIANTS[name]
    hand = variant.key(tuple(hand))
    every = swept(hand, variant, read_targets("all"))
    assert sorted(every) == TreeSearch(hand, variant).whole_values()
    assert_as_promised(every.get(target), hand, target, name)
    some = read_targets([target, 999_000, 1_000_000])
    assert swept(hand, variant, some) == {n: every[n] for n in some if n in every}


def test_zero_divided_by_a_card_where_nothing_else_gives_zero():
    variant = variant_named("whole+no-multiplication")
    assert swept((0, 5), variant, read_targets(0)) == {0: "0/5"}
