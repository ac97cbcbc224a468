"""What is wrong with an expression, or with a chain of steps."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from s24db.game.cards import Card, Hand, hand_text
from s24db.game.numerals import Played, as_played
from s24db.game.operators import DECIMAL, EXTRAS, JOIN, MOST_DIGITS, Operator
from s24db.game.questions import Question
from s24db.game.scales import Reason
from s24db.game.trees import CARD_MARK, Tree, evaluate, step_text, write
from s24db.game.values import ORDINARY, Value, value_text
from s24db.game.variants import ANY_BRACKETS, Variant, variant_named, variant_of
from s24db.judge.grammar import Attempt, Reading, Step, parts, value_of

MOST_READINGS = 50
_NOT_EXTRA = str.maketrans("", "", ORDINARY + CARD_MARK)
Fault = tuple[Reason, str]
"""A reason and a message."""


class Judged(NamedTuple):
    reason: Reason
    message: str
    tree: Tree | None = None
    value: Value | None = None
    working: tuple[Tree, ...] | None = None  # For steps: those before the first wrong one.
    statements: tuple[Step, ...] | None = None  # All that it says, unless a step was found wrong.


def judge_attempt(attempt: Attempt, question: Question) -> Judged:
    """The verdict on a right reading if there is one, else on the one that is right the longest."""
    wrong = []
    for reading in islice(attempt.readings, MOST_READINGS):
        for played in as_played(reading.trees, question.hand, question.variant):
            judged = _judge(reading, played, attempt.is_denied, question)
            if judged.reason == "correct":
                return judged
            wrong.append(judged)
    if attempt.not_understood:
        return Judged(
            "unreadable", f"cannot tell what {attempt.not_understood.strip()[:40]} is for"
        )
    verdict = max(wrong, key=lambda judged: len(judged.working or ()))
    if verdict.tree and (number := _number_in_prose(verdict.tree, attempt, question)):
        return Judged("unreadable", f"the words around {value_text(number)} are not understood")
    return verdict


def _number_in_prose(tree: Tree, attempt: Attempt, question: Question) -> Value | None:
    """A number that prose may be working with: a card that the tree lacks, or one that is no card.

    Then the answer may be right, in words that the judge does not know.
    """
    if not (suspects := attempt.among_words - {(question.target, 1)}):
        return None
    hand, used = Counter(question.hand), Counter(tree.cards)
    unexplained = list(used - hand)
    # Where cards may be spare, one that is only mentioned says little unless the target is too.
    if question.variant.uses_every_card or (question.target, 1) in attempt.among_words:
        unexplained += hand - used
    numbers = [card.as_integer_ratio() for card in unexplained]
    # With spare cards, the tree may be just one part of the answer, as in "where 100 is 5*5*4".
    if not question.variant.uses_every_card and unexplained and (value := value_of(tree)):
        numbers.append(value)
    return next((each for each in numbers if each in suspects), None)


def _judge(reading: Reading, played: Played, is_denied: bool, question: Question) -> Judged:
    (_, target, variant), hand, working = question, played.hand, reading.working
    tree, *own_steps = played.trees
    chain = [(step, own) for (step, _), own in zip(reading.chain, own_steps, strict=True)]
    if not played.joins_in_order:
        return Judged(*_out_of_order(question.hand), tree)
    statements = (*(step for step, _ in chain), *working)
    unwritable, of_a_step = _operator_fault(tree, variant), None
    value = None if unwritable else value_of(tree)
    fault = (
        unwritable
        or _card_fault(tree, hand, variant)
        or _rule_fault(tree, value, hand, variant)
        or _step_rule_fault(tree, variant)
        or _value_fault(value, target)
        or next(filter(None, map(false_side, statements)), None)
    )
    right_steps = tuple(own_steps) if len(chain) > 1 else None
    if fault and right_steps:  # A wrong step is named before any fault of the whole.
        right_steps, of_a_step = _follow(chain, hand, variant)
        fault = of_a_step or (fault[0] == "wrong_cards" and _loose_ends(own_steps)) or fault
    if not fault and is_denied:
        fault = "wrong_step", f"that makes {target}, but the answer itself says that it does not"
    return Judged(
        *(fault or value_verdict((target, 1), target)),
        None if unwritable else tree,
        value,
        right_steps,
        None if of_a_step else statements,
    )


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
            or false_side(step)
            or _step_rule_fault(tree, variant)
        )
        if fault:
            sides = " = ".join(map(_as_written, (step.tree, *step.said)))
            return trees[:number], (fault[0], f"step {number + 1} ({sides[:60]}): {fault[1]}")
        left -= taken
    return trees, None


def _loose_ends(trees: list[Tree]) -> Fault | None:
    """The results that no other step takes up, if there are several."""
    taken = {part for tree in trees for part in parts(tree)[1:]}
    ends = [_shortened(evaluate(tree)) for tree in trees if tree not in taken]
    return ("wrong_cards", f"{' and '.join(ends)} are never joined") if len(ends) > 1 else None


def _own_cards(tree: Tree, other_steps: tuple[Tree, ...]) -> Iterator[Card]:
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
    for banned in variant.bans_broken(tree):
        return "illegal_operator", f"that uses {banned.school}, against the ban {banned.ban}"
    if not (unusual := tree.outline.translate(_NOT_EXTRA)):
        return None
    if lacking := [
        each for each in EXTRAS.values() if each.symbol in unusual and each not in variant.extras
    ]:
        return "illegal_operator", f"that needs the extra {_needs(lacking, variant)}"
    if DECIMAL.symbol in tree.outline:
        number = next(part for part in parts(tree) if part.operator == DECIMAL.symbol)
        return "wrong_cards", f"{_as_written(number)[:40]} is not one of the cards"
    return None


def _card_fault(tree: Tree, hand: Hand, variant: Variant) -> Fault | None:
    if sorted(tree.cards) == sorted(hand):
        return None
    for card in tree.cards:
        if card not in hand:
            joining = variant_of(variant.base, variant.operators | {JOIN})
            fits_if_joined = (
                joining != variant and card in as_played((tree,), hand, joining)[0].hand
            )
            hint = (
                f"; joining them needs the extra {_needs([JOIN], variant)}"
                if fits_if_joined
                else ""
            )
            return "wrong_cards", f"{card} is not one of the cards{hint}"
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
            return _out_of_order(hand)
    if not variant.allows_shape(tree):
        return "wrong_shape", variant.shape.rule
    return None if value else _why_no_value(tree)


def _out_of_order(hand: Hand) -> Fault:
    return "wrong_order", f"the cards must stay in the order {hand_text(hand)}"


def _why_no_value(tree: Tree) -> Fault | None:
    try:
        evaluate(tree)
    except ZeroDivisionError:
        return "division_by_zero", "that divides by zero"
    except OverflowError:
        return "unreadable", f"a number in it has more than {MOST_DIGITS:,} digits"
    except ArithmeticError as error:
        return "illegal_step", str(error)
    return None


def _needs(extras: Iterable[Operator], variant: Variant) -> str:
    names = "".join(f"+{extra.extra}" for extra in extras)
    if variant.shape is not ANY_BRACKETS:
        return f"{names}, which {variant.name} cannot take"
    return f"{names}, as in the variant {variant_named(variant.name + names).name}"


def _step_rule_fault(tree: Tree, variant: Variant) -> Fault | None:
    if step := variant.illegal_step(tree):
        demand = f"every step must give a whole number, {variant.least_step} or more"
        return "illegal_step", f"{step_text(step)}, but {demand}"
    return None


def _value_fault(value: Value | None, target: int) -> Fault | None:
    return None if value is None or value == (target, 1) else value_verdict(value, target)


def value_verdict(value: Value, target: int) -> Fault:
    """The reason and the message for an expression that breaks no rule."""
    if value == (target, 1):
        return "correct", f"that makes {target}"
    return "wrong_value", f"that makes {_shortened(value)}, not {target}"


def false_side(step: Step) -> Fault | None:
    value = value_of(step.tree) if step.said else None
    for side in step.said:
        if value is None or value_of(side) != value:
            made = _shortened(value) if value else "no number"
            return "wrong_step", f"that makes {made}, not {_as_written(side)[:40]}"
    return None


def _shortened(value: Value) -> str:
    text = value_text(value)
    return text if len(text) <= 60 else f"{text[:20]}... ({len(text):,} characters)"
