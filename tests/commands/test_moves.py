from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s24db import InputError, moves
from s24db.game.variants import ANY_BRACKETS, VARIANTS
from tests import brute_force

SERVED = [name for name, variant in VARIANTS.items() if variant.shape is ANY_BRACKETS]


def test_a_position_with_a_fraction():
    found = moves([Fraction(8, 3), 3, "8"]).to_dict()
    assert found == moves("8, 3, 16/6").to_dict()
    assert (found["numbers"], found["solvable"]) == (["8/3", "3", "8"], True)
    assert found["moves"][0] == {
        "step": "3 - (8/3) = 1/3",
        "numbers": ["1/3", "8"],
        "solvable": True,
    }


def test_counts_and_single_numbers():
    assert len(moves("2 5 11 23").moves) == 36
    assert moves("2.5 −4 K").numbers == ("-4", "5/2", "13")
    assert (moves("24").solvable, moves("3388").solvable, moves("24").moves) == (True, False, ())
    assert moves("1 6 8 4 2 3", 8 * 6, "countdown").moves[0].step == "6 * 8 = 48"


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ("1/0 2", "'1/0' is not a number"),
        ("1e9 2", "'1e9' is not a number"),
        ("2,5 4", "ambiguous"),
        ("1,000", "'000' is not a number"),
        ([float("nan")], "nan is not a number"),
        ([True], "True is not a number"),
        ("9" * 41, "at most 40 digits"),
        ("1 2 3 4 5 6 7 8", "1 to 6 numbers"),
        ("", "1 to 6 numbers"),
        (24, "not a position"),
    ],
)
def test_what_is_no_position(numbers, cause):
    with pytest.raises(InputError, match=cause):
        moves(numbers)


def test_a_variant_without_positions_is_refused():
    with pytest.raises(InputError, match="use one of standard, ordered, whole, countdown"):
        moves("1 2", variant="chain")


def every_move(position, variant):
    ordered = VARIANTS[variant].ordered
    for i, j in permutations(range(len(position)), 2):
        for sign, apply in brute_force.APPLY.items():
            if (sign != "/" or position[j]) and (j == i + 1 or not ordered):
                result = apply(position[i], position[j])
                rest = [result if at == i else n for at, n in enumerate(position) if at != j]
                if brute_force.is_legal_result(result, variant):
                    yield sign, tuple(rest if ordered else sorted(rest))


numbers = st.integers(0, 6).map(Fraction) | st.fractions(-4, 4, max_denominator=3)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(numbers, min_size=1, max_size=4), st.integers(-2, 8), st.sampled_from(SERVED))
def test_moves_agree_with_brute_force(position, target, variant):
    def solvable(numbers):
        return bool(brute_force.solutions(numbers, target, variant))

    found = moves(position, target, variant)
    listed = [(move.step.split()[1], tuple(map(Fraction, move.numbers))) for move in found.moves]
    assert sorted(listed) == sorted(set(every_move(position, variant)))
    assert found.solvable == solvable(position)
    verdicts = [move.solvable for move in found.moves]
    assert verdicts == [solvable(rest) for _, rest in listed] == sorted(verdicts, reverse=True)
