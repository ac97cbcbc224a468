import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s24db import InputError, check, solve
from s24db.game.notation import parse
from s24db.game.trees import join, leaf, write
from s24db.judge.words import BARE_CLAIMS, NOUNS
from tests import brute_force
from tests.helpers import ROOT, VARIANT_NAMES

# Model-labelled answers, in the forms that other checkers get wrong.
CASES = Path(__file__).with_name("answer_cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", list(map(json.loads, CASES)), ids=lambda case: ascii(case["answer"])
)
def test_labelled_cases(case):
    options = {name: case[name] for name in ("target", "variant", "strict") if name in case}
    reason = check(case["cards"], case["answer"], **options).reason
    assert (
        reason != "correct"
        if case["reason"] == "any but correct"
        else reason in case["reason"].split(" or ")
    )


BY_REASON = {
    "correct": [
        "(1＋2＋3)＊４",
        r"1*2*3*4 = \boxed{24}",
        "【1+2+3】X4",
        "{A+2+3}(4)",
        "(1+2+3)4",
        "Ax2x3x4",
        r"1~\times~2\,\times\,3\times4",
        "24 = 4(1+2+3)",
        r"$\left(1+2+3\right) \times 4 = 24$",
        r"\[ \{1+2+3\} \cdot 4 \]",
        r"\dfrac{2 \times 3 \times 4}{1}",
        r"\frac41 \times 2\cdot3",
        r"\boxed{\text{Answer: } 1 \times 2 \times 3 \times 4}",
        r"\boxed{(1+2+3)*4 = 24 \text{ (done)}}",
        r"1 \* 2 \* 3 \* 4",
        "4 : (1 : 2) x 3",
        "1 times 2 times 3 multiplied by 4",
        "**(1+2+3)*4**",
        "**(1+2+3)*4** = **24**",
        "*(1+2+3)*4*",
        "`1*2*3*4`",
        "Answer: *(1+2+3)*4*",
        "**Answer:**(1+2+3)*4",
        "**Answer: (1+2+3)*4 = 24**",
        "**Final Answer**:\n\n$$\n1*2*3*4\n$$\nI hope 2+2 helps.",
        "Answer: the expression is\n- (1+2+3)*4",
        "So:\n```python\n1*2*3*4\n```\n",
        "So:\r\n\\begin{align*}\r\n1*2*3*4 &= 24\r\n\\end{align*}",
        "Using 1, 2, 3 and 4, a well-known way is (1+2+3)*4 (which is 24).",
        "It isn't impossible: 1*2*3*4 — done!",
        "The answer is 1*2*3*4.",
        "答案：（1+2+3）×4＝24。",
        "1+2+3+4\n1*2*3*4",
        "<answer>1+2+3+4</answer> no, <ANSWER>\n1*2*3*4\n</ANSWER> \\boxed{1+2}",
        "\\boxed{1+2} \\boxed{1*2*3*4}\nAnswer: 1+2",
        "Answer: 1+2\nFinal answer: 1*2*3*4",
        "(" * 50 + "1*2*3*4" + ")" * 50,
        "thinking " * 100_000 + "\n1*2*3*4",
    ],
    "wrong_value": [
        "1*2*3*4\n1+2+3+4",
        "1+2+3+4 or 1*2*3*4",
        "1+2+3+4 = 1*2*3*4 = 24",
        "<answer>1*2*3*4</answer><answer>1+2+3+4</answer>",
        "Answer: 1+2+3+4\n1*2*3*4",
    ],
    "wrong_cards": ["24", r"\boxed{24}", "0x18", "1.5*2*3*4", "1*2*3*4,000", "1*2*3*4*A"],
    "illegal_operator": [
        "+1*2*3*4",
        "-(1-2)*3*4",
        "1*2*3*-4",
        "1*2*3*4 % 25",
        "1*2*3*4 mod 25",
        "1²*2*3*4",
        "√1*2*3*4",
        "sqrt(1)*2*3*4",
        "abs(1*2*3*4)",
        r"\sqrt{1}*2*3*4",
        "2*3*4^{1}",
        "2*3*4 ** 1",
        "4!",
    ],
    "unreadable": [
        "",
        "I am not sure.",
        "1 2 3 4",
        "1 2 3 4 =",
        "1*2*3*4*",
        "1*2*3*4)",
        "[1+2+3)*4",
        "1*2 3*4",
        "(5^2",
        "1*2*3*4e5",
        "f(1*2*3*4)",
        "max(1*2*3*4, 0)",
        "1*2*3*4½",
        r"2\frac{4}{1}*3",
        "\\boxed{1*2*3*4",
        "1*2*3*4 <answer></answer>",
        "__import__('os').getcwd()",
        "(" * 51 + "1*2*3*4" + ")" * 51,
        "1*" * 500 + "1",
        "9" * 5000,
        "\\frac" * 1500 + "12",
        "\n" * 1_000_000 + "1*2*3*4",
        None,
    ],
    "solvable": [
        "Sorry, I cannot make 24 using 1, 2, 3, and 4 (with +, -, *, /).",
        r"\boxed{\text{No solution}}",
        "There are no possible ways.",
        "It can’t be done!",
        "此题无解。",
        "Answer: NO_SOLUTION",
    ],
}


