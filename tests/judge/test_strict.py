"""A final answer is read whole."""

import re
import unicodedata
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.cards import FACES
from s24db.game.decks import STANDARD_DECK
from s24db.game.operators import EXTRAS, OPERATORS
from s24db.game.variants import WITH_ANY_BRACKETS
from s24db.judge.words import COPULAS, LABELS, LINKS
from tests.helpers import VARIANT_NAMES
from tests.judge import properties


@st.composite
def spoilt(draw, variant):
    """Right answers to some puzzles, joined, cut and corrupted; and those hands and targets."""
    hands, targets, texts = [], set(), []
    for _ in range(draw(st.integers(1, 3))):
        if not hands or draw(st.booleans()):
            hands.append(draw(st.lists(st.integers(1, 9), min_size=3, max_size=4)))
        puzzle = draw(
            st.sampled_from(s24db.solve(hands[-1], targets="0-40", variant=variant, one=True))
        )
        solution = puzzle.solutions[0]
        targets.add(puzzle.target)
        forms = [solution.expression], [f"{solution.expression} = {puzzle.target}"], solution.steps
        texts += draw(st.sampled_from([*forms, solution.steps[::-1]]))
    text = draw(st.sampled_from(["; ", "; ", "\n", " or ", ", "])).join(texts)
    for _ in range(draw(st.integers(0, 2))):
        ends = [match.end() for match in re.finditer("= [0-9]+", text)] or [0]
        start = draw(st.integers(0, len(text)) | st.sampled_from(ends))
        new = draw(st.sampled_from([*"0123456789+-*/()= ", "", "1)", "; 2 = 3;"]))
        text = text[:start] + new + text[start + draw(st.sampled_from([0, 0, 1, 1, 5])) :]
    return text, hands, targets


FRAMES = st.sampled_from(["<answer>{}</answer>", r"\boxed{{{}}}", r"{}, so \boxed{{24}}"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANT_NAMES)
@given(data=st.data(), frame=FRAMES)
def test_a_text_is_correct_for_at_most_one_hand(variant, data, frame):
    body, hands, targets = data.draw(spoilt(variant))
    properties.at_most_one_hand(frame.format(body), hands, targets, variant)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANT_NAMES)
@given(data=st.data(), frame=FRAMES)
def test_a_text_is_correct_for_at_most_one_target(variant, data, frame):
    body, hands, targets = data.draw(spoilt(variant))
    properties.at_most_one_target(frame.format(body), hands, targets, variant)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANT_NAMES)
@given(data=st.data())
def test_a_text_with_a_false_equation_is_never_correct(variant, data):
    properties.never_with_a_false_equation(*data.draw(spoilt(variant)), variant)


@pytest.mark.parametrize("variant", VARIANT_NAMES)
@settings(max_examples=40)
@given(hand=st.lists(st.integers(0, 13), min_size=3, max_size=5), data=st.data())
def test_no_honest_answer_is_lost(variant, hand, data):
    puzzle = data.draw(
        st.sampled_from(s24db.solve(hand, targets="-9..40", variant=variant, one=True) or [None])
    )
    assume(puzzle and len(puzzle.solutions[0].steps) > 1)
    expression, steps = puzzle.solutions[0].expression, puzzle.solutions[0].steps
    for lines in (
        [expression],
        steps,
        [*steps, f"So {expression} = {puzzle.target}."],
        [f"- {each}" for each in [expression, *steps]],
    ):
        for strict in True, False:
            text = "<answer>{}</answer>".format("\n".join(lines))
            assert s24db.check(hand, text, puzzle.target, variant, strict=strict), text


