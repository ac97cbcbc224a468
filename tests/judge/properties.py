"""The three promises of strict judging, as assertions on any text. The fuzzer uses them too."""

import ast
import re
from collections import Counter
from fractions import Fraction
from itertools import product

from s24db import check
from s24db.game.variants import VARIANTS
from tests import brute_force

_PLAIN_LINE = re.compile(r"[-+*/()0-9 ]*(=[-+*/()0-9 ]*)+")


def attempt_is_correct(hand, text, target, variant):
    verdict = check(hand, text, target, variant, strict=True)
    return verdict.correct and verdict.expression is not None


def at_most_one_hand(text, hands, targets, variant):
    """Where cards may be spare, many hands can win, but all by the same cards, which they hold."""
    winners = set()
    for hand, target in product(hands, targets):
        verdict = check(hand, text, target, variant, strict=True)
        if verdict.correct and verdict.expression is not None:
            used = sorted(map(int, re.findall("[0-9]+", verdict.expression)))
            assert Counter(used) <= Counter(hand), (hand, used)
            winners.add(tuple(sorted(hand) if VARIANTS[variant].uses_every_card else used))
    assert len(winners) <= 1, winners


def at_most_one_target(text, hands, targets, variant):
    for hand in hands:
        winners = {each for each in targets if attempt_is_correct(hand, text, each, variant)}
        assert len(winners) <= 1, (hand, winners)


def is_plainly_false(line):
    """Whether a line is `a = b` with a side that cannot be read, or with two values.

    Fractions are left out, as `8 / 1/3` has two readings; so are the sides that may run on.
    """
    if (
        not _PLAIN_LINE.fullmatch(line)
        or line.count("=") != 1
        or re.search(r"[0-9)] *\(|\) *[0-9]|[0-9] +[0-9]|\*\*|/.*/", line)
    ):
        return False
    left, right = (re.sub(r"(?<![0-9])0+(?=[0-9])", "", side).strip() for side in line.split("="))
    if not re.match("[0-9(]", left) or not re.search("[0-9]", left) or right.endswith("*"):
        return False  # It may go on from the line before, or to the next.
    try:
        return _value(ast.parse(left, mode="eval").body) != _value(
            ast.parse(right, mode="eval").body
        )
    except (SyntaxError, ZeroDivisionError, KeyError):
        return True


def _value(node):
    if isinstance(node, ast.UnaryOp):
        return {ast.USub: -1}[type(node.op)] * _value(node.operand)
    if isinstance(node, ast.BinOp):
        return brute_force.APPLY[brute_force.SIGNS[type(node.op)]](
            _value(node.left), _value(node.right)
        )
    return Fraction({ast.Constant: getattr(node, "value", 0)}[type(node)])


def never_with_a_false_equation(body, hands, targets, variant):
    """`body` is the content of a tag, whose statements end in a semicolon."""
    statements = body.split(";")
    if VARIANTS[variant].left_to_right:  # There, only a single operation reads as Python reads it.
        statements = [each for each in statements if len(re.findall("[0-9]+", each)) <= 3]
    if not any(map(is_plainly_false, statements)):
        return
    for hand, target in product(hands, targets):
        assert not check(hand, f"<answer>{body}</answer>", target, variant, strict=True), (
            hand,
            target,
        )
