"""Fuzzes the judge against its verdicts and its strict properties. Needs `pip install atheris`.

python scripts/fuzz_answers.py -max_total_time=600 -len_control=0 -max_len=40
"""

import re
import sys
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["s24db"]):
    from s24db.commands.check import check
    from s24db.game.variants import VARIANTS

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import brute_force
from tests.judge import properties

HAND = (1, 2, 3, 4)
HANDS, TARGETS = {HAND, (6, 6, 6, 6), (2, 2, 2, 3), (1, 2, 3), (4, 6)}, {24, 10, 6, 25}
# Coverage cannot see inside regular expressions, so high bytes stand for whole words.
LATEX = r"\frac \boxed{ \left \right \times \div \sqrt \text{ \{ \} \( \) \end{x} \\ }{"
PROSE = "<answer> </answer> Answer: 答案： none impossible ** // times mod sqrt -> 24 1.5 1,000"
MARKUP = r"\+ &times; <br> <sup> </sup> \begin{align*} step add"
STEPS = "<think> </think> = ≠ != → 1+2=3 3+3=6 6*4=24 (left: 1/3 is not 24} No cannot make"
_CUT = re.compile("answer>|think>", re.IGNORECASE)  # What follows may be outside the tag.
WORDS = [
    *STEPS.split(),
    *LATEX.split(),
    *MARKUP.split(),
    *PROSE.split(),
    *"⨉⅓ー✅×÷−·（）【】＝１²½√♠—’İ٣\ud800\u2028\x85\xa0",
    *("6+6+6+6", "2*2*2*3", "1+2+3+4", "1*2=2", "4*6=24", "24+1=25", "; ", " or ", " = 24"),
    *(" is ", "是", "final ", "expression ", "solution ", "```py\n", " lots of ", " take away "),
    *("no solution", "1*2*3*4", "(1+2+3)", "(" * 25, ")" * 25, "\n- "),
]


def check_verdict(text, variant, explain):
    verdict = check(HAND, text, 24, variant, explain=explain)
    if verdict.correct and verdict.expression:
        tree = brute_force.read(verdict.expression)
        assert brute_force.value(tree) == 24 and brute_force.is_legal(tree, HAND, variant)
    if verdict.expression and len(verdict.expression) < 100:
        assert check(HAND, verdict.expression).expression == verdict.expression


def check_properties(body, variant):
    """Also on the cards and the value that the text is read as, which are the likeliest to win."""
    text, hands, targets = f"<answer>{body}</answer>", set(HANDS), set(TARGETS)
    verdict = check(HAND, text, 24, variant, strict=True)
    if verdict.correct and verdict.expression:
        assert not check(
            HAND, f"<answer>{body} over 2</answer>", 24, variant, strict=True
        ) or _CUT.search(body)
    if verdict.reason == "unreadable" and "the number" not in verdict.message:
        hands, targets = {HAND, (6, 6, 6, 6)}, {24}  # A cheaper look, as little can come of it.
    cards = tuple(map(int, re.findall("[0-9]+", verdict.expression or "")))
    if 2 <= len(cards) <= 16 and max(cards) < 10**6:
        hands |= {cards, cards[:-1] or cards} - {cards[:1]}
    if re.fullmatch("-?[0-9]{1,9}", verdict.value or ""):
        targets.add(int(verdict.value))
    properties.at_most_one_hand(text, hands, targets, variant)
    properties.at_most_one_target(text, hands, targets, variant)
    if not re.search("answer>|boxed|think>", body, re.IGNORECASE):
        properties.never_with_a_false_equation(body, hands, targets, variant)


def judge(data):
    text = "".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data)
    variant = list(VARIANTS)[sum(data) % len(VARIANTS)]
    check_verdict(text, variant, explain=len(data) % 2 == 0)
    check_properties(text, variant)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, judge)
    atheris.Fuzz()
