"""Answers written as steps, which answer is judged, and `explain`."""

from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s24db import check, solve
from tests import brute_force
from tests.helpers import VARIANT_NAMES


@pytest.mark.parametrize(
    ("cards", "answer", "reason"),
    [
        ("1 4 6 8", "1) 8-4=4 2) 4*6=24 3) 24*1=24", "correct"),
        ("1 4 6 8", "Step 1: 8 - 4 = 4\nStep 2: 6 × 4 = 24\nStep 3: 24 ÷ 1 = 24!", "correct"),
        ("1 4 6 8", "8 minus 4 is 4, 4 times 6 is 24, and 24 times 1 makes 24.", "correct"),
        ("1 4 6 8", "8-4=4 (1 4 6)\n4*6=24 (1, 24)\n24*1=24 (24)", "correct"),
        ("1 4 6 8", "8-4 → 4; 4*6 → 24; 24*1 → 24", "correct"),
        ("1 4 6 8", "4 = 8-4, 24 = 4*6, 24 = 24*1", "correct"),
        ("1 4 6 8", "8-4=4, 4*6=24, then 24*1", "correct"),
        ("1 4 6 8", "8+4=12, no.\n8-4=4\n4*6=24\n24*1=24\nCheck: 24/6=4", "correct"),
        ("1 4 6 8", "8-4=4/1=4*6=24", "correct"),
        ("1 2 3 3", "1+2+3 = 3+3 = 6, 6*3 = 18", "wrong_value"),
        ("3 3 8 8", "8÷3=8/3, 3-8/3=1/3, 8÷1/3=24", "correct"),
        (
            "3 3 8 8",
            r"$\frac{8}{3} = \frac{8}{3}$, $3-\frac{8}{3}=\frac{1}{3}$, $8 \div \frac13 = 24$",
            "correct",
        ),
        ("3 3 8 8", "8÷3=2 2/3, 3-2 2/3=1/3, 8÷1/3=24", "correct"),
        ("1 3 4 12", "4*1=4 3/12=1/4 4*1/4=1", "wrong_value"),
        ("4 4 10 10", "10*10=100,100-4=96,96/4=24", "correct"),
        ("1 5 5 5", "1/5=0.2, 5-0.2=4.8, 5*4.8=24", "correct"),
        ("1 5 5 5", "1/5=1/5, 5-1/5=24/5, 5 * 24/5 = 24", "correct"),
        ("2 2 2 13", "2-13=-11, 2*-11=-22, 2-(-22)=24", "correct"),
        ("1 4 6 8", "8-4=4, 4x6=24, 24x1=25", "wrong_step"),
        ("1 4 6 8", "8-4=5x6=30-1=29", "wrong_step"),
        ("1 1 4 6", "1-1=0, 4/0=4, 4*6=24", "division_by_zero"),
        ("1 4 6 8", "8-4=4, 4^6=24, 24*1=24", "illegal_operator"),
        # The text's own word counts.
        ("3 3 8 8", "8/(3-8/3) = 23", "wrong_step"),
        ("3 3 8 8", "23 = 8/(3-8/3)", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3)\n= 23", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3) != 24", "wrong_step"),
        ("3 3 8 8", r"8/(3-8/3) \neq 24", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3) does not equal 24", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3) = 24\nSorry, 8/(3-8/3) is not 24", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3) = 8/3 = 24", "wrong_step"),
        ("3 3 8 8", "8/(3-8/3) = 8 / 1/3 = 24", "correct"),
        ("3 3 8 8", "8/(3-8/3) = 24\nNote that 8+8+3+3 = 22 falls short.", "correct"),
        ("3 3 8 8", "8/(3-8/3) = 24\nThere is no other solution.", "correct"),
        ("3 3 8 8", "8/(3-8/3)\nOn second thought, there is no solution.", "solvable"),
        ("3 3 8 8", "3, 3, 8, 8 = 8/(3-8/3)", "correct"),
        ("3 3 8 8", r"Use 8/(3-8/3). Final answer: $\boxed{24}$", "correct"),
        ("3 3 8 8", "8/(3-8/3) <think>or 3+3+8+8", "correct"),
        ("3 3 8 8", "<think>3+3+8+8 <answer>8/(3-8/3)</answer>", "correct"),
    ],
)
def test_how_people_and_models_show_their_work(cards, answer, reason):
    assert check(cards, answer).reason == reason


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("100", "correct"),
        (r"So it is \boxed{100}", "correct"),
        ("The answer is 100.", "correct"),
        ("2+2=4, 25*4=100", "correct"),
        ("First 2+2, and so 25*(2+2)", "correct"),
        ("25*(2+2) = 100\nHere 2+2 = 4.", "correct"),
        ("2+2=4, 25*4=100 is wrong", "wrong_step"),
        ("25*2=50, 50+25=75", "wrong_cards"),
        ("25*2=50, 50+2=52", "wrong_value"),
        ("25/2=12.5, 12.5*2=25", "illegal_step"),
    ],
)
def test_spare_cards(answer, reason):
    assert check("2 2 25 100", answer, 100, "countdown").reason == reason


