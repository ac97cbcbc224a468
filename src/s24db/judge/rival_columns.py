"""Whether an unread column holds the real answers or the target, going by what is in it.

This is the one place that looks at the contents, for files and for `reward`. Columns that give
themselves away by their names are caught before, in `reading.columns`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

from s24db.game.cards import is_hand
from s24db.game.decks import Deck
from s24db.game.questions import Question
from s24db.game.targets import read_target
from s24db.judge.messages import answer_texts
from s24db.judge.verdict import VERDICT_KEYS, judge_answer
from s24db.reading.column_names import column_key
from s24db.reading.columns import OWNERS, Columns, target_in_doubt, two_answers, whole_if_it_is
from s24db.reading.rows import Row
from s24db.reading.unread_columns import unread, unread_target
from s24db.support.errors import InputError

ROWS_LOOKED_AT = 100
_MAY_BE_THE_KEY = ("answer", "model answer", "expression", "output", "答案")
# The names of a key, and those of our own output that hold solutions.
_PLAINLY_THE_KEY = re.compile(
    r"(?:nearest )?(?:solutions?|hint)|(?:good |losing )?moves|targets?|label"
    "|参考答案|标准答案|正确答案"
    r"|(?:.* )?(?:key|expected|gold|reference|ref|correct|true|ground truth)(?: .*)?"
)
# Whole numbers about a pupil or a run, which an answer may come to by chance.
_PLAINLY_NO_TARGET = re.compile(
    rf"(?:.* )?(?:{'|'.join(OWNERS)}|age|score|marks?|points|tokens|index|idx|seed|date|time|year"
    r"|class|grade|sheet|row|no|#|年龄|学号|得分|分数|序号)|unnamed: [0-9]+|"
)
_MAY_BE_ARITHMETIC = re.compile(r"(?i)[0-9ajqk][^0-9]+[0-9ajqk]")


class Evidence:
    """What the first rows of a file show. It takes them as they come."""

    def __init__(self, columns: Columns, deck: Deck) -> None:
        self._columns, self._deck = columns, deck
        # By column, over the rows in which it has another number than the deck's target: how many
        # answers come to its number, and how many to that target.
        self._to_its_number: Counter[str] = Counter()
        self._to_the_usual: Counter[str] = Counter()

    def fault_after(self, rows: Sequence[tuple[Row, Question]]) -> str | None:
        """Why the file cannot be marked without a guess, as the end of a sentence."""
        for row, question in rows:
            names = tuple(row.input)
            others = list(_leaves(row.input, self._columns.names_read(names)))
            if (answer := self._answer_that_may_be_the_key(names)) and (
                rival := self._rival_answer(others, question, "solutions" in names)
            ):
                return two_answers(answer, rival)
            if self._columns.assumes_target(names):
                self._count_values(row, others, question)
        for path, count in self._to_its_number.most_common():
            if count and count >= self._to_the_usual[path]:
                return target_in_doubt(path)
        return None

    def _answer_that_may_be_the_key(self, names: tuple[str, ...]) -> str | None:
        if "answer" in self._columns.chosen or set(VERDICT_KEYS).issubset(names):
            return None
        (name,), *_ = self._columns.roles_in(names)["answer"]
        return name if column_key(name) in _MAY_BE_THE_KEY else None

    def _rival_answer(
        self, others: list[tuple[str, Any]], question: Question, has_solutions: bool
    ) -> str | None:
        for path, value in others:
            if not isinstance(value, str) or not _MAY_BE_ARITHMETIC.search(value) or is_hand(value):
                continue
            keys = map(column_key, path.split("."))
            if any(map(_PLAINLY_THE_KEY.fullmatch, keys)) or (
                has_solutions and path.endswith("steps")
            ):
                continue
            verdict = judge_answer(question, value, self._deck)
            is_an_attempt = verdict.expression and not verdict.expression.isdecimal()
            if is_an_attempt and verdict.reason != "wrong_cards":
                return path
        return None

    def _count_values(self, row: Row, others: list[tuple[str, Any]], question: Question) -> None:
        numbers = {
            path: number
            for path, value in others
            if (number := _whole_number(value)) not in (None, question.target)
            if not _PLAINLY_NO_TARGET.fullmatch(column_key(path.rpartition(".")[2]))
        }
        for text in (answer_texts(row.answer) or ()) if numbers else ():
            value = judge_answer(question, text, self._deck).value
            for path, number in numbers.items():
                self._to_its_number[path] += value == str(number)
                self._to_the_usual[path] += value == str(question.target)


def target_of_a_batch(rows: Sequence[Mapping[str, Any]]) -> str | None:
    """Which of the unread columns of a trainer's batch may be the target, if any.

    The answers are not asked, as they differ from batch to batch, and a training run must stop at
    its first step or never. So any column with a whole number in each row is in doubt.
    """
    whole: list[set[str]] = []
    for row in rows:
        if path := unread_target(row, set()):
            return path
        whole.append(
            {path for path, value in _leaves(row, set()) if _whole_number(value) is not None}
        )
    return min(set.intersection(*whole), default=None) if whole else None


def _leaves(fields: Mapping[str, Any], read: set[str]) -> Iterator[tuple[str, Any]]:
    """Each unread value that holds no others, with its path. A list of texts gives each text."""
    for path, _, value in unread(fields, read):
        if isinstance(value, list) and value and isinstance(value[0], str):
            texts = ((f"{path}.{at}", each) for at, each in enumerate(value))
            yield from (each for each in texts if _whole_number(each[1]) is None)
        elif not isinstance(value, Mapping | list | tuple):
            yield path, value


def _whole_number(value: Any) -> int | None:
    if not isinstance(value, str | Number):
        return None
    with suppress(InputError, TypeError):
        return read_target(whole_if_it_is(value))
    return None
