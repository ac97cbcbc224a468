"""The filters that `deal`, `play` and `export` share."""

import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from s24db.game.cards import MOST_CARDS_IN_A_FILE, Hand, HandLike, is_hand, is_typed, read_hand
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.game.scales import FRACTIONS, GRADES, OPERATOR_SKILL, SKILLS, check_choice
from s24db.game.trees import Tree, evaluate, steps
from s24db.game.variants import variant_of
from s24db.game.working import working_of
from s24db.reading.columns import LAST, NONE, Columns, ColumnsLike, choosing
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in
from s24db.request import Request, one_or_several
from s24db.solving.reach import one_tree
from s24db.store.location import PathLike
from s24db.support.errors import InputError, shown
from s24db.support.notes import note
from s24db.support.phrases import argument

Grades = str | Iterable[str]
Exclude = PathLike | Iterable[PathLike | HandLike]
"""A file of hands, or a list of such files or of the hands themselves."""


class Filter:
    """Solvable puzzles of some grades and skills, where None allows any, but for some hands.

    `excluded` has the hands of each file, and under None those that were listed. They are
    ascending, and are kept out in any order and for any target.
    """

    def __init__(
        self,
        grade: Grades | None,
        skill: str | None,
        max_skill: str | None,
        excluded: Mapping[PathLike | None, Set[Hand]],
        may_end_in_targets: Set[PathLike] = frozenset(),
    ) -> None:
        self._may_end_in_targets = may_end_in_targets
        self.grades = one_or_several(grade)
        self.skill, self.max_skill = skill, max_skill
        self._excluded = set[Hand]().union(*excluded.values())
        self.files = {file: hands for file, hands in excluded.items() if file is not None}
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

    def check_excludes_any(self, hand_sizes: Set[int]) -> None:
        """A file that cannot exclude a single hand may have been misread, or be the wrong file."""
        for file, hands in self.files.items():
            if hand_sizes.isdisjoint(map(len, hands)):
                fact = f"{file} excludes nothing, as none of its hands has {min(hand_sizes)} cards"
                if file in self._may_end_in_targets:
                    raise InputError(f"{fact}; {_if_targets()}")
                note(f"{fact}.")

    def excludes(self, hand: Hand) -> bool:
        return bool(self._excluded) and tuple(sorted(hand)) in self._excluded

    def failed(self, puzzle: Puzzle) -> list[str]:
        """The names of the arguments that keep a solvable puzzle out."""
        fails = {
            "grade": self.grades and puzzle.grade not in self.grades,
            "skill": self.skill not in (None, puzzle.skill),
            "max_skill": puzzle.skill and SKILLS.index(puzzle.skill) > self._most,
            "exclude": self.excludes(puzzle.cards),
        }
        return [name for name, does in fails.items() if does]

    def surely_failed(self, question: Question, solution: Tree) -> list[str]:
        """Some of `failed`, known from one solution and a few quick searches."""
        hand, target, variant = question

        def is_enough(skill: int) -> bool | None:
            """None where only the full search can tell."""
            if skill >= OPERATOR_SKILL["/"]:
                is_whole = all(evaluate(step)[1] == 1 for step in steps(solution))
                return True if is_whole or skill == FRACTIONS else None
            operators = (each for each in variant.operators if OPERATOR_SKILL[each.symbol] <= skill)
            simpler = variant_of(variant.base, frozenset(operators))
            return not simpler.bans_broken(solution) or bool(one_tree(hand, target, simpler))

        fails = {"exclude": self.excludes(hand)}
        if self.skill:
            needed = SKILLS.index(self.skill)
            is_too_easy = needed > 0 and is_enough(needed - 1) is True
            fails["skill"] = is_too_easy or is_enough(needed) is False
        if self.max_skill:
            fails["max_skill"] = is_enough(self._most) is False
        return [name for name, does in fails.items() if does]

    def failed_for_a_player(self, puzzle: Puzzle) -> list[str]:
        """A player who is held to a skill is also spared negative numbers."""
        failed = self.failed(puzzle)
        if self.max_skill is None or "max_skill" in failed:
            return failed
        easiest = puzzle.solutions[0]
        for step in working_of(easiest.expression, easiest.hand):
            if step.result[0] < 0 or OPERATOR_SKILL.get(step.operator, len(SKILLS)) > self._most:
                return [*failed, "max_skill"]
        return failed


def _if_targets() -> str:
    return (
        f"if the last is the target, add {choosing('target', LAST)}, and else add "
        f"{choosing('target', NONE)}"
    )


def read_filter(
    request: Request,
    grade: Grades | None,
    skill: str | None,
    max_skill: str | None,
    exclude: Exclude | None,
    columns: ColumnsLike | None,
    encoding: str | None,
) -> Filter:
    roles = Columns(columns, ("cards",), request)
    # The files in which some row has one number too many, and nothing says what that number is.
    may_end_in_targets: set[PathLike] = set()

    def multiset(cards: Any) -> Hand:
        return tuple(sorted(read_hand(cards, request.deck.spelling, MOST_CARDS_IN_A_FILE)))

    def hands_in(file: PathLike) -> set[Hand]:
        def hand_in(row: Row) -> Hand:
            hand = multiset(row.cards)
            is_settled = row.target is not None or "target" in roles.ignored
            if len(hand) == request.hand_size + 1 and not is_settled:
                may_end_in_targets.add(file)
                if is_typed(row.cards):
                    raise InputError(
                        f"it has more than {request.hand_size} numbers; {_if_targets()}"
                    )
            return hand

        def refuse(problem: object) -> None:
            raise InputError(f"cannot tell what {file} excludes: {problem}")

        hands = {
            hand
            for _, hand in RowResults(lots_in(file, roles, encoding), each_row(hand_in), refuse)
        }
        if not hands:
            raise InputError(
                f"{file} has no hand to exclude; give another file, or drop {argument('exclude')}"
            )
        return hands

    if isinstance(exclude, str | os.PathLike):
        return Filter(grade, skill, max_skill, {exclude: hands_in(exclude)}, may_end_in_targets)
    if not isinstance(exclude, Iterable | None):
        raise InputError(f"exclude is a file or a list of files or hands, not {shown(exclude)}")
    excluded: dict[PathLike | None, set[Hand]] = {None: set()}
    for item in () if exclude is None else exclude:
        if isinstance(item, os.PathLike) or (isinstance(item, str) and not is_hand(item)):
            excluded[item] = hands_in(item)
        else:
            excluded[None].add(multiset(item))
    return Filter(grade, skill, max_skill, excluded, may_end_in_targets)
