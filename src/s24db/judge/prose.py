"""The numbers that stand in the words around an attempt, and may be part of its working."""

import re
from collections import Counter
from itertools import pairwise

from s24db.game.questions import Question
from s24db.game.values import Value
from s24db.judge.equations import Equation, numbers_in, plain_number

_SPELT = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBER_WORDS = {word: number for number, word in enumerate(_SPELT.split())} | {
    **dict.fromkeys(("double", "doubled", "twice", "half", "halve", "halved"), 2),
    **dict.fromkeys(("triple", "tripled", "treble"), 3),
}
# Not where it only counts things, as in "all four numbers" and "one solution".
_NUMBER_WORD = re.compile(
    rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b(?! (?:numbers?|cards?|digits?|solution|way|possible|of))"
)
_A_DISTANCE = re.compile(r"\b([0-9]{1,9}) (?:away|off|short|too)\b")
_WHAT_IS_LEFT = re.compile(r"left|remain|leav|剩", re.IGNORECASE)


def numbers_among_words(
    equations: list[Equation], lines: list[str], question: Question
) -> set[Value]:
    """Those in no arithmetic, but for a list of the hand, or of what is left after a step.

    The target is among them too if the text says that something makes it.
    """
    text, goal = " ".join(lines).lower(), (question.target, 1)
    found = {(_NUMBER_WORDS[word], 1) for word in _NUMBER_WORD.findall(text)}
    if any(goal in map(plain_number, each.sides) for each in equations):
        found.add(goal)
    for before, equation in pairwise([None, *equations]):
        if equation is None or equation.is_arithmetic:
            continue
        numbers = [each for side in equation.sides for each in numbers_in(side.rstrip("!"))]
        follows_a_step = before is not None and before.is_arithmetic
        is_what_is_left = follows_a_step and (
            bool(_WHAT_IS_LEFT.search(lines[equation.line]))
            or (
                len(numbers) > 1
                and before is not None
                and plain_number(before.sides[-1]) in numbers
            )
        )
        cards = Counter(card.as_integer_ratio() for card in question.hand)
        if not is_what_is_left and not cards <= Counter(numbers):
            found.update(numbers)
    return found - {(int(number), 1) for number in _A_DISTANCE.findall(text)}
