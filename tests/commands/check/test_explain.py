import pytest


@pytest.mark.parametrize(
    ("answer", "start"),
    [
        ("7x7=49", "Good so far: from 1 2 49, 24 can still be made."),
        ("7*7", "Good so far"),
        ("7x7=49, 49-1=48", "Good so far: from 2 48,"),
        ("7+7=14", "The arithmetic is right, but from 1 2 14, 24 cannot be made."),
        ("7x7=49, 2-1=1", "The arithmetic is right, but from 1 49,"),
        ("7x7=48", "Wrong"),
        ("7x7=24", "Wrong"),
        ("7*7*7", "Wrong"),
        ("7x7=49, 49-1=47", "Wrong"),
        ("7x7=49, 49-3=46", "Wrong"),
        ("(7*7+1)/2", "Wrong"),
        ("(7*7-1)/2", "Correct"),
    ],
)
def test_right_steps_that_stop_early(cli, answer, start):
    plain = cli("check 1 2 7 7 --answer", answer)
    explained = cli("check 1 2 7 7 --explain --answer", answer)
    assert explained.out.startswith(start)
    assert plain.out in explained.out and plain.status == explained.status


def test_a_step_that_the_variant_forbids_is_not_praised(cli):
    assert cli("check 3388 -v whole --explain --answer 8/3").out.startswith("Wrong")