@pytest.mark.parametrize("frame", ["<answer>{}</answer>", r"\boxed{{{}}}", "{}\n\\boxed{{24}}"])
def test_one_completion_for_every_hand_earns_nothing(frame):
    hands = list(STANDARD_DECK.up_to(6).hands(4, ordered=False))
    solutions = [
        each.expression for hand in hands for each in s24db.solve(hand, one=True).solutions
    ]
    text = frame.format("\n".join(["none", *solutions]))
    assert sum(s24db.reward([text] * len(hands), cards=hands)) == 0


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("(1+2+3)*4 = 6*4 = 24", "correct"),
        ("24 = 6*4 = (1+2+3)*4", "correct"),
        ("1, 2, 3, 4: (1+2+3)*4 equals 24!", "correct"),
        ("(1+2+3)*4, so 4*(3+2+1) = 24", "correct"),
        (
            "Step 1: 1+2=3 (left: 3 3 4)\nStep 2: 3+3=6\nStep 3: 6*4=24\nAnswer: (3+2+1)*4",
            "correct",
        ),
        ("6*4=24; 3+3=6 and 1+2=3", "correct"),
        ("1+2=3, then +3 = 6, times 4 = 24", "correct"),
        ("- 1+2+3=6\n- 6*4=24", "correct"),
        ("Answer: **1*2*3*4**", "correct"),
        ("=1*2*3*4", "correct"),
        ("1, 2, 3 and 4: 1*2*3*4 ✅ 👍🏽", "correct"),
        ("1. 1+2=3\n2. 3+3=6 (left: 4)\n3. 6*4=24 (left: 24)", "correct"),
        ("Step 1: 1+2=3. Step 2: 3+3=6. Step 3: 6*4=24.", "correct"),
        ("第1步：1+2=3\n② 3+3=6\n3、6*4=24", "correct"),
        ("**Step 1**: 1+2+3=6 | **Step 2**: 6*4=24", "correct"),
        ("> **Step 1:** 1*2*3*4", "correct"),
        (r"1*2*3*4 = \boxed{24}", "correct"),
        (r"\boxed{1*2*3*4} \boxed{24}", "correct"),
        (r"4 \times \boxed{1+2+3}", "correct"),
        (r"(1+2+3)\!\times\!4", "correct"),
        (r"\begin{aligned} & 1+2+3=6 \\ & 6*4=24 \end{aligned}", "correct"),
        ("1&#42;2&ast;3&middot;4", "correct"),
        (r"1*2*3*4\!", "illegal_operator"),
        ("1*2*3*4 = 24%", "unreadable"),
        ("1*2*3*4 % 2", "unreadable"),
        ("1*2*3*4 = 24 ∞", "unreadable"),
        ("1*2*3*4 = 24*1", "unreadable"),
        ("1*2*3*4 with 1 with 2 with 3 with 4", "unreadable"),
        ("1+2=3 add 2, 3+3=6, 6*4=24 add 4", "unreadable"),
        ("6*4=24 because 3+3=6 and 1+2=3 add 3", "unreadable"),
        ("1*2*3*4 or (1+2+3)*4", "unreadable"),
        ("1*2*3*4 = 6+6+6+6", "unreadable"),
        ("1+2=3, 3+3=6, 6*4=24, or 1*2*3*4", "unreadable"),
        ("none or 1*2*3*4", "unreadable"),
        ("1*2*3*4 and 100", "unreadable"),
        ("1*2*3*4, minus one", "unreadable"),
        ("1*2*3*4 = twenty-five", "unreadable"),
        ("1*2*3*4 = 24)", "unreadable"),
        ("1*2*3*4 ٥", "unreadable"),
        ("1+1=9 Answer: 1*2*3*4", "unreadable"),
        ("1*2*3*4; 2 = 3", "wrong_step"),
        ("1*2*3*4; 1*2=9", "wrong_step"),
        ("1*2*3*4 = 24+1", "wrong_step"),
        ("1*2*3*4\n-\n4", "wrong_cards"),
        ("1*2*3*4\n- 4", "wrong_cards"),
        ("1*2*3*4 = 24, then -4", "wrong_cards"),
        ("- 1*2*3*4", "illegal_operator"),
        (r"Answer: \text{There is no solution.}", "solvable"),
        ("**24 cannot be made**", "solvable"),
        ("No solution for 1, 2, 3 and 4 makes 24.", "unreadable"),
        ("1*2*3*4 的两倍", "unreadable"),
        ("<del>1*2*3*4</del>", "unreadable"),
        ("Halve 1: 1*2*3*4", "unreadable"),
        (r"1*2*3*4, \neg", "unreadable"),
        ("1*2*3*4, factorial", "unreadable"),
    ],
)
def test_what_may_stand_beside_an_attempt(body, reason):
    assert s24db.check("1 2 3 4", f"<answer>{body}</answer>", strict=True).reason == reason


UNUSUAL = [
    chr(code)
    for code in range(0x20000)
    if unicodedata.category(chr(code)) in ("Sm", "No", "Nl") or chr(code) in "%\\′°"
]
words = st.sampled_from(["add", "over", "and", "step", "left", "to", "mod", "with", "加上"])
rules = st.tuples(
    st.sampled_from(VARIANT_NAMES),
    st.sampled_from([(), (), ("no-addition",), ("no-division", "no-subtraction")]),
    st.sets(st.sampled_from([*EXTRAS, "all"]), max_size=2),
).map(
    lambda each: "+".join(
        [each[0], *each[1], *(sorted(each[2]) if each[0] in WITH_ANY_BRACKETS else ())]
    )
)


@st.composite
def solved(draw, variants=rules):
    hand = draw(st.lists(st.integers(0, 13) | st.integers(-9, 9), min_size=2, max_size=4))
    target, variant = draw(st.integers(-5, 60)), draw(variants)
    puzzle = s24db.solve(hand, target, variant, nearest=variant.count("+") < 3)
    puzzle = puzzle.nearest or puzzle
    assume(puzzle.solvable)
    return puzzle, draw(st.sampled_from(puzzle.solutions))


