"""Chooses the one answer to judge, by its cards and by what the text says about it.

No true value is looked at, so a list of guesses can never beat one guess.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from s24db.game.cards import Hand
from s24db.game.notation import unreadable
from s24db.game.variants import Variant
from s24db.judge.claims import RESUMES, claims_none, is_bare_no
from s24db.judge.equations import Equation, equations_in, plain_number
from s24db.judge.narrowing import Passage
from s24db.judge.steps import UNSAID, Follower, Reading, is_step
from s24db.judge.transcribe import LETTER, is_expression, transcribe

MOST_BETWEEN = 8  # Equations and remarks for each step of a chain.
_CARD = re.compile(r"(?<![0-9.])0*([0-9]{1,9})(?:\.0++)?(?![0-9.])|[0-9.]++")


class Attempt(NamedTuple):
    """An expression with what the text says about it, or a chain of steps."""

    equations: list[Equation]
    expression: str | None  # None for steps.
    says_target: bool | None = None  # None where the text does not say.
    reading: Reading | None = None  # One way to play the steps.

    @property
    def line(self) -> int:
        return self.equations[-1].line


class Chooser:
    def __init__(self, hand: Hand, target: int, variant: Variant, faces: Mapping[str, int]) -> None:
        self._hand, self._target, self._variant, self._faces = hand, target, variant, faces
        self._card_names = sorted(map(str, hand))

    def choose(self, passage: Passage) -> Attempt | None:
        """The attempt to judge, or None for a claim that there is no solution."""
        lines = [transcribe(line, self._faces) for line in passage.lines]
        equations = [each for at, line in enumerate(lines) for each in equations_in(line, at)]
        if len(lines) == len(equations) == 1:  # The common case, where there is nothing to choose.
            (_, (side, *stated), unlike) = equations[0]
            if unlike is None and stated in ([], [str(self._target)]) and self._uses_hand(side):
                return Attempt(equations, side)
        whole = self._whole_attempts(equations)
        if len(whole) == len(passage.lines) == 1 and whole[0].says_target is not False:
            return whole[0]

        def lateness(line: int) -> int:
            return line if passage.labelled else -line

        def nearest(attempts: list[Attempt]) -> Attempt | None:
            return min(
                attempts, key=lambda at: (lateness(at.line), not at.says_target), default=None
            )

        def fragments() -> list[Attempt]:
            sides = ((each, next(filter(is_expression, each.sides), None)) for each in equations)
            return [self._attempt(equation, side) for equation, side in sides if side]

        best = nearest([attempt for attempt in whole if attempt.says_target is not False])
        if claims := [] if passage.boxed_target else self._claim_lines(passage):
            claim = min(map(lateness, claims))
            rival = nearest([attempt for attempt in fragments() if attempt.says_target])
            if best is None:
                if rival is None or claim <= lateness(rival.line):
                    return None
            elif claim < lateness(best.line):
                return None
        return (
            best
            or nearest(whole)
            or self._broken_chain(equations, nearest(fragments()), passage.labelled)
            or self._lone_number(equations, passage)
        )

    def _claim_lines(self, passage: Passage) -> list[int]:
        lines = passage.lines
        if not any(map(LETTER.search, lines)):
            return []
        if (passage.labelled or len(lines) == 1) and is_bare_no(lines[0]):
            return [0]
        resumed = [number for number, line in enumerate(lines) if RESUMES.search(line)]
        first = 0 if passage.labelled else max(resumed, default=0)
        return [at for at in range(first, len(lines)) if claims_none(lines[at], self._target)]

    def _uses_hand(self, side: str) -> bool:
        cards = sorted(_CARD.findall(side))
        if self._variant.uses_every_card:
            return cards == self._card_names and is_expression(side)
        return Counter(cards) <= Counter(self._card_names) and is_expression(side)

    def _attempt(self, equation: Equation, side: str) -> Attempt:
        target, sides = (self._target, 1), equation.sides
        said = plain_number(sides[-1]) if sides[-1] is not side else None
        # A card before `=` may be the end of the hand, as in `1, 2, 3, 4 = 1*2*3*4`.
        if said is None and sides[0] is not side and sides[0] not in self._card_names:
            said = plain_number(sides[0])
        if equation.unlike is not None and (plain_number(equation.unlike) or target) == target:
            return Attempt([equation], side, False)
        return Attempt([equation], side, said and said == target)

    def _whole_attempts(self, equations: list[Equation]) -> list[Attempt]:
        """Those that use the hand, in reading order."""
        attempts, denied, place = [], set(), 0
        while place < len(equations):
            equation = equations[place]
            side = next(filter(self._uses_hand, equation.sides), None)
            attempt = None if side is None else self._attempt(equation, side)
            # Where cards may be spare, a first step uses the hand too.
            may_go_on = not attempt or (
                not self._variant.uses_every_card
                and (not attempt.says_target or len(equation.sides) > 2)
            )
            if may_go_on and is_step(equation):
                chain, length = self._chain(equations, place)
                if chain:
                    attempts.append(chain)
                    place += length
                    continue
            if attempt:
                if attempt.says_target is False:
                    denied.add(_squeezed(attempt))
                attempts.append(attempt)
            place += 1
        if len(attempts) > 1:  # What is denied once is denied wherever it stands.
            attempts = [
                each._replace(says_target=False) if _squeezed(each) in denied else each
                for each in attempts
            ]
        return attempts if self._variant.uses_every_card else _without_beginnings(attempts)

    def _chain(self, equations: list[Equation], start: int) -> tuple[Attempt | None, int]:
        """The steps from here, if they use the hand, and how many equations they span."""
        follower = Follower(self._hand, self._variant, by_value=True)
        played: list[Equation] = []
        games = [follower.start]
        found: tuple[Attempt | None, int] = None, 0
        for place in range(start, min(start + MOST_BETWEEN * len(self._hand), len(equations))):
            equation = equations[place]
            if not any(map(is_expression, equation.sides)):
                continue  # A remark, such as the numbers that are left.
            after = [game for before in games for game in follower.play(before, equation.sides)]
            if len(after) > 1:  # Readings that hold the same numbers go on alike.
                after = list(
                    {
                        tuple(sorted(each.value for each in game.held)): game for game in after
                    }.values()
                )
            games_left, ended = [], {}
            for game in after:
                if self._is_over(game):
                    ended[game.held[0].value] = game
                else:
                    games_left.append(game)
            if ended:
                says_target = None if UNSAID in ended else (self._target, 1) in ended
                if equation.unlike is not None:
                    says_target = False
                # Another reading of the same steps may go on, and then that is the chain.
                found = (
                    Attempt([*played, equation], None, says_target, next(iter(ended.values()))),
                    place + 1 - start,
                )
            if len(equation.sides) > 1 or ended:
                if not games_left:
                    break
                games = games_left
                played.append(equation)
        return found

    def _is_over(self, game: Reading) -> bool:
        if self._variant.uses_every_card:
            return len(game.held) == 1
        return len(game.held) == 1 or game.held[0].value == (self._target, 1)

    def _broken_chain(
        self, equations: list[Equation], fragment: Attempt | None, labelled: bool
    ) -> Attempt | None:
        """With no whole attempt: the nearest steps if there are several, else the fragment."""
        steps, most = list(filter(is_step, equations)), len(self._hand)
        if fragment and fragment.equations[0] in steps and len(steps) > 1:
            steps = steps[:most] if labelled else steps[-most:]
            return Attempt(steps, None, None if steps[-1].unlike is None else False)
        return fragment

    def _lone_number(self, equations: list[Equation], passage: Passage) -> Attempt:
        """A number alone in its line, or a card that equals the target where cards may be spare."""
        per_line = Counter(equation.line for equation in equations)
        for equation in equations if passage.labelled else reversed(equations):
            side, line = equation.sides[0], passage.lines[equation.line]
            is_won = side == str(self._target) and not self._variant.uses_every_card
            if (
                (is_won and side in self._card_names)
                or passage.boxed_target
                or (per_line[equation.line] == 1 and not any(map(str.isalpha, line)))
            ):
                return self._attempt(equation, side)
            if not passage.labelled and equation.line < len(passage.lines) - 1:
                break
        raise unreadable("the final answer has no expression, and does not say that there is none")


def _squeezed(attempt: Attempt) -> str | None:
    return attempt.expression and attempt.expression.replace(" ", "")


def _without_beginnings(attempts: list[Attempt]) -> list[Attempt]:
    """Where cards may be spare, every step uses the hand. Keep what is offered as the answer."""
    offered = [attempt for attempt in attempts if attempt.says_target is not False]
    if any(attempt.says_target for attempt in offered):
        return [attempt for attempt in offered if attempt.says_target]
    everything = " ".join({_squeezed(attempt) or "" for attempt in offered})
    return [
        each
        for each in offered
        if not each.expression or everything.count(_squeezed(each) or "") == 1
    ]
