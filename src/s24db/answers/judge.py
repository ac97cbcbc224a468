"""Judges an answer exactly."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from s24db.answers.final_answer import final_expression
from s24db.game.cards import Hand, HandLike, hand_text
from s24db.game.decks import read_deck
from s24db.game.notation import NotationError, parse
from s24db.game.trees import Tree, evaluate, step_text, steps, write
from s24db.game.values import value_text
from s24db.game.variants import Variant
from s24db.solving.search import Search


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The judgement of one answer."""

    cards: tuple[int, ...]
    target: int
    variant: str
    reason: str
    expression: str | None
    message: str

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    def __bool__(self) -> bool:
        """So that `if check(...)` does not pass every answer."""
        return self.correct

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db check --format json` prints."""
        return {
            "cards": list(self.cards),
            "target": self.target,
            "variant": self.variant,
            "correct": self.correct,
            "reason": self.reason,
            "expression": self.expression,
            "message": self.message,
        }


def check(
    cards: HandLike,
    answer: str,
    target: int | None = None,
    variant: str | None = None,
    *,
    deck: str | None = None,
) -> Verdict:
    """Judge an answer. A bad hand, target or variant raises InputError; no answer text raises."""
    played_with = read_deck(deck)
    hand, target, rules = played_with.puzzle(cards, target, variant)
    expression = None
    try:
        text = final_expression(
            answer if isinstance(answer, str) else "", played_with.defaults.faces
        )
        if text is None:
            reason, message = _judge_claim_of_none(hand, target, rules)
        else:
            tree = parse(text, rules.left_to_right)
            expression = write(tree)
            reason, message = _judge_tree(tree, hand, target, rules)
    except NotationError as error:
        reason, message = error.reason, str(error)
    return Verdict(
        cards=hand,
        target=target,
        variant=rules.name,
        reason=reason,
        expression=expression,
        message=message,
    )


@lru_cache(maxsize=4096)
def _judge_claim_of_none(hand: Hand, target: int, variant: Variant) -> tuple[str, str]:
    if Search(hand, variant).reaches((target, 1)):
        return "solvable", f"there is a way to make {target} with these cards"
    return "correct", f"these cards cannot make {target}"


def _judge_tree(tree: Tree, hand: Hand, target: int, variant: Variant) -> tuple[str, str]:
    spare_cards_allowed = not variant.uses_every_card and Counter(tree.cards) <= Counter(hand)
    if sorted(tree.cards) != sorted(hand) and not spare_cards_allowed:
        return "wrong_cards", _card_mistake(tree.cards, hand)
    if variant.ordered and tree.cards != hand:
        return "wrong_order", f"the cards must stay in the order {hand_text(hand)}"
    if not variant.allows_shape(tree):
        return "wrong_shape", variant.shape.rule
    try:
        value = evaluate(tree)
    except ZeroDivisionError:
        return "division_by_zero", "that divides by zero"
    if variant.least_step is not None:
        for step in steps(tree):
            if not variant.allows_step(evaluate(step)):
                return "illegal_step", f"{step_text(step)}, but {variant.step_rule}"
    if value != (target, 1):
        return "wrong_value", f"that makes {value_text(value)}, not {target}"
    return "correct", f"that makes {target}"


def _card_mistake(used: Hand, hand: Hand) -> str:
    for card in used:
        if card not in hand:
            return f"{card} is not one of the cards"
    for card in Counter(used) - Counter(hand):
        return f"the {card} is used more often than it was dealt"
    card = min(Counter(hand) - Counter(used))
    return f"the {card} is not used" if hand.count(card) == 1 else f"not every {card} is used"