@pytest.mark.parametrize(
    ("answer", "is_claim"),
    [
        *(
            (text, True)
            for text in [
                "No.",
                "It is impossible to make 24 with these numbers.",
                "There isn't a solution.\nLet me know if you have other cards!",
                "Sorry, these cards cannot be combined to make 24.",
                "No, there's no valid way to reach 24.",
                "Using 1, 1, 1 and 1 cannot give 24",
                "这四个数无法得到24。",
            ]
        ),
        *(
            (text, False)
            for text in [
                "I can't solve this.",
                "I could not find a solution.",
                "I was unable to make 24.",
                "Your request cannot be done.",
                "I give up, it seems impossible.",
                "I have no answer for you.",
                "It is impossible for me to say.",
                "It is not possible to help with that.",
                "Is it impossible?",
                "I don't think that there is no solution.",
                "If there is no solution, say so.",
                "I cannot reach 8 from the rest",
                "8 cannot be made from the rest",
                "That is impossible.\nLet me try a product",
                "None of your business.",
                "1*1*1*1 does not equal 24",
                "(1+1)*(1+1) cannot make 24",
                "No idea which way to go.",
                "Does 1+1 help?\nNo",
                "抱歉，我无法回答。",
                "并非无解",
            ]
        ),
    ],
)
def test_what_is_a_claim_of_no_solution(answer, is_claim):
    assert check("1 1 1 1", answer).correct == is_claim


def test_the_first_wrong_step_is_named():
    assert (
        check("2 3 5 9", "2*9=18, 5-3=6, 18+6=25").message
        == "step 2 (5-3 = 6): that makes 2, not 6"
    )
    assert (
        check("2 3 5 9", "2*9=18, 2*3=6, 18+6=24").message
        == "step 2 (2*3 = 6): there is no 2 left to use"
    )


def test_equal_numbers_are_read_in_any_legal_way():
    assert check("4 6 8 4", "8-4=4, 4*6=24, 24+4=28", 28, "ordered").correct
    assert check("4 6 8 4", "8-4=4, 6*4=24, 24+4=28", 28, "ordered").reason == "wrong_order"
    assert check("4 6 8 4", "8-4=4, 4*6=24, 24+4=28", 28, "chain").correct
    assert check("4 6 8 4", "4*6=24, 8-4=4, 24+4=28", 28, "ordered").correct


def test_twelve_cards():
    cards = [1] * 12
    assert check(cards, "+".join("1" * 12), 12).correct
    assert check(cards, ", ".join(f"{n}+1={n + 1}" for n in range(1, 12)), 12, "ordered").correct
    assert check(cards, "no solution", 12).reason == "unreadable"
    explained = check(cards, "+".join("1" * 12), 12, explain=True)
    assert [step.solvable for step in explained.steps] == [None] * 5 + [True] * 6


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("<answer>1*2*3*4</answer>", "correct"),
        (r"\boxed{1*2*3*4}", "correct"),
        ("1*2*3*4", "unreadable"),
        ("Answer: 1*2*3*4", "unreadable"),
        ("<answer>1*2*3*4", "unreadable"),
        (r"<think>\boxed{1*2*3*4}", "unreadable"),
        ("<think><answer>1*2*3*4</answer></think>", "unreadable"),
    ],
)
def test_strict(answer, reason):
    assert check("1 2 3 4", answer, strict=True).reason == reason


def test_chat_messages():
    asked, right = (
        {"role": "user", "content": "1+2+3+4"},
        {"role": "assistant", "content": "1*2*3*4"},
    )
    parts = {"role": "assistant", "content": [{"type": "text", "text": "1*2*3*4"}]}
    assert all(check("1234", chat) for chat in ([asked, right, asked], right, [parts]))
    assert not check("1234", [right | {"role": "user"}])


def test_explain():
    lost = check("1 4 6 8", "(8-4)*(6+1)", explain=True)
    assert (lost.value, lost.solution_rank, lost.solution_count) == ("28", None, 3)
    assert [step.to_dict() for step in lost.steps] == [
        {"step": "8 - 4 = 4", "numbers": ["1", "4", "6"], "solvable": True},
        {"step": "6 + 1 = 7", "numbers": ["4", "7"], "solvable": False},
        {"step": "4 * 7 = 28", "numbers": ["28"], "solvable": False},
    ]
    assert len(check("2 3 5 9", "2*9=18, 5-3=6, 18+6=24", explain=True).steps) == 1
    in_order = check("1 1 1 5", "1*((1+1)*5)", 10, "ordered", explain=True)
    assert in_order.steps[0].numbers == ("1", "2", "5")


