from itertools import chain

import pytest

from s24db.support.lots import as_they_come, by_group, in_lots, one_ahead


def failing_after(count):
    yield from range(count)
    raise OSError


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda items: chain.from_iterable(in_lots(items, first=1)),
        lambda items: chain.from_iterable(as_they_come(items)),
        one_ahead,
    ],
)
def test_all_that_came_before_an_error_is_passed_on(passed_on):
    seen = []
    with pytest.raises(OSError):
        seen.extend(passed_on(failing_after(1000)))
    assert seen == list(range(1000))


def test_groups_are_answered_together_and_given_in_order():
    results = by_group("abcd", [1, 2, 1, 2], lambda _, group: ["".join(group)] * len(group))
    assert list(results) == ["ac", "bd", "ac", "bd"]
