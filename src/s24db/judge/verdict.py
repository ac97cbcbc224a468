"""Judges an answer exactly."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from s24db.game.cards import Hand, cards_in_json
from s24db.game.decks import Deck
from s24db.game.notation import NotationError
from s24db.game.numerals import as_played
from s24db.game.questions import Question
from s24db.game.scales import Reason
from s24db.game.trees import write
from s24db.game.values import Value, value_text
from s24db.game.variants import Variant
from s24db.judge.faults import Judged, judge_attempt, value_verdict
from s24db.judge.final_answer import Chooser
from s24db.judge.messages import Answer, answer_text
from s24db.judge.passage import narrow
from s24db.judge.shortcut import plain_expression
from s24db.judge.strict import read_whole
from s24db.judge.transcript import transcribe
from s24db.judge.words import is_a_claim
from s24db.solving.countdown import points
from s24db.solving.moves import Move
from s24db.solving.one_solution import one_solution

MAX_JUDGED_CARDS = 16
VERDICT_KEYS = "cards", "target", "variant", "correct", "reason", "expression", "message", "value"


@dataclass(unsafe_hash=True, slots=True, kw_only=True)  # Not frozen, for speed, as `Puzzle` is.
class Verdict:
    """The judgement of one answer, which is true if the answer is correct."""

    cards: Hand
    target: int
    variant: str
    correct: bool
    reason: Reason
    expression: str | None
    message: str
    value: str | None
    points: int | None  # What it scores in `countdown`, where a near miss counts.
    # The next four are set by `explain`.
    steps: tuple[Move, ...] | None = None
    solution_rank: int | None = None
    solution_count: int | None = None
    unfinished: bool | None = None  # Whether each step is right, and there are numbers left.
    question: int | None = None  # Its number from 1, where a file is marked against questions.
    worksheet: int | None = None  # The number of the question's sheet, if its list has sheets.

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        judgement = "Correct" if self.correct else f"Wrong ({self.reason})"
        score = "" if self.points is None else f" It scores {self.points} points."
        read_as = f" Read as {self.expression}" if self.expression else ""
        return f"{judgement}: {self.message}.{score}{read_as}"

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db check --format json` prints."""
        record = {key: getattr(self, key) for key in VERDICT_KEYS} | {
            "cards": cards_in_json(self.cards)
        }
        if self.question is not None:
            record["question"] = self.question
        if self.worksheet is not None or not self.cards:
            record["worksheet"] = self.worksheet
        if self.points is not None:
            record["points"] = self.points
        if self.steps is None:
            return record
        return record | {
            "steps": [step.to_dict() for step in self.steps],
            "solution_rank": self.solution_rank,
            "solution_count": self.solution_count,
        }


def judge_answer(
    question: Question, answer: Answer, deck: Deck, explain: bool = False, strict: bool = False
) -> Verdict:
    """The deck says what J, Q, K and the suits count."""
    hand, target, rules = question
    if (
        not (strict or explain)
        and type(answer) is str
        and answer.isascii()
        and (plain := plain_expression(answer, question))
    ):
        return _verdict(question, *value_verdict(plain[1], target), *plain)  # Nothing to narrow.
    card_is_answer = target in hand and not rules.uses_every_card
    try:
        passage = narrow(answer_text(answer) or "", None if card_is_answer else str(target), strict)
        attempt = None
        if not (strict and is_a_claim(passage.lines, target)):
            lines = [transcribe(line, deck.spelling, rules, strict) for line in passage.lines]
            if len(lines) == 1 and not explain and (plain := plain_expression(lines[0], question)):
                return _verdict(question, *value_verdict(plain[1], target), *plain)
            if strict:
                attempt = read_whole(passage, lines, question)
            else:
                attempt = Chooser(passage, lines, question).choose()
        judged = judge_attempt(attempt, question) if attempt else _judge_claim_of_none(*question)
    except NotationError as error:
        judged = Judged(error.reason, str(error))
    expression = write(judged.tree) if judged.tree else None
    verdict = _verdict(question, judged.reason, judged.message, expression, judged.value)
    return _explained(verdict, judged, rules) if explain else verdict


def _verdict(
    question: Question, reason: Reason, message: str, expression: str | None, value: Value | None
) -> Verdict:
    return Verdict(
        cards=question.hand,
        target=question.target,
        variant=question.variant.name,
        correct=reason == "correct",
        reason=reason,
        expression=expression,
        message=message,
        value=value and value_text(value),
        points=_points(question.target, reason, value) if question.variant.scores_nearest else None,
    )


def verdict_without_a_puzzle(like: Question, number: int) -> Verdict:
    """On an answer in a row that fits no worksheet. It has no cards."""
    message = "no answer in this row has the cards of its question on any sheet"
    verdict = _verdict(like._replace(hand=()), "unreadable", message, None, None)
    return replace(verdict, question=number)


def _points(target: int, reason: Reason, value: Value | None) -> int:
    is_legal = reason in ("correct", "wrong_value")
    return points(value[0], target) if is_legal and value and value[1] == 1 else 0


@lru_cache(maxsize=4096)
def _judge_claim_of_none(hand: Hand, target: int, variant: Variant) -> Judged:
    if len(hand) > variant.most_cards:
        limit = (
            f"a claim that there is no solution can be judged for up to {variant.most_cards} cards"
        )
        return Judged("unreadable", limit)
    if one_solution(Question(hand, target, variant)):
        return Judged("solvable", f"there is a way to make {target} with these cards")
    return Judged("correct", f"these cards cannot make {target}{variant.within_bound}")


def _explained(verdict: Verdict, judged: Judged, variant: Variant) -> Verdict:
    # Only this needs the solver.
    from s24db.judge.explanation import is_unfinished, rank_and_count, replay

    puzzle, tree = (verdict.cards, verdict.target, variant), judged.tree
    if tree and len(tree.cards) > 2 * MAX_JUDGED_CARDS:
        tree = None  # Nothing like the hand, and too deep to walk.
    working = judged.working if judged.working is not None else [tree] if tree else []
    if tree and (played := as_played((tree,), verdict.cards, variant)[0]).joins_in_order:
        puzzle = played.hand, verdict.target, variant
    rank, count = rank_and_count(tree if verdict.correct else None, *puzzle)
    steps = tuple(replay(working, tree, *puzzle))
    unfinished = not verdict.correct and is_unfinished(judged, working, steps)
    return replace(
        verdict, steps=steps, solution_rank=rank, solution_count=count, unfinished=unfinished
    )
