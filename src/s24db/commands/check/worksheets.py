"""The questions that the rows of a form answer, and which sheet of them each row is for."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import compress, count
from operator import le

from s24db.game.cards import hand_text, is_whole
from s24db.game.decks import Deck
from s24db.game.questions import Question
from s24db.judge.transcript import transcribe
from s24db.judge.verdict import Verdict, verdict_without_a_puzzle
from s24db.reading.column_names import choosing
from s24db.reading.rows import Row, sheet_in_list
from s24db.support.errors import InputError
from s24db.support.phrases import argument, counted, some_of

Judge = Callable[[Question, str], Verdict]
Numerals = set[tuple[str, int]]
"""Each with how often it came before, so that `<=` also compares how often each comes."""
_NUMERAL = re.compile("0*([0-9]+)")


class Worksheets:
    """A list of questions, by the numbers of its sheets. Sheets with names are counted from 1."""

    def __init__(
        self, asked: list[tuple[Row, Question]], file: str, chosen: int | None, deck: Deck
    ) -> None:
        names = [sheet_in_list(row) or row.sheet or "" for row, _ in asked]
        numbers = {name: place for place, name in enumerate(dict.fromkeys(names), 1)}
        if all(map(str.isdecimal, numbers)):
            numbers = {name: int(name) for name in numbers}
        pairs = zip(names, asked, strict=True)
        self._in_order = [(numbers[name], question) for name, (_, question) in pairs]
        self._sheets: dict[int, list[Question]] = {}
        for number, question in self._in_order:
            self._sheets.setdefault(number, []).append(question)
        if not asked:
            raise InputError(f"{file} has no questions")
        if chosen is not None and chosen not in self._sheets:
            raise InputError(f"{file} has no sheet {chosen}, only {_listed(self._sheets)}")
        self.has_sheets = any(names)
        self._chosen, self._deck = chosen, deck
        self._needed = {at: list(map(_numerals_needed, each)) for at, each in self._sheets.items()}

    def check_count(self, answers: int) -> None:
        """A row answers one sheet, or all of them."""
        counts = {
            len(sheet) for number, sheet in self._sheets.items() if self._chosen in (None, number)
        }
        if answers not in counts and (self._chosen or answers != len(self._in_order)):
            raise InputError(
                f"{counted(answers, 'answer')} a row cannot go with "
                f"{counted(max(counts), 'question')} a sheet; title a column for each as Q1, Q2 "
                f"and so on, or name them, as in {choosing('answer', 'Q1,Q2')}"
            )

    def verdicts(self, texts: list[str], judge: Judge) -> list[Verdict]:
        self.check_count(len(texts))
        judge = cache(judge)
        if self._chosen is None and len(texts) == len(self._in_order):
            asked = self._in_order
        elif (number := self._sheet_for(texts, judge)) is not None:
            asked = [(number, question) for question in self._sheets[number]]
        else:
            _, like = self._in_order[0]
            return [verdict_without_a_puzzle(like, at) for at in range(1, len(texts) + 1)]
        return [
            replace(
                judge(question, text), question=at, worksheet=number if self.has_sheets else None
            )
            for at, ((number, question), text) in enumerate(zip(asked, texts, strict=False), 1)
        ]

    def _sheet_for(self, texts: list[str], judge: Judge) -> int | None:
        """The one for which the most answers use the question's own cards, right or wrong."""
        written = [self._numerals_in(text) for text in texts]

        def fit(number: int) -> int:
            sheet = self._sheets[number]
            if len(sheet) > len(texts) or any(texts[len(sheet) :]):
                return 0
            # Only an answer that has all the numerals of the cards needs to be judged.
            places = compress(count(), map(le, self._needed[number], written))
            return sum(_uses_its_cards(judge(sheet[at], texts[at])) for at in places)

        fits = {number: fit(number) for number in self._sheets}
        most = max(fits.values())
        best = [number for number in fits if fits[number] == most]
        if self._chosen in best or not most:
            return self._chosen
        if self._chosen is not None:
            raise InputError(
                f"its answers have the cards of sheet {_listed(best)}, and not of sheet "
                f"{self._chosen}; drop {argument('sheet')}"
            )
        if len(best) > 1:
            raise InputError(
                f"its answers fit the sheets {_listed(best)} equally; mark it by itself, as with "
                f"{argument('sheet', best[0])}"
            )
        return best[0]

    def _numerals_in(self, text: str) -> Numerals:
        """More than the judge will find, and far quicker."""
        plain = transcribe(text, self._deck.spelling, self._in_order[0][1].variant, strict=False)
        return _numerals(text) if plain == text else _numerals(text) | _numerals(plain)


def _listed(numbers: Iterable[int]) -> str:
    return some_of(list(map(str, numbers)))


def _numerals(text: str) -> Numerals:
    found = sorted(_NUMERAL.findall(text))
    return {(numeral, at - bisect_left(found, numeral)) for at, numeral in enumerate(found)}


def _numerals_needed(question: Question) -> Numerals:
    """Those that any answer with these cards has. Where cards can be spare or respelt, none is."""
    hand, _, variant = question
    is_certain = variant.uses_every_card and not variant.extras and is_whole(hand)
    return _numerals(hand_text(hand)) if is_certain else set()


def _uses_its_cards(verdict: Verdict) -> bool:
    return verdict.expression is not None and verdict.reason != "wrong_cards"
