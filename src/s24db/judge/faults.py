"""What is wrong with an expression, or with a chain of steps."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from s24db.game.cards import Hand, hand_text
from s24db.game.operators import DECIMAL
from s24db.game.questions import Question
from s24db.game.trees import CARD_MARK, Tree, evaluate, step_text, steps, write
from s24db.game.values import ORDINARY, Value, value_text
from s24db.game.variants import Variant
from s24db.judge.reading import Attempt, Reading, Step, parts, value_of

MOST_READINGS = 50
_NOT_EXTRA = str.maketrans("", "", ORDINARY + CARD_MARK)
Fault = tuple[str, str]
"""A reason and a message."""


class Judged(NamedTuple):
    reason: str
    message: str
    tree: Tree | None = None
    value: Value | None = None
    working: tuple[Tree, ...] | None = None  # For steps: those before the first wrong one.


def judge_attempt(attempt: Attempt, question: Question) -> Judged:
    """The verdict on a right reading if there is one, else on the one that is right the longest."""
    wrong = []
    for reading in islice(attempt.readings, MOST_READINGS):
        judged = _judge(reading, attempt.is_denied, question)
        if judged.reason == "correct":
            return judged
        wrong.append(judged)
    if attempt.not_understood:
        return Judged(
            "unreadable", f"cannot tell what {attempt.not_understood.strip()[:40]} is for"
        )
    return max(wrong, key=lambda judged: len(judged.working or ()))


def _judge(reading: Reading, is_denied: bool, question: Question) -> Judged:
    hand, target, variant = question
    tree, chain, working = reading
    right_steps, fault = _follow(chain, hand, variant) if len(chain) > 1 else (None, None)
    if unwritable := _operator_fault(tree, variant):
        return Judged(*(fault or unwritable), working=right_steps)
    value = value_of(tree)
    fault = (
        fault
        or _card_fault(tree, hand, variant)
        or _rule_fault(tree, value, hand, variant)
        or _step_rule_fault(tree, variant)
        or _value_fault(value, target)
        or next(filter(None, map(_false_side, [chain[-1][0], *working])), None)
    )
    if not fault and is_denied:
        fault = "wrong_step", f"that makes {target}, but the answer itself says that it does not"
    return Judged(*(fault or ("correct", f"that makes {target}")), tree, value, right_steps)


def _follow(
    chain: list[tuple[Step, Tree]], hand: Hand, variant: Variant
) -> tuple[tuple[Tree, ...], Fault | None]:
    """The steps up to the first wrong one, and what is wrong with that."""
    trees, left = tuple(tree for _, tree in chain), Counter(hand)
    for number, (step, tree) in enumerate(chain):
        taken = Counter(_own_cards(tree, trees))
        fault = _operator_fault(tree, variant)
        if not fault and (lacking := taken - left):
            fault = "wrong_cards", f"there is no {next(iter(lacking))} left to use"
        fault = (
            fault
            or _rule_fault(tree, value_of(tree), hand, variant)
            or _false_side(step)
            or _step_rule_fault(tree, variant)
        )
        if fault:
            sides = " = ".join(map(_as_written, (step.tree, *step.said)))
            return trees[:number], (fault[0], f"step {number + 1} ({sides[:60]}): {fault[1]}")
        left -= taken
    return trees, None


def _own_cards(tree: Tree, other_steps: tuple[Tree, ...]) -> Iterator[int]:
    for operand in tree.operands:
        if not operand.operator:
            yield operand.cards[0]
        elif operand not in other_steps:
            yield from _own_cards(operand, other_steps)


def _as_written(tree: Tree) -> str:
    def decimal(match: re.Match[str]) -> str:
        digits = match[1].zfill(len(match[2]) + 1)
        return f"{digits[: -len(match[2])]}.{digits[-len(match[2]) :]}"

    return re.sub(r"([0-9]+)\.1(0+)", decimal, write(tree))


def _operator_fault(tree: Tree, variant: Variant) -> Fault | None:
    for symbol in tree.outline.translate(_NOT_EXTRA):
        if symbol != DECIMAL.symbol:
            return "illegal_operator", "only + - * / may be used, each between two numbers"
    if DECIMAL.symbol in tree.outline:
        number = next(part for part in parts(tree) if part.operator == DECIMAL.symbol)
        return "wrong_cards", f"{_as_written(number)[:40]} is not one of the cards"
    return None


def _card_fault(tree: Tree, hand: Hand, variant: Variant) -> Fault | None:
    if sorted(tree.cards) == sorted(hand):
        return None
    for card in tree.cards:
        if card not in hand:
            return "wrong_cards", f"{card} is not one of the cards"
    for card in Counter(tree.cards) - Counter(hand):
        return "wrong_cards", f"the {card} is used more often than it was dealt"
    if not variant.uses_every_card:
        return None
    card = min(Counter(hand) - Counter(tree.cards))
    unused = f"the {card} is not used" if hand.count(card) == 1 else f"not every {card} is used"
    return "wrong_cards", unused


def _rule_fault(tree: Tree, value: Value | None, hand: Hand, variant: Variant) -> Fault | None:
    if variant.ordered:
        starts = [0] if variant.left_to_right else range(len(hand))
        if not any(hand[start : start + len(tree.cards)] == tree.cards for start in starts):
            return "wrong_order", f"the cards must stay in the order {hand_text(hand)}"
    if not variant.allows_shape(tree):
        return "wrong_shape", variant.shape.rule
    return ("division_by_zero", "that divides by zero") if value is None else None


def _step_rule_fault(tree: Tree, variant: Variant) -> Fault | None:
    for step in () if variant.least_step is None else steps(tree):
        if not variant.allows_step(evaluate(step)):
            return "illegal_step", f"{step_text(step)}, but {variant.step_rule}"
    return None


def _value_fault(value: Value | None, target: int) -> Fault | None:
    if value is None or value == (target, 1):
        return None
    return "wrong_value", f"that makes {value_text(value)}, not {target}"


def _false_side(step: Step) -> Fault | None:
    value = value_of(step.tree) if step.said else None
    for side in step.said:
        if value is None or value_of(side) != value:
            made = value_text(value) if value else "no number"
            return "wrong_step", f"that makes {made}, not {_as_written(side)[:40]}"
    return None
