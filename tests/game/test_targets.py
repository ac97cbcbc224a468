import pytest
from hypothesis import given
from hypothesis import strategies as st

from s24db import InputError
from s24db.game.targets import read_targets


@pytest.mark.parametrize(
    ("spec", "spans"),
    [
        ("24", [(24, 24)]),
        ("24.0", [(24, 24)]),
        ("36, 10,24", [(10, 10), (24, 24), (36, 36)]),
        ("1-100,50-101", [(1, 101)]),
        ("-20..20", [(-20, 20)]),
        ("-5--3", [(-5, -3)]),
        ("ALL", [(-(10**18), 10**18)]),
        (range(10**12), [(0, 10**12 - 1)]),
        ([2, 1], [(1, 2)]),
        (0, [(0, 0)]),
    ],
)
def test_specs(spec, spans):
    assert list(read_targets(spec).spans) == spans


@pytest.mark.parametrize(
    "spec", ["9-1", "", "x", "1,,2", "2.5", "1,000", 10**18 + 1, [], 2.5, True]
)
def test_bad_specs(spec):
    with pytest.raises(InputError):
        read_targets(spec)


numbers = st.sets(st.integers(-8, 8), min_size=1)


@given(numbers, numbers)
def test_targets_behave_as_sets_and_read_back(a, b):
    first, second = read_targets(a), read_targets(b)
    assert list(first | second) == sorted(a | b)
    assert list(first - second) == sorted(a - b)
    assert list(first & second) == sorted(a & b)
    assert list(read_targets(str(first))) == sorted(a)


def test_equal_targets_compare_equal():
    assert {read_targets("24,25")} == {read_targets(range(24, 26))} != {read_targets(24)}
