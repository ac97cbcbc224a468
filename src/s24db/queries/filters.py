"""The filters that `deal`, `play` and `export` share."""

import os
from collections.abc import Iterable, Set

from s24db.errors import InputError, shown
from s24db.files.columns import ColumnsLike
from s24db.files.results import FileResults
from s24db.files.rows import read_rows
from s24db.game.cards import Hand, HandLike, read_hand
from s24db.game.decks import Deck
from s24db.game.numerals import solution_tree
from s24db.game.puzzle import Puzzle
from s24db.game.scales import GRADES, OPERATOR_SKILL, SKILLS, check_choice
from s24db.game.trees import evaluate, steps
from s24db.phrases import argument
from s24db.store.location import PathLike

Grades = str | Iterable[str]
Exclude = PathLike | Iterable[HandLike]
"""A file of hands, or the hands themselves."""
MOST_CARDS_EXCLUDED = 20  # A benchmark may have larger hands than can be dealt.


class Filter:
    """Solvable puzzles of some grades and skills, where None allows any, but for some hands.

    The `excluded` hands are ascending, and are kept out in any order and for any target.
    """

    def __init__(
        self, grade: Grades | None, skill: str | None, max_skill: str | None, excluded: Set[Hand]
    ) -> None:
        several = isinstance(grade, Iterable) and not isinstance(grade, str)
        self.grades = [] if grade is None else list(grade) if several else [str(grade)]
        self.skill, self.max_skill, self._excluded = skill, max_skill, excluded
        self.is_rated = bool(self.grades or skill or max_skill)
        for name in self.grades:
            check_choice("grade", name, GRADES)
        for given in skill, max_skill:
            if given is not None:
                check_choice("skill", given, SKILLS)
        self._most = len(SKILLS) if max_skill is None else SKILLS.index(max_skill)
        if skill is not None and SKILLS.index(skill) > self._most:
            raise InputError(
                f"no puzzle needs {skill} and at most {max_skill}; drop {argument('max_skill')}"
            )

    @property
    def choices(self) -> tuple[object, ...]:
        """Equal for equal filters."""
        return sorted(set(self.grades)), self.skill, self.max_skill, sorted(self._excluded)

    def excludes(self, hand: Hand) -> bool:
        return tuple(sorted(hand)) in self._excluded

    def failed(self, puzzle: Puzzle) -> list[str]:
        """The names of the arguments that keep a solvable puzzle out."""
        fails = {
            "grade": self.grades and puzzle.grade not in self.grades,
            "skill": self.skill not in (None, puzzle.skill),
            "max_skill": puzzle.skill and SKILLS.index(puzzle.skill) > self._most,
            "exclude": self.excludes(puzzle.cards),
        }
        return [name for name, does in fails.items() if does]

    def failed_for_a_player(self, puzzle: Puzzle) -> list[str]:
        """A player who is held to a skill is also spared negative numbers."""
        failed = self.failed(puzzle)
        if self.max_skill is None or "max_skill" in failed:
            return failed
        for step in steps(solution_tree(puzzle.solutions[0].expression, puzzle.cards)):
            if evaluate(step)[0] < 0 or OPERATOR_SKILL.get(step.operator, len(SKILLS)) > self._most:
                return [*failed, "max_skill"]
        return failed


def read_filter(
    deck: Deck,
    grade: Grades | None,
    skill: str | None,
    max_skill: str | None,
    exclude: Exclude | None,
    columns: ColumnsLike | None,
    encoding: str | None,
) -> Filter:
    def multiset(cards: HandLike) -> Hand:
        return tuple(sorted(read_hand(cards, deck.defaults.faces, MOST_CARDS_EXCLUDED)))

    def refuse(problem: object) -> None:
        raise InputError(f"cannot tell what {exclude} excludes: {problem}")

    if not isinstance(exclude, str | os.PathLike):
        if not isinstance(exclude, Iterable | None):
            raise InputError(f"exclude is a file or a list of hands, not {shown(exclude)}")
        return Filter(
            grade, skill, max_skill, set(map(multiset, () if exclude is None else exclude))
        )
    rows = read_rows(exclude, columns=columns, encoding=encoding)
    hands = {hand for _, hand in FileResults(rows, lambda row: multiset(row.cards), refuse)}
    return Filter(grade, skill, max_skill, hands)
