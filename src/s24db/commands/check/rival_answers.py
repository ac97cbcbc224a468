"""Whether the column that would be marked is the key, and an unread one has the real answers."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from s24db.game.cards import is_hand
from s24db.game.decks import Deck
from s24db.game.questions import Question
from s24db.judge.verdict import judge_answer
from s24db.reading.column_names import column_key
from s24db.reading.columns import two_answers
from s24db.reading.roles import Roles
from s24db.reading.unread_columns import is_named_as_the_key, unread

_NEVER_THE_KEY = ("completion", "response", "generation", "generations", "messages")
_MAY_BE_ARITHMETIC = re.compile(r"(?i)[0-9ajqk][^0-9]+[0-9ajqk]")


def rival_answer(
    fields: Mapping[str, Any], roles: Roles, question: Question, deck: Deck
) -> str | None:
    """Why this row cannot be marked without a guess, as the end of a sentence."""
    (answer,), *_ = roles.options["answer"]
    if roles.are_verdicts or column_key(answer) in _NEVER_THE_KEY:
        return None
    for path, text in _unread_texts(fields, roles.read):
        is_the_key = any(is_named_as_the_key(column_key(each)) for each in path.split("."))
        is_our_working = "solutions" in fields and path.endswith("steps")
        if is_the_key or is_our_working or not _MAY_BE_ARITHMETIC.search(text) or is_hand(text):
            continue
        verdict = judge_answer(question, text, deck)
        is_an_attempt = verdict.expression and not verdict.expression.isdecimal()
        if is_an_attempt and verdict.reason != "wrong_cards":
            return two_answers(answer, path)
    return None


def _unread_texts(fields: Mapping[str, Any], read: set[str]) -> Iterator[tuple[str, str]]:
    for path, _, value in unread(fields, read):
        if isinstance(value, str):
            yield path, value
        elif isinstance(value, list):
            yield from (
                (f"{path}.{at}", each) for at, each in enumerate(value) if type(each) is str
            )
