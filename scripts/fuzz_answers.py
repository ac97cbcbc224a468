"""Coverage-guided fuzzing of the answer judge. Needs `pip install atheris`.

python scripts/fuzz_answers.py -max_total_time=300
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["s24db"]):
    from s24db.game.variants import VARIANTS
    from s24db.judge.checking import check

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import brute_force

HAND = (1, 2, 3, 4)
# Coverage cannot see inside regular expressions, so high bytes stand for whole words.
LATEX = r"\frac \boxed{ \left \right \times \div \sqrt \text{ \{ \} \( \) \end{x} \\ }{"
PROSE = "<answer> </answer> Answer: 答案： none impossible ** // times mod sqrt -> 24 1.5 1,000"
STEPS = "<think> </think> = ≠ != → 1+2=3 3+3=6 6*4=24 (left: 1/3 is not 24} No cannot make"
WORDS = [
    *STEPS.split(),
    *LATEX.split(),
    *PROSE.split(),
    *"×÷−·（）【】＝１²½√♠—’İ٣\ud800\u2028\x85\xa0",
    *("no solution", "1*2*3*4", "(1+2+3)", "(" * 25, ")" * 25, "\n- "),
]


def judge(data):
    text = "".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data)
    for variant in VARIANTS:
        verdict = check(
            HAND, text, variant=variant, explain=len(data) % 2 == 0, strict=len(data) % 7 == 0
        )
        if verdict.correct and verdict.expression:
            tree = brute_force.read(verdict.expression)
            assert brute_force.value(tree) == 24 and brute_force.is_legal(tree, HAND, variant)
        if verdict.expression and len(verdict.expression) < 100:
            assert check(HAND, verdict.expression).expression == verdict.expression


if __name__ == "__main__":
    atheris.Setup(sys.argv, judge)
    atheris.Fuzz()