@pytest.mark.parametrize(
    ("answer", "reason"),
    [(answer, reason) for reason, answers in BY_REASON.items() for answer in answers],
    ids=lambda text: ascii(text)[:40],
)
def test_what_people_and_models_write(answer, reason):
    verdict = check("1 2 3 4", answer)
    assert verdict.reason == reason
    assert verdict.correct == bool(verdict) == (reason == "correct")


@pytest.mark.parametrize(
    ("cards", "answer", "variant", "reason"),
    [
        ("8 4 2 18", "8+4/2+18", "left-to-right", "correct"),
        ("8 4 2 18", "(8+4)/2+18", "ordered-left-to-right", "correct"),
        ("8 4 2 18", "8+4/2+18", "standard", "wrong_value"),
        ("8 4 2 18", "4+8/2+18", "ordered-left-to-right", "wrong_order"),
        ("1 2 1 7", "(1+2)*(1+7)", "chain", "wrong_shape"),
        ("1 2 1 7", "(1+7)*(1+2)", "ordered-left-to-right", "wrong_order"),
        ("3 3 8 8", "8/(3-8/3)", "left-to-right", "wrong_shape"),
        ("3 3 8 8", "8/(3-8/3)", "chain", "correct"),
        ("3 3 8 8", "8/(3-3)+8", "left-to-right", "wrong_shape"),
        ("1 1 2 7", "none", "ordered", "correct"),
        ("1 1 2 7", "none", "standard", "solvable"),
    ],
)
def test_variants(cards, answer, variant, reason):
    assert check(cards, answer, variant=variant).reason == reason


@pytest.mark.parametrize(
    ("answer", "expression", "message"),
    [
        ("[(8+8)]+3−3", "8+8+3-3", "that makes 16, not 24"),
        ("8/3+8-3", "8/3+8-3", "that makes 23/3, not 24"),
        ("8*3", "8*3", "not every 3 is used"),
        ("8*3*1", "8*3*1", "1 is not one of the cards"),
        ("8+8+8", "8+8+8", "the 8 is used more often than it was dealt"),
        ("none", None, "there is a way to make 24 with these cards"),
    ],
)
def test_messages(answer, expression, message):
    verdict = check("3 3 8 8", answer)
    assert (verdict.expression, verdict.message) == (expression, message)


def test_a_long_expression_needs_no_deep_stack():
    def called_from(depth):
        return called_from(depth - 1) if depth else check("1 1", "1+" * 499 + "1")

    assert called_from(sys.getrecursionlimit() - 300).reason == "wrong_cards"


def test_other_targets_and_hands():
    assert check("1 6", "-5 = 1-6", -5).correct
    assert check("2 1000", "1,000 × 2", 2000).correct
    assert check("0 2 3 5 7 11", "no solution", 0).reason == "solvable"
    with pytest.raises(InputError):
        check("1", "1")


def test_each_phrase_claims_none_and_is_documented():
    manual = (ROOT / "docs" / "checking.md").read_text(encoding="utf-8")
    for phrase in [*BARE_CLAIMS, *(f"no {noun}" for noun in NOUNS)]:
        assert check("1 1 1 1", f"Answer: {phrase.upper()}.").correct
        assert f"`{phrase}`" in manual


trees = st.recursive(
    st.integers(0, 10**6).map(leaf),
    lambda operands: st.builds(join, st.sampled_from("+-*/"), operands, operands),
    max_leaves=12,
)


@given(trees)
def test_print_then_parse_gives_the_same_tree(tree):
    def as_tuples(part):
        return (part.operator, *map(as_tuples, part.operands)) if part.operator else part.cards[0]

    assert parse(write(tree)).order == tree.order
    assert brute_force.read(write(tree)) == as_tuples(tree)
    assert write(tree).count("(") == tree.brackets


pieces = st.sampled_from(
    [*"1234 ()[]{}+-*/x=^!.,:;\n\\A$", "**", "\\frac", "\\boxed{", "<answer>", "Answer:", "none"]
)


@pytest.mark.slow
@settings(max_examples=1000)
@given(st.text() | st.lists(pieces, max_size=30).map("".join), st.sampled_from(VARIANT_NAMES))
def test_any_text_gets_a_verdict(text, variant):
    verdict = check("1 2 3 4", text, variant=variant)
    assert verdict.message
    if verdict.correct:
        assert brute_force.value(brute_force.read(verdict.expression)) == 24


@given(
    st.lists(st.integers(0, 13), min_size=2, max_size=4),
    st.integers(-2, 24),
    st.sampled_from(VARIANT_NAMES),
)
def test_all_that_lookup_prints_passes(hand, target, variant):
    puzzle = solve(hand, target, variant, dedupe="syntactic")
    assert check(hand, "none", target, variant).correct != puzzle.solvable
    for solution in puzzle.solutions:
        for text in solution.expression, solution.sequence or solution.expression:
            verdict = check(hand, text, target, variant)
            assert (verdict.reason, verdict.expression) == ("correct", solution.expression)
