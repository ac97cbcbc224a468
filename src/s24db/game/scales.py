"""The named scales: sameness, skill, grade, and the reasons for a verdict."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, get_args

from s24db.support.errors import InputError, shown

Dedupe = Literal["distinct", "algebraic", "syntactic"]
Skill = Literal["addition", "subtraction", "multiplication", "division", "fractions"]
Grade = Literal["easy", "medium", "hard", "expert"]
Reason = Literal[
    "unreadable",
    "illegal_operator",
    "wrong_cards",
    "wrong_order",
    "wrong_shape",
    "division_by_zero",
    "illegal_step",
    "wrong_value",
    "wrong_step",
    "solvable",
    "correct",
]
DEDUPE_LEVELS: tuple[Dedupe, ...] = get_args(Dedupe)
SKILLS: tuple[Skill, ...] = get_args(Skill)
OPERATOR_SKILL = {"+": 0, "-": 1, "*": 2, "/": 3}
FRACTIONS = SKILLS.index("fractions")
GRADES: tuple[Grade, ...] = get_args(Grade)
GRADE_LIMITS = (40, 75, 95)


def grade_of(difficulty: float) -> Grade:
    """The grade of a difficulty from 0 to 100."""
    return GRADES[bisect_right(GRADE_LIMITS, difficulty)]


def check_choice(what: str, name: str | None, choices: Sequence[str]) -> None:
    """Refuse a name that is not one of the choices."""
    if not isinstance(name, str) or name not in choices:
        raise InputError(f"unknown {what} {shown(name)}; use one of {', '.join(choices)}")
