"""What the text of a query says about a column. It looks for a few phrases, and never parses."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

_COMMENT = r"--[^\n]*|/\*.*?(?:\*/|\Z)"
_QUOTED = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^]]*]"""
_WORD = rf"(?s)({_COMMENT})|{_QUOTED}|-?[0-9]+\.[0-9]*|-[0-9]+|[:@$]?\w+|[<>=!]=|\S"
GAME_COLUMNS = ("variant", "hand_size", "target", "cards")

# These phrases are looked for in the plain form of a query, which `QueryText` describes. The first
# and the last keep out a comparison that is part of a calculation, as in `5 * target = 120`.
_START = r"(?P<lead>\b(?:where|and|on)(?: \()* )?(?<![-+*/%|&~<>] )"
_COMPARISON = r"(?:\b{0} = #\d+|#\d+ = {0}|\b{0} in \( [#\d, ]+\)|\b{0} between #\d+ and #\d+)"
_END = r"(?=$| [),;]| (?!collate)[a-z])"
_LINK = r"\bnatural\b|\busing \([^)]*\b({0})\b[^)]*\)|\b({0}) = \2\b"


class Comparison(NamedTuple):
    """Such as `variant = 'whole'`, `target IN (24, 36)` or `target BETWEEN 1 AND 100`."""

    values: list[Any]
    is_range: bool
    is_condition: bool  # Whether it stands after WHERE, AND or ON.


class QueryText:
    """A query's plain form has single spaces, lower case, and no comment, quote or table's alias.

    Each constant is numbered there, so `WHERE p."Target"=24` becomes `where target = #0`.
    """

    def __init__(self, query: str, params: Mapping[str, Any], is_column: Callable[[str], bool]):
        self._params, self._is_column = params, is_column
        self._constants: list[Any] = []
        words = [self._plain(each[0]) for each in re.finditer(_WORD, query) if not each[1]]
        self._code = re.sub(r"\S+ \. ", "", " ".join(words))

    def _plain(self, word: str) -> str:
        name = word.strip('"`[]').lower()
        # SQLite takes a word in double quotes for a text, unless a column has that name.
        is_a_name = name in GAME_COLUMNS or self._is_column(name)
        if word[0] == "'" or (word[0] == '"' and not is_a_name):
            self._constants.append(word[1:-1])
        elif word[0] in ":@$":
            self._constants.append(self._params.get(word[1:]))
        elif number := re.fullmatch(r"(-?[0-9]{1,18})(?:\.0*)?", word):
            self._constants.append(int(number[1]))
        else:
            return "=" if word == "==" else re.sub(r"\W", "_", name) if word[0] in '"`[' else name
        return f"#{len(self._constants) - 1}"

    def comparisons(self, column: str) -> Iterator[Comparison]:
        for each in re.finditer(_START + _COMPARISON.format(column) + _END, self._code):
            values = [self._constants[int(at)] for at in re.findall(r"#(\d+)", each[0])]
            yield Comparison(values, " between " in each[0], bool(each["lead"]))

    def links(self, *columns: str) -> int:
        """How many joins pass one of these columns on from one table to another."""
        return len(re.findall(_LINK.format("|".join(columns)), self._code))

    def mentions(self, column: str) -> int:
        """How often the column is named, other than in links."""
        return re.sub(_LINK.format(column), "", self._code).split().count(column)


def bare_statement(query: str) -> str:
    """The query without comments and outer semicolons, so that it can stand inside another."""
    return re.sub(_WORD, lambda each: " " if each[1] else each[0], query).strip("; \t\r\n")


def with_temp_for_main(query: str, views: Collection[str]) -> str:
    """The query with `temp.puzzles` for `main.puzzles`, as the narrowed views are temporary."""
    words = [each for each in re.finditer(_WORD, query) if not each[1]]
    names = [each[0].strip("'\"`[]").lower() for each in words]
    for at in reversed(range(len(words) - 2)):
        if names[at : at + 2] == ["main", "."] and names[at + 2] in views:
            query = f"{query[: words[at].start()]} temp{query[words[at].end() :]}"
    return query
