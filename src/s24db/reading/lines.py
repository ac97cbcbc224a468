"""Turns bytes into numbered lines of a bounded length."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from typing import Any, NamedTuple

from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

DELIMITERS = ",\t;"
_FENCE = re.compile("```[a-z]*")
MAX_LINE = 20_000_000
BYTES_A_READ = 1 << 20  # At most. A pipe gives what it has.
HEAD_LINES = 100  # How far to look for a header.
FIRST_ROWS = 100  # So many rows are enough to tell a fault of the whole file.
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
    sheet: str | None = None  # Its sheet, in a workbook that has rows on several.


PAUSE = Line(0, "")
END_OF_A_LOT = RawRow("", {})
"""What a reader gives for a PAUSE. The rows before it must be answered before more are read."""


def is_blank(text: str) -> bool:
    """A Markdown fence counts too, as it comes along when a table is copied from a chat."""
    content = text.strip().strip(DELIMITERS + " ")
    return not content or (content[0] == "`" and bool(_FENCE.fullmatch(content)))


def cells_in(text: str, delimiter: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))  # The default is below an answer's.
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return []


def too_long(number: int) -> RawRow:
    return RawRow(f"line {number}", {}, f"the line is longer than {MAX_LINE:,} characters")


def read_lines(binary: BufferedReader, name: str, encoding: str | None) -> Iterator[Line]:
    """Each line as soon as it has come, and a PAUSE before each read, which may have to wait."""
    encoding = encoding or "UTF-8"
    try:
        "".encode(encoding)
    except (LookupError, TypeError) as error:
        raise InputError(
            f"unknown encoding {shown(encoding)}; try utf-16, cp1252 or gbk"
        ) from error
    reads = iter(partial(binary.read1, BYTES_A_READ), b"")
    number = 1
    try:
        for texts in _whole_lines(codecs.iterdecode(reads, encoding, "s24db.mark")):
            for text in texts:
                if len(text) > MAX_LINE:
                    _check_may_be_skipped(text, number, name)
                    yield Line(number, None)
                elif _UNDECODABLE in text or (number == 1 and "\0" in text):
                    raise UnicodeError  # The NUL is what UTF-16 gives, if it is read as UTF-8.
                else:
                    yield Line(number, text.removeprefix("\ufeff"))
                number += 1
            yield PAUSE
    except UnicodeError as error:
        raise InputError(
            f"{name}, line {number}, is not {encoding} text; name the file's encoding with "
            f"{argument('encoding')}, such as utf-16, cp1252 or gbk"
        ) from error
    except _EndlessLineError as error:
        raise InputError(f"{name}, line {number}: {too_long(number).fault}") from error


class _EndlessLineError(Exception):
    pass


def _whole_lines(pieces: Iterable[str]) -> Iterator[list[str]]:
    """For each piece of a text, the lines that it ends. Of a long line only the start is kept."""
    begun, size = list[str](), 0
    for piece in pieces:
        if begun and begun[-1].endswith("\r"):  # Only now is it known whether an LF belongs to it.
            begun[-1], piece = begun[-1][:-1], "\r" + piece
        lines = io.StringIO(piece, newline="").readlines()
        rest = "" if lines[-1].endswith("\n") else lines.pop()
        if lines:
            lines[0] = "".join([*begun, lines[0]])
            begun, size = [], 0
            yield lines
        if size > MOST_SKIPPED * MAX_LINE:
            raise _EndlessLineError
        if rest:
            begun.append(rest if size <= MAX_LINE + 1 else rest[-1])
            size += len(rest)
    if begun:
        yield ["".join(begun)]


def _check_may_be_skipped(text: str, number: int, name: str) -> None:
    if number == 1 and re.match(r"\ufeff?\s*\[", text):
        raise InputError(
            f"{name} is a JSON array on one line of over {MAX_LINE:,} characters; "
            "write a row a line, as jq -c '.[]' does"
        )


def tabbed(number: int, cells: Iterable[object]) -> Line:
    """Cells as a line that the reader of tables takes."""
    csv.writer(text := io.StringIO(), delimiter="\t").writerow(cells)
    return Line(number, text.getvalue())
