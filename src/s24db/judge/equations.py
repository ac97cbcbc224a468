"""Cuts a transcribed line into equations."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from s24db.game.notation import ILLEGAL, MAX_LENGTH
from s24db.game.values import Value
from s24db.judge.transcribe import BREAK, DIFFERS, EQUALS, GIVES, is_expression

_UNSIGNED = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)"
_PLAIN_NUMBER = re.compile(
    rf"[ ({{]*+(-?)[ (]*+(?:({_UNSIGNED})(?: *+/ *+([0-9]++))?"
    rf"|F *+\{{ *+(-?[0-9]++) *+\}} *+\{{ *+([0-9]++))[ )}}]*+"
)
# After `=`, a number that a space parts from the next step or from a remark: `18 9-3`, `18 (3 18)`.
_RESULT_THEN_MORE = re.compile(rf"(-?{_UNSIGNED}(?:/[0-9]++)?) ++(?=[0-9(\[])")
_NUMBERED = re.compile(r"[0-9]{1,2}\) *+(?=[0-9(\[])|\([0-9]\) ++(?=[0-9])")
# Most lines are plain arithmetic, perhaps with a whole number as its result.
_SIMPLE = re.compile(r"(\(*+[0-9]++ *+[-+*/][-+*/()0-9 ]*[0-9)]) *+(?:= *+([0-9]++))?")
_RELATION = re.compile(f"([{EQUALS}{GIVES}{DIFFERS}])")
_DIGIT = re.compile("[0-9]")


class Equation(NamedTuple):
    """One stretch of arithmetic, or several that the text says are equal."""

    line: int
    sides: list[str]
    unlike: str | None = None  # What the text says that it is not; empty for "is wrong".


@lru_cache(maxsize=1024)
def plain_number(side: str) -> Value | None:
    """The value of `24`, `-5`, `2.5`, `8/3` or `(1/3)`; None for anything else."""
    match = _PLAIN_NUMBER.fullmatch(side) if len(side) <= MAX_LENGTH else None
    if not match or not (below := int(match[3] or match[5] or 1)):
        return None
    return (Fraction(match[2] or match[4]) / (-below if match[1] else below)).as_integer_ratio()


def _without_markdown(side: str) -> str:
    side = side.strip()
    if side.startswith("**"):
        side = side.lstrip("* ")
    return side.rstrip("* ") if side.endswith("**") else side


def equations_in(plain: str, line: int) -> list[Equation]:
    """Those of one line, in reading order."""
    if simple := _SIMPLE.fullmatch(plain):
        return [Equation(line, [simple[1], simple[2]] if simple[2] else [simple[1]])]
    found: list[Equation] = []
    for run in filter(_DIGIT.search, plain.split(BREAK)):
        parts = _RELATION.split(run)
        sides: list[str] = []
        for relation, text in zip(["", *parts[1::2]], parts[::2], strict=True):
            side, more = _without_markdown(text), ""
            if sides and is_expression(sides[-1]):
                side = side.rstrip(ILLEGAL)  # `= 24!` is no factorial.
                if result := _RESULT_THEN_MORE.match(side):
                    side, more = result[1], side[result.end() :]
            if relation == DIFFERS and sides:
                found.append(Equation(line, sides, side))
                # `24 ≠ 8*3` denies what follows it.
                if is_expression(side):
                    found.append(Equation(line, [side], sides[-1]))
                sides = []
            elif relation == EQUALS or (sides and is_expression(sides[-1]) and plain_number(side)):
                sides += [side] if side else []
            else:
                more = more or side
            if more:
                found += [Equation(line, sides)] if sides else []
                marker = _NUMBERED.match(more)
                sides = [more[marker.end() :] if marker else more]
        found += [Equation(line, sides)] if sides else []
    return found
