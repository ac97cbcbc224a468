"""Whether what follows an attempt takes it back, by going on from it or by giving another."""

import re
from typing import NamedTuple

from s24db.game.questions import Question
from s24db.game.trees import Tree
from s24db.judge.equations import Equation, literal, plain_number
from s24db.judge.grammar import parts, value_of
from s24db.judge.hand_grammar import HandGrammar
from s24db.judge.passage import Passage

_FINAL = re.compile(r"\bfinal\b|answer is|solution(?: is|:)|最终|答案", re.IGNORECASE)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:second thoughts?|actually|instead|rather|wait|sorry|oops|i meant?|correction)\b"
    "|不对|应该是",
    re.IGNORECASE,
)
Equations = tuple[Equation, ...]


class RestOfText(NamedTuple):
    passage: Passage
    equations: list[Equation]  # All that the passage has.
    later: list[Equation]  # The arithmetic after the attempt.
    grammar: HandGrammar
    question: Question

    def in_place_of(self, attempt: Equations, tree: Tree) -> Equations | None:
        """What is judged instead of this attempt, if anything is."""
        line = attempt[-1].line
        return (
            self._called_final(line, tree)
            or self._with_other_cards(line, tree)
            or self._carried_on(attempt, tree)
        )

    def _called_final(self, line: int, tree: Tree) -> Equations | None:
        lines = set() if self.passage.is_labelled else {each.line for each in self.later} - {line}
        last = max((each for each in lines if self._is_led_by(_FINAL, each)), default=None)
        final = tuple(each for each in self.later if each.line == last)
        is_another = final and not self.grammar.is_working(self.grammar.steps(final), tree)
        return final if is_another else None

    def _with_other_cards(self, line: int, tree: Tree) -> Equations | None:
        """A later answer that is said to make the target, but with other cards than the hand."""
        hand, target, _ = self.question
        said = [(target, 1) in map(plain_number, each.sides) for each in self.later]
        if not any(said):
            return None
        up_to_last = self.later[: len(said) - said[::-1].index(True)]
        thinks_again = self._is_led_by(_SECOND_THOUGHTS, up_to_last[-1].line)
        if not thinks_again and (self.passage.is_labelled or up_to_last[-1].line == line):
            return None
        # Without such words, a shorter expression is likelier to be the first one, worked out.
        least_cards = 2 if thinks_again else max(len(tree.cards), 3)
        for step_count in reversed(range(1, len(hand))):
            steps = self.grammar.steps(equations := up_to_last[-step_count:])
            if other := next(self.grammar.chains(steps), None):
                if self.grammar.uses_hand(other.trees) or self.grammar.is_working(steps, tree):
                    return None
                return tuple(equations) if len(other.tree.cards) >= least_cards else None
        return None

    def _carried_on(self, attempt: Equations, tree: Tree) -> Equations | None:
        following = self.grammar.steps(self.later[:1])[0].tree
        is_a_check = value_of(following) in map(value_of, parts(tree))  # As 24/6=4 is.
        uses_result = (self.question.target, 1) in map(literal, parts(following))
        return (*attempt, self.later[0]) if uses_result and not is_a_check else None

    def _is_led_by(self, words: re.Pattern[str], line: int) -> bool:
        """Whether the line has these words, or the line of prose before it does."""
        is_led_in = line > 0 and all(each.line != line - 1 for each in self.equations)
        first = line - 1 if is_led_in else line
        return any(map(words.search, self.passage.lines[first : line + 1]))