def is_correct(puzzle, text, strict=True):
    tagged = f"<answer>{text}</answer>" if strict else text
    return s24db.check(puzzle.cards, tagged, puzzle.target, puzzle.variant, strict=strict).correct


@pytest.mark.slow
@settings(max_examples=400)
@given(solved())
def test_the_products_own_working_is_correct(found):
    puzzle, solution = found
    texts = [
        solution.expression,
        solution.sequence,
        *(gap.join(solution.steps) for gap in (", ", "\n")),
    ]
    for text, strict in product(filter(None, texts), [True, False]):
        assert is_correct(puzzle, text, strict), (text, strict)


@pytest.mark.slow
@settings(max_examples=600)
@given(
    found=solved(st.sampled_from(["standard", "ordered", "whole+no-division", "standard+power"])),
    between=st.sampled_from(UNUSUAL)
    | st.sampled_from("+-*/×^&|")
    | words
    | st.from_regex("[a-z]{2,6}", fullmatch=True),
    gap=st.sampled_from(["", " "]),
    data=st.data(),
)
def test_nothing_that_is_put_after_an_answer_is_skipped(found, between, gap, data):
    puzzle, solution = found
    forms = [
        solution.expression,
        f"{solution.expression} = {puzzle.target}",
        "\n".join(solution.steps),
    ]
    text, card = data.draw(st.sampled_from(forms)), data.draw(st.sampled_from(puzzle.cards))
    assume(card != puzzle.target)  # An `=` or an arrow before the target would be true.
    assume(between != "^" or puzzle.target >= 0)  # So is `1-2 = -1^1`.
    assert is_correct(puzzle, text)
    assert not is_correct(puzzle, gap.join([text, between, str(card)]))


# The operators' names, as `spellings` has them with their spaces taken out.
NAMES = {"x", "equals", *(word for each in OPERATORS.values() for word in each.spellings.split())}
TEMPTING = st.sampled_from(["a", "k", "is", "not", "no", "add", "by", "log", "mod", "half", "不"])


@settings(max_examples=300)
@given(
    hand=st.sampled_from(["1 2 3 4", "3 3 8 8", "1 5 5 5"]),
    word=TEMPTING | st.text(st.characters(categories=["Ll", "Lu", "Lo"]), min_size=1, max_size=6),
    gap=st.sampled_from([" ", ", ", "\n", ": "]),
    data=st.data(),
)
def test_any_word_that_is_not_listed_spoils_an_answer(hand, word, gap, data):
    assume(unicodedata.normalize("NFKC", word).lower() not in {*LINKS, *LABELS, *COPULAS, *NAMES})
    assume(gap != ": " or word.lower() not in FACES)  # After a colon, that names a card.
    puzzle = s24db.solve(hand)
    solution = puzzle.solutions[0]
    parts = data.draw(st.sampled_from([[solution.expression], solution.steps]))
    assert is_correct(puzzle, "\n".join(parts))
    at = data.draw(st.integers(0, len(parts) - 1))
    parts[at] = gap.join(data.draw(st.permutations([parts[at], word])))
    assert not is_correct(puzzle, "\n".join(parts))


def test_a_list_of_solutions_is_no_answer_in_prose():
    puzzles = [each for each in map(s24db.solve, STANDARD_DECK.up_to(6).hands(4, False)) if each]
    lines = [f"{each.solutions[0]} = 24" for each in puzzles]
    assert {s24db.check(each, "\n".join(lines)).reason for each in puzzles[::9]} == {"unreadable"}
    assert s24db.check(puzzles[5], "\n".join(lines[:6]))


def test_no_unusual_sign_is_a_pause():
    puzzle = s24db.solve("1 2 3 4")
    assert [sign for sign in UNUSUAL if is_correct(puzzle, f"1*2*3*4{sign}2")] == []


def test_sixteen_cards():
    cards = [*range(1, 17)]
    steps = [f"{n * (n - 1) // 2}+{n}={n * (n + 1) // 2}" for n in cards[1:]]
    for body, strict in product(["+".join(map(str, cards)), ", ".join(steps)], [True, False]):
        assert s24db.check(cards, f"<answer>{body}</answer>", 136, strict=strict)
    with pytest.raises(s24db.InputError, match="2 to 16"):
        s24db.check([*cards, 1], "1")


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "text", [r"\boxed{1*2*3*4}+5", r"So 2 \times \boxed{1*2*3*4}", r"\boxed{1*2*3*4}^2"]
)
def test_a_box_that_is_an_operand_is_not_the_answer(text, strict):
    assert not s24db.check("1 2 3 4", text, strict=strict)
