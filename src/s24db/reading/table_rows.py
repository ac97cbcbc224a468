"""The rows of a table with commas, tabs or semicolons, or in Markdown."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat

from s24db.game.cards import is_hand
from s24db.reading.column_names import repeated_name
from s24db.reading.columns import Columns
from s24db.reading.headers import Header, holds_a_hand, looks_like_an_answer
from s24db.reading.lines import (
    END_OF_A_LOT,
    PAUSE,
    Line,
    RawRow,
    cells_in,
    is_blank,
    tabbed,
    too_long,
)
from s24db.reading.plain_lines import is_comment, listed
from s24db.support.errors import InputError

_NO_NAME = re.compile(r"\s*(?:Unnamed: \d+)?")
_ESCAPED = re.compile(r"\\([\\|*_`<&~$\[\]])|<br>")
_WRAPPED = re.compile(r"^([`*]*`|\*\*)(.*?)[`*]+$")  # As code, or in bold.
_MISQUOTED = "a quotation mark is misplaced or not closed"


def is_markdown_rule(text: str) -> bool:
    return "|" in text and "--" in text and not text.strip("|-: \r\n")


def from_markdown(line: Line) -> Line:
    """A row of a Markdown table, with tabs between its cells."""
    if not line.text or "|" not in line.text:
        return line
    cells = re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|").removesuffix("|"))
    bare = (_WRAPPED.sub(r"\2", cell.strip()) for cell in cells)
    plain = (_ESCAPED.sub(lambda sign: sign[1] or "\n", cell) for cell in bare)
    return tabbed(line.number, [] if is_markdown_rule(line.text) else plain)


class TableRows:
    """The rows under a header. A stray quotation mark spoils only its own line."""

    def __init__(self, lines: Iterable[Line], header: Header, columns: Columns) -> None:
        self._lines, self._columns = iter(lines), columns
        self._again: deque[Line] = deque()
        self._take_header(header)

    def _take_header(self, header: Header) -> None:
        self._header, names = header, header.names
        self._names = [
            repeated_name(name, at) if name in names[:at] else name for at, name in enumerate(names)
        ]
        self._width = max((at + 1 for at, name in enumerate(names) if name.strip()), default=0)
        self._merged = self._merged_cells()
        is_merged = self._merged.stop - self._merged.start > 1
        self._is_simple = (
            1 < self._width == len(names) and not is_merged and header.delimiter != " "
        )
        if header.delimiter != " ":
            rules = csv.reader((), delimiter=header.delimiter, skipinitialspace=True, strict=True)
            self._dialect = rules.dialect
        # A line in which some cell begins with a number is neither blank nor a header.
        self._has_a_number = re.compile(rf'(?:^|{header.delimiter})[ "\[(-]*\d').search

    @property
    def names(self) -> list[str]:
        """The names that the fields of a row will have."""
        return self._names[: self._width]

    def _merged_cells(self) -> slice:
        """The hand's column with the nameless ones after it, as a merged header cell leaves."""
        options = self._columns.roles_in(tuple(self._names))["cards"]
        if not options or len(options[0]) > 1 or options[0][0] not in self._names:
            return slice(0, 0)
        start = stop = self._names.index(options[0][0])
        while stop + 1 < len(self._names) and _NO_NAME.fullmatch(self._header.names[stop + 1]):
            stop += 1
        return slice(start, stop + 1)

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def __iter__(self) -> Iterator[RawRow]:
        may_wait = True  # Only once all rows so far have been passed on to be answered.
        while first := self._next_line():
            number, text = first
            if first is PAUSE:
                may_wait = True
                yield END_OF_A_LOT
                continue
            if text is None:
                yield too_long(number)
            elif fields := self._ordinary_fields(number, text):
                yield RawRow(f"line {number}", fields)
            else:
                following: list[Line] = []
                cells = self._cells_in(self._row_from(text, following, may_wait))
                if PAUSE in following:  # The row goes on in text that has not yet come.
                    self._again.extendleft(reversed([PAUSE, first, *following[:-1]]))
                    continue
                yield from self._unusual_row(number, text, cells, following)
            may_wait = False

    def _ordinary_fields(self, number: int, text: str) -> dict[str, str] | None:
        """Those of a line that is plainly one whole row, as nearly all are."""
        _, names, delimiter = header = self._header
        if not (self._is_simple and number > header.line and self._has_a_number(text)):
            return None
        is_bare = '"' not in text and f"{delimiter} " not in text and text[0] != " "
        cells = text.rstrip("\r\n").split(delimiter) if is_bare else self._cells_in((text,))
        if cells is None or len(cells) != self._width or cells == names:
            return None
        return {name: cells[at] for at, name in enumerate(self._names)}

    def _unusual_row(
        self, number: int, text: str, cells: list[str] | None, following: list[Line]
    ) -> Iterator[RawRow]:
        """A row, its fault, or nothing for a title, a header or a blank."""
        place = f"line {number}"
        if cells is None or (following and self._swallows_rows(cells)):
            self._again.extendleft(reversed(following))
            if number > self._header.line or holds_a_hand(text):
                yield RawRow(place, {}, _MISQUOTED)
        elif (
            cells == self._header.names
            or is_blank("".join(cells))
            or (is_comment(text) and (self._width == 1 or not "".join(cells[1:]).strip()))
        ):
            return
        elif number < self._header.line:
            if self._is_misplaced_row(text, cells):
                fault = f"it stands above the header in line {self._header.line}; move it below"
                yield RawRow(place, {}, fault)
        elif self._is_new_header(cells):
            self._take_header(self._header._replace(line=number, names=cells))
        else:
            yield self._record(place, cells)

    def _is_misplaced_row(self, text: str, cells: list[str]) -> bool:
        """Whether a line above the header is no title, as happens when files are joined."""
        if self._columns.key_role != "cards":
            return len(cells) > 1 and any(map(looks_like_an_answer, cells[1:]))
        return holds_a_hand(text) or self._has_hand(cells)

    def _is_new_header(self, cells: list[str]) -> bool:
        """Files that were joined may each have their own columns."""
        if self._columns.key_role != "cards" or self._columns.numbered:
            return False
        # Most rows have a cell that starts with a digit, and need no closer look.
        if any(cell[:1].isdecimal() for cell in cells) or self._has_hand(cells):
            return False
        is_titled = len(cells) >= min(self._width, 2) and not any(map(is_hand, cells))
        return is_titled and bool(self._columns.roles_in(tuple(cells))["cards"])

    def _row_from(self, text: str, following: list[Line], may_wait: bool) -> Iterator[str]:
        """The lines of a row with a line break in a cell. They are also added to `following`."""
        yield text
        while line := self._next_line():
            if line is PAUSE and may_wait:
                continue
            following.append(line)
            if line is PAUSE or line.text is None:
                return
            yield line.text

    def _cells_in(self, texts: Iterable[str]) -> list[str] | None:
        if self._header.delimiter == " ":
            return next(iter(texts)).split()
        try:
            return next(csv.reader(texts, self._dialect), [])
        except csv.Error:
            return None

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether most of the lines inside a quoted cell are rows in their own right."""
        inside = [
            (text, at)
            for at, cell in enumerate(cells)
            if "\n" in cell or "\r" in cell
            for text in cell.splitlines()[1:]
            if text.strip()
        ]
        return 2 * sum(self._is_row(*each) for each in inside) > len(inside)

    def _is_row(self, text: str, reaching: int) -> bool:
        cells = cells_in(text, self._header.delimiter)
        return len(cells) > reaching and self._has_hand(cells)

    def _has_hand(self, cells: list[str]) -> bool:
        """Whether these cells have a hand where the header says that the cards are."""
        with suppress(InputError):
            fields = self._record("", cells[: self._width or None]).fields
            cards = self._columns.value(fields, "cards")
            return cards is not None and is_hand(cards)
        return False

    def _record(self, place: str, cells: list[str]) -> RawRow:
        if not self._names:
            return RawRow(place, {str(at): cell for at, cell in enumerate(cells, 1)})
        if len(self._names) == 1:
            cells = [self._header.delimiter.join(cells)]
            if self._merged.stop:  # A single column of hands is a list under a title.
                line = listed(cells[0], self._columns)
                return RawRow(place, {self._names[0]: line.pop("cards")} | line)
        held = cells[self._merged]
        if len(held) > 1 and len(held[0].strip()) <= len("100"):
            cells = cells.copy()
            cells[self._merged] = [" ".join(held).strip(), *[""] * (len(held) - 1)]
        if "".join(cells[self._width :]).strip():
            fault = f"more cells than column names; quote any that hold {self._header.delimiter!r}"
            return RawRow(place, {}, fault)
        return RawRow(place, dict(zip(self.names, chain(cells, repeat("")), strict=False)))
