"""Finds the final answer in prose, by its cards and by what the text says about it.

Whether an attempt at this hand makes the target is never looked at, so a list of guesses cannot
beat one guess.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, compress, count, islice
from typing import NamedTuple

from s24db.game.cards import WORD_HAND_SIZE, Hand
from s24db.game.notation import NotationError, parse, unreadable
from s24db.game.questions import Question
from s24db.judge.claims import claim_lines, ends_with_a_claim
from s24db.judge.equations import Equation, equations_in, is_worked, plain_number
from s24db.judge.grammar import NO_ATTEMPT, Attempt, Reading, value_of
from s24db.judge.hand_grammar import NUMERAL, HandGrammar
from s24db.judge.passage import Passage
from s24db.judge.prose import numbers_among_words
from s24db.judge.second_thoughts import RestOfText
from s24db.judge.transcript import LETTER

MOST_CHAINED = 40  # Equations, those nearest to where the answer should be.
MOST_EXAMPLES = 10  # Solutions to other hands, such as those that a prompt shows.
_ONE_OPERAND = re.compile(r"!|sqrt|^ *-\(")


class Candidate(NamedTuple):
    equations: tuple[Equation, ...]  # One for an expression, which is its first side.
    says_target: bool | None  # None where the text does not say.
    end: int  # The place of its last equation among all.
    readings: Iterable[Reading] | None = None  # If the search for a chain has begun on them.

    @property
    def line(self) -> int:
        return self.equations[-1].line

    @property
    def text(self) -> str:
        return ",".join([each.sides[0] for each in self.equations]).replace(" ", "")


class Chooser:
    def __init__(self, passage: Passage, lines: list[str], question: Question) -> None:
        """`lines` are those of the passage, transcribed."""
        self._passage, (self._hand, self._target, self._variant) = passage, question
        self._question, self._equations = question, equations_in(lines)
        self._arithmetic = [at for at, each in enumerate(self._equations) if each.is_arithmetic]
        self._grammar = HandGrammar(self._hand, self._variant)

    def choose(self) -> Attempt | None:
        """None is a claim that there is no solution."""
        if len(self._equations) == 1:  # The common case, where there is nothing to choose.
            (_, (side, *said), unlike), *_ = self._equations
            if (
                unlike is None
                and said in ([], [str(self._target)])
                and self._grammar.side_uses_hand(side)
                and len(self._passage.lines) == 1
                and not ends_with_a_claim(self._passage.lines[0], self._target)
            ):
                return Attempt(self._grammar.readings(self._equations), False)
        self._check_is_about_one_hand()
        whole = list(self._whole_attempts())
        whole = whole if self._variant.uses_every_card else _completed(whole)
        best = self._nearest([each for each in whole if each.says_target is not False])
        if self._gives_up(best):
            return None
        chosen = (
            (best and self._last_word(best))
            or self._nearest(whole)
            or self._broken_chain(self._nearest(self._fragments))
            or self._lone_number()
        )
        uses_hand = any(chosen.equations is each.equations for each in whole)
        readings = chosen.readings or self._grammar.readings(chosen.equations)
        among_words = numbers_among_words(
            self._equations, chosen.equations, self._passage.lines, self._question
        )
        return Attempt(
            readings, self._is_denied(chosen), self._doubt(chosen, uses_hand), among_words
        )

    def _gives_up(self, best: Candidate | None) -> bool:
        """Whether the text's last word is that there is no solution."""
        claims = [] if self._passage.points_back else claim_lines(self._passage, self._target)
        if not claims:
            return False
        rival = best or self._nearest([each for each in self._fragments if each.says_target])
        if rival is None or ends_with_a_claim(self._passage.lines[rival.line], self._target):
            return True
        to_claim, to_rival = min(map(self._distance, claims)), self._distance(rival.line)
        # Within one line, a whole attempt counts for more than a claim, and a fragment for less.
        return to_claim < to_rival if best else to_claim <= to_rival

    def _check_is_about_one_hand(self) -> None:
        """A list of solutions to many hands would be right for each of them."""
        others: set[Hand] = set()
        for equation in self._equations if len(self._equations) > MOST_EXAMPLES else ():
            side = max(equation.sides, key=len)
            if len(NUMERAL.findall(side)) < min(len(self._hand), WORD_HAND_SIZE):
                continue
            with suppress(NotationError):
                tree = self._grammar.parse(side)
                if value_of(tree) == (self._target, 1) and not self._grammar.uses_hand((tree,)):
                    others.add(tuple(sorted(tree.cards)))
            if len(others) > MOST_EXAMPLES:
                raise unreadable(f"it has solutions to more than {MOST_EXAMPLES} other hands")

    @cached_property
    def _fragments(self) -> list[Candidate]:
        return [self._candidate(at, 0) for at in self._arithmetic]

    def _distance(self, line: int) -> int:
        """How far a line is from where the answer stands: first after a label, and else last."""
        return line if self._passage.is_labelled else -line

    def _nearest(self, some: list[Candidate]) -> Candidate | None:
        def rank(each: Candidate) -> tuple[int, bool]:
            return self._distance(each.line), not each.says_target

        return min(some, key=rank, default=None)

    def _candidate(self, at: int, place: int) -> Candidate:
        """The equation from one of its sides on. A number before that side is its result."""
        line, sides, unlike = self._equations[at]
        if place == 0 and len(sides) > 1 and not is_worked(sides[0]) and plain_number(sides[0]):
            place = 1
        kept = sides[place:] + tuple(filter(plain_number, sides[:place]))
        said = plain_number(kept[-1]) if len(kept) > 1 else None
        equation = Equation(line, kept, unlike)
        says_target = False if self._denies(equation) else said and said == (self._target, 1)
        return Candidate((equation,), says_target, at)

    def _denies(self, equation: Equation) -> bool:
        unlike = equation.unlike
        return unlike is not None and plain_number(unlike) in (None, (self._target, 1))

    @cached_property
    def _denied(self) -> set[str]:
        """What is denied once is denied wherever it stands."""
        return {each.sides[0].replace(" ", "") for each in filter(self._denies, self._equations)}

    def _is_denied(self, candidate: Candidate) -> bool:
        return candidate.text in self._denied or any(map(self._denies, candidate.equations))

    def _whole_attempts(self) -> Iterator[Candidate]:
        """The chains and expressions that use the hand, in reading order. None overlap."""
        places = self._arithmetic
        chained = places[:MOST_CHAINED] if self._passage.is_labelled else places[-MOST_CHAINED:]
        end = -1
        for at in places:
            if at <= end:
                continue
            if at in chained and (longest := self._longest_chain(chained[chained.index(at) :])):
                end = longest.end
                yield longest
                continue
            uses_hand = map(self._grammar.side_uses_hand, self._equations[at].sides)
            for place in islice(compress(count(), uses_hand), 1):
                found = self._candidate(at, place)
                yield found._replace(says_target=False) if self._is_denied(found) else found

    def _longest_chain(self, places: list[int]) -> Candidate | None:
        """Of those that start at the first of these equations."""
        spans, joins = [], 0
        stated: tuple[Equation, ...] = ()
        for at in places if self._variant.extras else places[: 2 * len(self._hand)]:
            equations = (*stated, self._equations[at])
            if stated or equations[0].may_run_on:
                spans.append((equations, at))
            if len(equations[-1].sides) > 1:  # Only a last step may leave its result unsaid.
                stated = equations
                if not _ONE_OPERAND.search(equations[-1].sides[0]):  # That uses up no card.
                    joins += 1
            if not stated or joins > len(self._hand):
                break
        for equations, end in reversed(spans):
            with suppress(NotationError):
                for reading in (readings := self._grammar.chains_of(equations)):
                    if len(reading.chain) > 1:
                        result = reading.last_step.result
                        is_denied = any(map(self._denies, equations))
                        says_target = not is_denied and result and result == (self._target, 1)
                        return Candidate(equations, says_target, end, chain([reading], readings))
        return None

    def _last_word(self, best: Candidate) -> Candidate:
        """An attempt does not count if the text carries its result on, or ends on another."""
        later = [each for each in self._equations[best.end + 1 :] if each.is_arithmetic]
        if not later:
            return best
        with suppress(NotationError):
            readings = iter(best.readings or self._grammar.readings(best.equations))
            first = next(readings)
            best = best._replace(readings=chain([first], readings))
            rest = RestOfText(self._passage, self._equations, later, self._grammar, self._question)
            if other := rest.in_place_of(best.equations, first.tree):
                return best._replace(equations=other, readings=None)
        return best

    def _broken_chain(self, fragment: Candidate | None) -> Candidate | None:
        """With no whole attempt: the nearest steps if there are several, else the fragment."""
        steps = [each for each in self._equations if len(each.sides) > 1 and each.is_arithmetic]
        if fragment and self._equations[fragment.end] in steps and len(steps) > 1:
            most = len(self._hand)
            return fragment._replace(
                equations=tuple(steps[:most] if self._passage.is_labelled else steps[-most:])
            )
        return fragment

    def _lone_number(self) -> Candidate:
        """A number alone in its line, or a card that equals the target where cards may be spare."""
        passage, per_line = self._passage, Counter(each.line for each in self._equations)
        may_be_a_card = self._target in self._hand and not self._variant.uses_every_card
        for equation in self._equations if passage.is_labelled else reversed(self._equations):
            is_alone = per_line[equation.line] == 1 and not LETTER.search(
                passage.lines[equation.line]
            )
            if (
                is_alone
                or passage.points_back
                or (may_be_a_card and equation.sides[0] == str(self._target))
            ):
                return Candidate((equation,), None, 0)
            if not passage.is_labelled and equation.line < len(passage.lines) - 1:
                break
        raise unreadable(NO_ATTEMPT)

    def _doubt(self, chosen: Candidate, uses_hand: bool) -> str | None:
        """Arithmetic on the attempt's line that was not understood."""
        used = {side for each in chosen.equations for side in each.sides}
        on_its_line = [each for each in self._equations if each.line == chosen.line]
        sides = [side for each in on_its_line if each.is_arithmetic for side in each.sides]
        for side in filter(None, sides):
            if side not in used and not plain_number(side) and not (uses_hand and _parses(side)):
                return side
        return None


def _parses(side: str) -> bool:
    with suppress(NotationError):
        return bool(parse(side))
    return False


def _completed(whole: list[Candidate]) -> list[Candidate]:
    """Where cards may be spare, every step uses the hand. Keep what is offered as the answer."""
    offered = [each for each in whole if each.says_target is not False]
    if any(each.says_target for each in offered):
        return [each for each in offered if each.says_target]
    everything = " ".join({each.text for each in offered})
    return [each for each in offered if everything.count(each.text) == 1]
