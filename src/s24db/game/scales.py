"""The named scales: sameness, skill and grade."""

from bisect import bisect_right
from collections.abc import Sequence

from s24db.errors import InputError

DEDUPE_LEVELS = ("distinct", "algebraic", "syntactic")
SKILLS = ("addition", "subtraction", "multiplication", "division", "fractions")
OPERATOR_SKILL = {"+": 0, "-": 1, "*": 2, "/": 3}
FRACTIONS = SKILLS.index("fractions")
GRADES = ("easy", "medium", "hard", "expert")
GRADE_LIMITS = (40, 75, 95)


def grade_of(difficulty: float) -> str:
    """The grade of a difficulty from 0 to 100."""
    return GRADES[bisect_right(GRADE_LIMITS, difficulty)]


def check_choice(what: str, name: str | None, choices: Sequence[str]) -> None:
    """Refuse a name that is not one of the choices."""
    if name not in choices:
        raise InputError(f"unknown {what} {name!r}; use one of {', '.join(choices)}")