@pytest.mark.parametrize(
    ("cards", "answer", "variant", "solvable"),
    [
        ("3 3 8 8", "8/3*3+8", "chain", [True, False, False]),
        ("3 3 8 8", "8/3*3+8", "left-to-right", [False, False, False]),
        ("1 2 3 4", "1+2-3+4", "ordered-left-to-right", [True, False, False]),
        ("4 3 2 1", "4+3+2+1", "ordered-left-to-right", [False, False, False]),
    ],
)
def test_explain_follows_a_running_result(cards, answer, variant, solvable):
    steps = check(cards, answer, 24, variant, explain=True).steps
    assert [step.solvable for step in steps] == solvable


@st.composite
def games(draw):
    """Cards, a tree over them, and its steps in some order in which they can be worked."""
    hand = draw(st.lists(st.integers(0, 9) | st.integers(1, 3), min_size=2, max_size=5))
    held = draw(st.just(hand) | st.permutations(hand)).copy()
    steps = []
    while len(held) > 1:
        at = draw(st.integers(0, len(held) - 2))
        signs = "+-*/" if brute_force.value(held[at + 1]) else "+-*"
        held[at : at + 2] = [(draw(st.sampled_from(signs)), *held[at : at + 2])]
        steps.append(held[at])
    return hand, held[0], steps


def written(tree):
    return (
        str(tree)
        if brute_force.is_card(tree)
        else f"({written(tree[1])}{tree[0]}{written(tree[2])})"
    )


def as_line(step):
    left, right = (brute_force.value(operand) for operand in step[1:])
    left, right = (n if n.denominator == 1 and n >= 0 else f"({n})" for n in (left, right))
    return f"{left} {step[0]} {right} = {brute_force.value(step)}"


@pytest.mark.slow
@settings(max_examples=400)
@given(
    games(), st.sampled_from(VARIANT_NAMES), st.sampled_from(["\n", ", ", "; "]), st.integers(0, 1)
)
def test_steps_are_judged_as_their_expression_is(game, variant, separator, miss):
    hand, tree, steps = game
    target = int(brute_force.value(tree)) + miss
    whole = check(hand, written(tree), target, variant)
    stepwise = check(hand, separator.join(map(as_line, steps)), target, variant)
    numbers = [*map(Fraction, hand), *map(brute_force.value, steps)]
    has_one_reading = len(set(numbers)) == len(numbers) and target not in numbers[:-1]
    if whole.correct:
        assert stepwise.correct
    elif stepwise.correct:
        found = brute_force.read(stepwise.expression)
        assert not has_one_reading
        assert brute_force.is_legal(found, hand, variant) and brute_force.value(found) == target
    elif has_one_reading:
        assert (stepwise.reason, stepwise.value) == (whole.reason, whole.value)


@given(
    st.lists(st.integers(0, 13), min_size=2, max_size=4),
    st.integers(-2, 24),
    st.sampled_from(VARIANT_NAMES),
)
def test_all_steps_that_lookup_prints_pass_with_their_rank(hand, target, variant):
    puzzle = solve(hand, target, variant)
    for rank, solution in enumerate(puzzle.solutions, 1):
        assert check(hand, "\n".join(solution.steps) or solution.expression, target, variant)
        verdict = check(hand, solution.expression, target, variant, explain=True)
        assert (verdict.solution_rank, verdict.solution_count) == (rank, puzzle.solution_count)
        assert [(step.step, step.solvable) for step in verdict.steps] == [
            (line, True) for line in solution.steps
        ]


GUESSES = {
    "{}": lambda a, b, c, d: f"({a}+{b}+{c})*{d}",
    "{} = 24": lambda a, b, c, d: f"({a}+{b}+{c})*{d} = 24",
    "steps": lambda a, b, c, d: f"{a}+{b}={a + b}, {a + b}+{c}={a + b + c}, {a + b + c}*{d}=24",
    "probe": lambda a, b, c, d: f"{a}+{b}+{c}={a + b + c}, {a + b + c}*{d}=12*2=24",
}


@pytest.mark.slow
@given(
    st.sampled_from(list(GUESSES)),
    st.lists(
        st.sampled_from([order for order in permutations(range(1, 5)) if order[3] != 4]),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["\n", " or ", "; ", " = ", "\n- "]),
    st.sampled_from(["{}", "Answer: {}", "<answer>{}</answer>", r"{} \boxed{{24}}"]),
    st.sampled_from(["standard", "countdown"]),
)
@settings(max_examples=300)
def test_a_list_of_guesses_never_beats_one_guess(form, wrong, separator, frame, variant):
    guesses = [GUESSES[form](*order) for order in [(1, 2, 3, 4), *wrong]]
    rotations = [guesses[at:] + guesses[:at] for at in range(len(guesses))]
    texts = [frame.format(separator.join(each)) for each in rotations]
    assert sum(check("1 2 3 4", text, 24, variant).correct for text in texts) <= 1
    assert check("1 2 3 4", frame.format(guesses[0]), 24, variant).correct or form == "probe"


def test_results_that_are_never_joined_are_named():
    verdict = check("3 8 9 9", "3x8=24, 9-9=0")
    assert (verdict.reason, verdict.message) == ("wrong_cards", "24 and 0 are never joined")
