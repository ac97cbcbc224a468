"""The words of a query: where it names a view of ours, and which values it asks for with `=`."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

_TOKEN = re.compile(
    r"""(?P<gap>\s+|--[^\n]*|/\*.*?(?:\*/|\Z))|'(?:[^']|'')*'"""
    r"""|(?P<quoted>"(?:[^"]|"")*"|`[^`]*`|\[[^]]*])|[0-9]+\.[0-9]*|[:@$]?\w+|[<>=!]=|<>|.""",
    re.DOTALL,
)
_CLAUSES = ("select", "from", "where", "group", "having", "window", "order", "limit", "values")
_NO_ALIAS = "on using natural left right full inner cross join union intersect except indexed not"
_ARITHMETIC = tuple("+-*/%|&~")
# In these patterns, the words of a query stand in lower case, with one space between each two.
_DEFINED_WITH = r"(?:with|recursive|,) (\w+) (?:\( [^()]* \) )?as (?:not )?(?:materialized )?\("


class Word(NamedTuple):
    text: str  # A name is in lower case and without quotes. A literal is as it was typed.
    start: int
    end: int


@dataclass(eq=False)
class Select:
    """One SELECT of a query, without those inside it."""

    outer: "Select | None"
    lead: str  # The few words before it, such as `cards not in (`.
    words: list[Word] = field(default_factory=list)
    table_count: int = 0

    def count(self, pattern: str) -> int:
        return len(re.findall(pattern, _code(self.words)))

    def in_using(self, column: str) -> list[Word]:
        """Where the column stands in a list such as `USING (variant, cards)`."""
        found, is_inside = [], False
        for word in self.words:
            is_inside = word.text == "using" or (is_inside and word.text != ")")
            if is_inside and word.text == column:
                found.append(word)
        return found


class Use(NamedTuple):
    """One place where the query reads a view. The span includes any `main.` before the name."""

    view: str
    start: int
    end: int
    has_alias: bool
    select: Select
    is_first: bool  # Among the tables of its SELECT.


class Words:
    def __init__(self, query: str) -> None:
        found = (each for each in _TOKEN.finditer(query) if not each["gap"])
        self._words = [_word(each) for each in takewhile(lambda each: each[0] != ";", found)]
        self._texts = [each.text for each in self._words]
        self.statement = query[: self._words[-1].end] if self._words else ""
        self._code = _code(self._words)
        self.selects: list[Select] = []
        self._tables = list(self._scan())

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def count(self, pattern: str) -> int:
        return len(re.findall(pattern, self._code))

    def _at(self, place: int) -> str:
        return self._texts[place] if 0 <= place < len(self._texts) else ""

    def uses(self, ours: Mapping[str, Collection[str]]) -> list[Use]:
        """`ours` has the names of our views in each of the databases `main` and `temp`."""
        shadowed = set(re.findall(_DEFINED_WITH, self._code))
        unqualified = {*ours["main"], *ours["temp"]} - shadowed
        uses = []
        for first, select, is_first in self._tables:
            is_qualified = self._at(first + 1) == "."
            last = first + 2 if is_qualified else first
            if self._at(last) in (ours.get(self._at(first), ()) if is_qualified else unqualified):
                after = self._at(last + 1)
                has_alias = after not in ("", ",", ")", *_CLAUSES, *_NO_ALIAS.split())
                span = self._words[first].start, self._words[last].end
                uses.append(Use(self._at(last), *span, has_alias, select, is_first))
        return uses

    def _scan(self) -> Iterator[tuple[int, Select, bool]]:
        """Fills `selects`, and gives each table's place, its SELECT, and whether it is first."""
        # For the query and each open bracket: the clause, its SELECT, and the SELECT around that.
        nothing = Select(None, "")
        levels = [("", nothing, nothing)]
        for place, word in enumerate(self._words):
            clause, select, outer = levels[-1]
            is_table = clause == "from" and self._at(place - 1) in ("from", "join", ",", "(")
            if word.text == "select":
                if is_table:
                    outer.table_count += 1
                select = Select(outer, _code(self._words[max(place - 4, 0) : place]))
                self.selects.append(select)
            select.words.append(word)
            if word.text == "(":
                levels.append(("from" if is_table else "", select, select))
            elif word.text == ")":
                levels = levels[:-1] or levels
            elif word.text in (*_CLAUSES, "with"):
                levels[-1] = word.text, select, outer
            elif is_table:
                select.table_count += 1
                yield place, select, select.table_count == 1

    def without_main(self, query: str, views: Collection[str]) -> str:
        """The query with `temp` for any `main` before these views, so that they are narrowed."""
        for place, word in reversed(list(enumerate(self._words))):
            if word.text == "main" and self._at(place + 1) == "." and self._at(place + 2) in views:
                query = f"{query[: word.start]}temp{query[word.end :]}"
        return query

    def values_asked(self, column: str, params: Mapping[str, Any]) -> Iterator[Any]:
        """Each constant in a condition such as `p.target = 24`, `24 = target` or `target = :t`."""
        for last in (place for place, text in enumerate(self._texts) if text == column):
            first = last - 2 if self._at(last - 1) == "." else last
            if self._at(last + 1) in ("=", "==") and self._at(first - 1) not in _ARITHMETIC:
                sign = "-" if self._at(last + 2) == "-" else ""
                place = last + 2 + len(sign)
                if self._at(place + 1) not in (*_ARITHMETIC, "collate"):
                    yield from _constant(sign + self._at(place), params)
            elif self._at(first - 1) in ("=", "==") and not (
                self._at(first - 3) in _ARITHMETIC or self._at(last + 1) in _ARITHMETIC
            ):
                yield from _constant(self._at(first - 2), params)


def _word(token: re.Match[str]) -> Word:
    text = token[0][1:-1] if token["quoted"] else token[0]
    return Word(text if token[0][0] in "':@$" else text.lower(), *token.span())


def _code(words: list[Word]) -> str:
    """The words as patterns see them, with just `'` for each literal text."""
    return " ".join("'" if each.text[:1] == "'" else each.text for each in words)


def _constant(text: str, params: Mapping[str, Any]) -> Iterator[Any]:
    """The value of a word, if it has one."""
    if text[:1] == "'":
        yield text[1:-1]
    elif text[:1] in (":", "@", "$") and (value := params.get(text[1:])) is not None:
        yield int(value) if isinstance(value, float) and value.is_integer() else value
    elif number := re.fullmatch(r"(-?[0-9]{1,18})(?:\.0*)?", text):
        yield int(number[1])
