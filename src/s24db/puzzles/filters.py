"""The filters that `deal`, `play` and `export` share."""

from collections.abc import Iterable, Sequence, Set

from s24db.game.cards import Hand
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question
from s24db.game.scales import FRACTIONS, GRADES, OPERATOR_SKILL, SKILLS, check_choice
from s24db.game.trees import Tree, evaluate, steps
from s24db.game.variants import variant_of
from s24db.game.working import working_of
from s24db.puzzles.excluded_hands import Excluded
from s24db.request import check_apart, one_or_several
from s24db.solving.reach import one_tree
from s24db.support.errors import InputError
from s24db.support.notes import note
from s24db.support.phrases import argument

Grades = str | Iterable[str]


class Filter:
    """Puzzles of some grades and skills, where None allows any, but for some hands."""

    def __init__(
        self,
        grade: Grades | None,
        skill: str | None,
        max_skill: str | None,
        excluded: Sequence[Excluded] = (),
        unsolvable: bool = False,
    ) -> None:
        check_apart(unsolvable=unsolvable, grade=grade or None, skill=skill, max_skill=max_skill)
        self.solvable = not unsolvable  # What a puzzle must be to match.
        self.grades = one_or_several(grade)
        self.skill, self.max_skill = skill, max_skill
        self._excluded = set[Hand]().union(*(each.hands for each in excluded))
        self.files = {each.file: each for each in excluded if each.file is not None}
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
        for hands, file, way_out in self.files.values():
            if hand_sizes.isdisjoint(map(len, hands)):
                fact = f"{file} excludes nothing, as none of its hands has {min(hand_sizes)} cards"
                if way_out:
                    raise InputError(f"{fact}; {way_out}")
                note(f"{fact}.")

    def excludes(self, hand: Hand) -> bool:
        return bool(self._excluded) and tuple(sorted(hand)) in self._excluded

    def failed(self, puzzle: Puzzle) -> list[str]:
        """The names of the arguments that keep a puzzle out."""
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
