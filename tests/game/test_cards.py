import itertools

import numpy as np
import pytest

import s24db
from s24db import InputError
from s24db.game.cards import read_hand
from tests.typed_hands import TYPED_HANDS


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        *(
            (text, (3, 3, 8, 8))
            for text in [
                "3 3 8 8",
                "3,3,8,8",
                "[3, 3, 8, 8]",
                "3，3，8，8",
                "３　３　８　８",
                "3388",
                " (3;3;8;8) ",
                '"3 3 8 8"',
                "3\t3\t8\t8",
                "3\xa03\xa08\xa08",
                "3,3,8,8,",
                "['3', '3', '8', '8']",
            ]
        ),
        ("{4,4,10,10}", (4, 4, 10, 10)),
        ("4、4、6、8", (4, 4, 6, 8)),
        ("A 5 5 5", (1, 5, 5, 5)),
        ("a j q k", (1, 11, 12, 13)),
        ("T t", (10, 10)),
        ("A♠ 10h ♦️Q Kc", (1, 10, 12, 13)),
        ("2105", (2, 1, 0, 5)),
        ("1023", (1, 0, 2, 3)),
        ("1010", (1, 0, 1, 0)),
        ("3, 3 8, 8", (3, 3, 8, 8)),
        ("111Q", (1, 1, 1, 12)),
        ("33810", (3, 3, 8, 10)),
        ("A♠5♥5♦10♣", (1, 5, 5, 10)),
        ("0 1000000", (0, 1_000_000)),
        (["A", 5, "10h"], (1, 5, 10)),
        (np.array([3, 8]), (3, 8)),
    ],
)
def test_hands_as_people_type_them(typed, hand):
    assert read_hand(typed) == hand


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("12345", "'12345' does not read as four cards"),
        ("11010", "'11010' does not read as four cards"),
        ("3 3 8,24", "ambiguous"),
        ("1 2 3 joker", "'joker' is not a card"),
        ("1 2 3 🃏", "'🃏' is not a card"),
        ("1.000 3", "'1.000' is not a card"),
        ("--3 4", "'--3' is not a card"),
        ("2² 4", "'2²' is not a card"),
        ("1,000", "'000' is not a card"),
        ("3 3 8 8,24", "ambiguous"),
        ("3 3 8 8\t24", "ambiguous"),
        ("5", "2 to 6 cards, not 1"),
        ("", "2 to 6 cards, not 0"),
        ("1 2 3 4 5 6 7", "2 to 6 cards, not 7"),
        ("1 1000001", "-1,000,000 to 1,000,000"),
        ("9" * 5000, "at most 200 characters"),
        ([True, 2], "True is not a card"),
        ([1 / 3, 2], "above and below the stroke"),
        ([10**5000, 2], "-1,000,000 to 1,000,000"),
        (itertools.count(), "2 to 6 cards"),
        (None, "None is not a hand"),
    ],
    ids=itertools.count(),
)
def test_anything_else_is_refused_by_name(typed, cause):
    with pytest.raises(InputError) as error:
        read_hand(typed)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("deck", "text"), [(deck, text) for deck, texts in TYPED_HANDS.items() for text in texts]
)
def test_the_table_of_typed_hands(cli, deck, text):
    outcome = cli(f"lookup -v ordered --format json --deck={deck} --", text)
    cards = None if outcome.status == 2 else tuple(outcome.json["cards"])
    assert cards == TYPED_HANDS[deck][text]


def test_the_heart_of_a_phone_is_the_suit():
    assert s24db.solve("6❤️ ❤6 6♥ 6").cards == (6, 6, 6, 6)
    assert s24db.solve("6❤️ 6♠ K❤️ 1", deck="red-negative").cards == (-13, -6, 1, 6)
    assert s24db.check("6❤️ 4♠", "6❤️*4♠", -24, deck="red-negative")
