"""Turns bytes into numbered lines of a bounded length."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import TextIOWrapper
from itertools import count
from typing import IO, Any, NamedTuple

from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

DELIMITERS = ",\t;"
_FENCE = re.compile("```[a-z]*")
MAX_LINE = 20_000_000
HEAD_LINES = 100  # How far to look for a header, or for a row with the columns that are needed.
MOST_SKIPPED = 50  # Times the limit. Beyond that, the line may never end.
_UNDECODABLE = "\udcff"  # Half a surrogate pair, which no decoder gives.
codecs.register_error("s24db.mark", lambda error: (_UNDECODABLE, getattr(error, "end", 0)))


class Line(NamedTuple):
    number: int
    text: str | None  # None if it is too long.


class RawRow(NamedTuple):
    """A row as the file has it, or why it could not be read."""

    place: str
    fields: dict[str, Any]
    fault: str | None = None
    is_bare_line: bool = False  # Then it is a typed hand, which no header or key has named.


def is_blank(text: str) -> bool:
    """A Markdown fence counts too, as it comes along when a table is copied from a chat."""
    content = text.strip().strip(DELIMITERS + " ")
    return not content or bool(_FENCE.fullmatch(content))


def cells_in(text: str, delimiter: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))  # The default is below an answer's.
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return []


def too_long(number: int) -> RawRow:
    return RawRow(f"line {number}", {}, f"the line is longer than {MAX_LINE:,} characters")


def read_lines(binary: IO[bytes], name: str, encoding: str | None) -> Iterator[Line]:
    encoding = encoding or "UTF-8"
    try:
        file = TextIOWrapper(binary, encoding, "s24db.mark", newline="")
    except (LookupError, TypeError) as error:
        raise InputError(
            f"unknown encoding {shown(encoding)}; try utf-16, cp1252 or gbk"
        ) from error
    with file:
        yield from _numbered(file, name, encoding)


def _numbered(file: IO[str], name: str, encoding: str) -> Iterator[Line]:
    for number in count(1):
        try:
            text = file.readline(MAX_LINE + 1)
        except UnicodeError:  # UTF-16 without the mark that gives its byte order.
            text = _UNDECODABLE
        if not text:
            return
        if _UNDECODABLE in text or (number == 1 and "\0" in text):  # As UTF-16 does in UTF-8.
            raise InputError(
                f"{name}, line {number}, is not {encoding} text; name the file's encoding with "
                f"{argument('encoding')}, such as utf-16, cp1252 or gbk"
            )
        if len(text) <= MAX_LINE:
            yield Line(number, text.removeprefix("\ufeff"))
            continue
        if number == 1 and re.match(r"\ufeff?\s*\[", text):
            raise InputError(
                f"{name} is a JSON array on one line of over {MAX_LINE:,} characters; "
                "write a row a line, as jq -c '.[]' does"
            )
        for _ in range(MOST_SKIPPED):
            if not text or text[-1] in "\r\n":
                break
            text = file.readline(MAX_LINE)
        else:
            raise InputError(f"{name}, line {number}: {too_long(number).fault}")
        yield Line(number, None)


def tabbed(number: int, cells: Iterable[object]) -> Line:
    """Cells as a line that the reader of tables takes."""
    csv.writer(text := io.StringIO(), delimiter="\t").writerow(cells)
    return Line(number, text.getvalue())
