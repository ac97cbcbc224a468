from collections import Counter
from itertools import combinations, islice, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from s24db import InputError, check, solve
from s24db.game import shuffling
from s24db.game.decks import DECKS, STANDARD_DECK, Deck, read_deck
from s24db.game.questions import Game
from s24db.game.targets import read_targets
from s24db.game.variants import STANDARD, VARIANTS

decks = st.dictionaries(st.integers(0, 9), st.integers(1, 3), min_size=1, max_size=4).map(Deck)


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("standard", "1-13x4"),
        ("faces-ten", "1-9x4,10x16"),
        ("krypto", "1-6x3,7-10x4,11-17x2,18-25x1"),
        ("countdown", "1-10x2,25x1,50x1,75x1,100x1"),
    ],
)
def test_named_decks(name, cards):
    assert DECKS[name].copies == read_deck(cards).copies


def test_decks_as_people_type_them():
    assert read_deck(" 1 - 13 X 4") is read_deck("Standard") is STANDARD_DECK
    assert read_deck("10×16，1–9").spec == "1-9,10x16"
    for spec in "1 5", "1,000", "", "1-9,", 7:
        with pytest.raises(InputError):
            read_deck(spec)


@given(decks, st.integers(2, 4), st.booleans())
def test_hands_and_deals_against_dealing_the_cards(deck, size, ordered):
    cards = sorted(Counter(deck.copies).elements())
    dealt = Counter((permutations if ordered else combinations)(cards, size))
    assert {hand: deck.deals(hand, ordered) for hand in deck.hands(size, ordered)} == dealt
    assert deck.hand_count(size, ordered) == len(dealt)
    assert read_deck(deck.spec).copies == deck.copies


@pytest.mark.parametrize("at_once", [0, 10**6])
@given(decks, st.integers(2, 4), st.booleans())
def test_a_shuffle_has_every_puzzle_once(at_once, deck, size, ordered):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shuffling, "MOST_SHUFFLED_AT_ONCE", at_once)
        drawn = list(
            shuffling.shuffled_puzzles(
                Game(
                    deck,
                    VARIANTS["ordered" if ordered else "standard"],
                    size,
                    read_targets("1,5-6"),
                ),
                Random(0),
            )
        )
    assert sorted(each[:2] for each in drawn) == [
        (hand, n) for hand in deck.hands(size, ordered) for n in (1, 5, 6)
    ]


def test_a_huge_deck_is_shuffled_evenly():
    hands = list(
        islice(
            shuffling.shuffled_hands(
                Game(read_deck("1-1000"), STANDARD, 5, read_targets(1)), Random(0)
            ),
            2000,
        )
    )
    assert 490 < sum(map(sum, hands)) / 10_000 < 510


def test_a_deck_sets_what_faces_count():
    assert solve("J Q K 6", deck="faces-ten").cards == (6, 10, 10, 10)
    assert check("J Q K 6", "J+Q+K-6", deck="faces-ten").correct
    assert check("J Q K 6", "J+Q+K-6").reason == "wrong_value"
    assert solve("25 4 7", 100, deck="countdown").variant == "countdown"
