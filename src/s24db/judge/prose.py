"""The numbers that stand in the words around an attempt, and may be part of its working."""

import re
from collections import Counter
from itertools import pairwise

from s24db.game.questions import Question
from s24db.game.values import Value
from s24db.judge.equations import Equation, numbers_in, plain_number
from s24db.solving.reach import position_of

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
    equations: list[Equation], attempt: tuple[Equation, ...], lines: list[str], question: Question
) -> set[Value]:
    """Those outside all arithmetic and the attempt, but for lists of the hand or what is left.

    The target is among them too if the text says that something makes it.
    """
    text, goal = " ".join(lines).lower(), (question.target, 1)
    found = {(_NUMBER_WORDS[word], 1) for word in _NUMBER_WORD.findall(text)}
    if any(goal in map(plain_number, each.sides) for each in equations):
        found.add(goal)
    for before, equation in pairwise([None, *equations]):
        if equation is None or equation.is_arithmetic or equation in attempt:
            continue
        numbers = [each for side in equation.sides for each in numbers_in(side.rstrip("!"))]
        is_the_hand = Counter(position_of(question.hand)) <= Counter(numbers)
        if not is_the_hand and not _is_what_is_left(numbers, lines[equation.line], before):
            found.update(numbers)
    return found - {(int(number), 1) for number in _A_DISTANCE.findall(text)}


def _is_what_is_left(numbers: list[Value], line: str, before: Equation | None) -> bool:
    """Whether they follow a step, and the line says so or they include the step's result."""
    if before is None or not before.is_arithmetic:
        return False
    has_the_result = len(numbers) > 1 and plain_number(before.sides[-1]) in numbers
    return has_the_result or bool(_WHAT_IS_LEFT.search(line))
