"""What is wrong with an expression, or with a chain of steps."""

from collections import Counter
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from s24db.game.cards import Hand, hand_text
from s24db.game.notation import NotationError, parse
from s24db.game.trees import Tree, evaluate, step_text, steps
from s24db.game.values import Value, value_text
from s24db.game.variants import Variant
from s24db.judge.choosing import Attempt
from s24db.judge.equations import plain_number
from s24db.judge.steps import Follower, Reading, read_side, with_fractions_bracketed

Fault = tuple[str, str]
"""A reason and a message."""


class Judged(NamedTuple):
    reason: str
    message: str
    tree: Tree | None = None
    value: Value | None = None
    working: tuple[Tree, ...] | None = None  # For steps: those before the first wrong one.


def judge_expression(attempt: Attempt, hand: Hand, target: int, variant: Variant) -> Judged:
    """Raises NotationError."""
    assert attempt.expression is not None
    tree = parse(attempt.expression, variant.left_to_right)
    value = _value_of(tree)
    fault = (
        _card_fault(tree, hand, variant)
        or _order_fault(tree, hand, variant)
        or _shape_fault(tree, value, variant)
        or _step_rule_fault(tree, variant)
        or _value_fault(value, target)
        or _denial(attempt, target, variant)
    )
    return Judged(*(fault or ("correct", f"that makes {target}")), tree, value)


def judge_steps(attempt: Attempt, hand: Hand, target: int, variant: Variant) -> Judged:
    """The verdict on a right reading if there is one, else on the one that is right the longest."""
    follower, best = Follower(hand, variant), None
    known = [attempt.reading] if attempt.reading else []
    for game in chain(known, follower.readings(follower.start, attempt.equations)):
        judged = _judge_game(game, attempt, hand, target, variant)
        if judged.reason == "correct":
            return judged
        if best is None or _progress(judged) > _progress(best):
            best = judged
    return best or _judge_unplayable(attempt, hand, variant)


def _progress(judged: Judged) -> tuple[int, int]:
    return len(judged.tree.cards if judged.tree else ()), len(judged.working or ())


def _judge_game(
    game: Reading, attempt: Attempt, hand: Hand, target: int, variant: Variant
) -> Judged:
    tree = game.steps[-1].tree
    value = _value_of(tree)
    working, fault = _follow(game, hand, variant)
    fault = fault or _card_fault(tree, hand, variant) or _value_fault(value, target)
    if not fault and attempt.says_target is False:
        fault = "wrong_step", f"the answer itself says that this is not {target}"
    return Judged(*(fault or ("correct", f"that makes {target}")), tree, value, working)


def _follow(game: Reading, hand: Hand, variant: Variant) -> tuple[tuple[Tree, ...], Fault | None]:
    """The steps up to the first wrong one, and what is wrong with that."""
    for number, (tree, sides) in enumerate(game.steps):
        value = _value_of(tree)
        fault = (
            _order_fault(tree, hand, variant)
            or _shape_fault(tree, value, variant)
            or _false_side(sides[1:], value, variant)
            or _step_rule_fault(tree, variant)
        )
        if fault:
            working = tuple(step.tree for step in game.steps[:number])
            return working, (fault[0], f"{_step_name(number, sides)}: {fault[1]}")
    return tuple(step.tree for step in game.steps), None


def _judge_unplayable(attempt: Attempt, hand: Hand, variant: Variant) -> Judged:
    """Some step takes a number that is not in hand, unless an earlier one is wrong already."""
    follower = Follower(hand, variant, by_value=True)
    game = follower.start
    for equation in attempt.equations:
        after = next(follower.play(game, equation.sides), None)
        if after is None:
            break
        game = after
    working, fault = _follow(game, hand, variant)
    if fault is None:
        name = _step_name(len(game.steps), equation.sides)
        try:
            lacking = follower.lacking(game, equation.sides[0])
            fault = "wrong_cards", f"{name}: there is no {lacking} left to use"
        except NotationError as error:
            fault = error.reason, f"{name}: {error}"
    return Judged(*fault, working=working)


def _step_name(number: int, sides: list[str]) -> str:
    return f"step {number + 1} ({' = '.join(side.replace(' ', '') for side in sides)[:60]})"


def _value_of(tree: Tree) -> Value | None:
    try:
        return evaluate(tree)
    except ZeroDivisionError:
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


def _order_fault(tree: Tree, hand: Hand, variant: Variant) -> Fault | None:
    if not variant.ordered:
        return None
    size = len(tree.cards)
    starts = [0] if variant.left_to_right else range(len(hand))
    if any(hand[start : start + size] == tree.cards for start in starts):
        return None
    return "wrong_order", f"the cards must stay in the order {hand_text(hand)}"


def _shape_fault(tree: Tree, value: Value | None, variant: Variant) -> Fault | None:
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


def _false_side(sides: list[str], value: Value | None, variant: Variant) -> Fault | None:
    """The first side that can be read, and has another value."""
    for side in sides:
        if plain_number(side) == value or value is None:
            continue
        readings = set()
        for text in side, with_fractions_bracketed(side):
            for left_to_right in {False, variant.left_to_right}:
                with suppress(NotationError, ZeroDivisionError):
                    readings.add(read_side(text, left_to_right).value())
        if readings and value not in readings:
            return "wrong_step", f"that makes {value_text(value)}, not {side.replace(' ', '')[:40]}"
    return None


def _denial(attempt: Attempt, target: int, variant: Variant) -> Fault | None:
    """For an expression that does make the target: what the text says against it."""
    if attempt.says_target is False:
        return "wrong_step", f"that makes {target}, but the answer itself says that it does not"
    sides = attempt.equations[0].sides
    later = sides[sides.index(attempt.expression or "") + 1 :]
    return _false_side(later, (target, 1), variant) if later else None
