"""Judges the commonest answer, one plain expression over the hand, without building its tree.

It gives the grammar's verdict or none, and a property test holds it to that.
"""

import re
from functools import lru_cache

from s24db.game.notation import NotationError, parse
from s24db.game.questions import Question
from s24db.game.trees import CARD_MARK, write
from s24db.game.values import ORDINARY, Value, calculate
from s24db.game.variants import STANDARD

_PLAIN = re.compile(r"([0-9(][-+*/()0-9 ]{4,99}+)(?:= *+([0-9]{1,18}))?")
_NUMBER = re.compile("([0-9]{1,7})")


def plain_expression(line: str, question: Question) -> tuple[str, Value] | None:
    """How a transcribed line is written and what it makes, if only its value can be wrong."""
    hand, target, variant = question
    plain = _PLAIN.fullmatch(line)
    if variant is not STANDARD or not plain or plain[2] not in (None, str(target)):
        return None
    pieces = _NUMBER.split(plain[1])
    cards = list(map(int, pieces[1::2]))
    if len(hand) < 3 or tuple(sorted(cards)) != hand:
        return None
    if not (shape := _shape("0".join(pieces[::2]))):
        return None
    outline, template = shape
    written = template.format(*cards)
    values: list[Value] = []
    try:
        for mark in outline:
            values.append(
                (cards.pop(), 1)
                if mark == CARD_MARK
                else calculate(mark, values.pop(), values.pop())
            )
    except ZeroDivisionError:
        return None
    return written, values[0]


@lru_cache(maxsize=4096)
def _shape(blanked: str) -> tuple[str, str] | None:
    """For a text with zeros for its cards: its outline backwards, and a template to write it."""
    try:
        tree = parse(blanked)
    except NotationError:
        return None
    signs = [sign for sign in blanked if sign in ORDINARY]
    # Each operator must be ordinary, and be written out: `1) 2+3` and `2(3+4)` take more reading.
    if not len(signs) == len(tree.outline) // 2 == blanked.count("0") - 1 or "~" in tree.outline:
        return None
    return tree.outline[::-1], write(tree).replace("0", "{}")
