"""The rows of a table, each under the header that stands above it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat

from s24db.game.cards import is_hand
from s24db.reading.cells import RowsOfCells
from s24db.reading.columns import Columns
from s24db.reading.headers import Header, holds_a_hand, looks_like_an_answer
from s24db.reading.lines import END_OF_A_LOT, PAUSE, Line, RawRow, cells_in, is_blank, too_long
from s24db.reading.plain_lines import is_comment, listed, skip_comment
from s24db.support.errors import InputError

_NO_NAME = re.compile(r"\s*(?:Unnamed: \d+)?")
_MISQUOTED = "a quotation mark is misplaced or not closed"


class TableRows:
    """Files that were joined may each have their own header, so a later one takes over."""

    def __init__(self, lines: Iterable[Line], header: Header, columns: Columns) -> None:
        self._lines, self._columns = lines, columns
        self._take_header(header)

    def _take_header(self, header: Header) -> None:
        self._header, self._names = header, header.columns
        self._merged = self._merged_cells()
        self._is_simple = len(self._names) > 1 and self._merged.stop - self._merged.start <= 1

    def _merged_cells(self) -> slice:
        """The hand's column with the nameless ones after it, as a merged header cell leaves."""
        options, titles = self._columns.roles_in(self._names).options["cards"], self._header.names
        if not options or len(options[0]) > 1 or options[0][0] not in self._names:
            return slice(0, 0)
        start = stop = self._names.index(options[0][0])
        while stop + 1 < len(titles) and _NO_NAME.fullmatch(titles[stop + 1]):
            stop += 1
        return slice(start, stop + 1)

    def __iter__(self) -> Iterator[RawRow]:
        delimiter = self._header.delimiter
        # A line in which some cell begins with a number is neither blank nor a header.
        has_a_number = re.compile(rf'(?:^|{delimiter})[ "\[(-]*\d').search
        for line, cells in RowsOfCells(self._lines, delimiter, self._swallows_rows):
            number, text = line
            if line is PAUSE:
                yield END_OF_A_LOT
            elif text is None:
                yield too_long(number)
            elif cells and self._is_a_full_row(number, cells) and has_a_number(text):
                fields = {name: cells[at] for at, name in enumerate(self._names)}
                yield RawRow(f"line {number}", fields)
            elif row := self._unusual_row(number, text, cells):
                yield row

    def _is_a_full_row(self, number: int, cells: list[str]) -> bool:
        is_below = number > self._header.line and cells != self._header.names
        return self._is_simple and is_below and len(cells) == len(self._names)

    def _unusual_row(self, number: int, text: str, cells: list[str] | None) -> RawRow | None:
        """A row, its fault, or None for a title, a header, a comment or a blank."""
        place, is_a_list = f"line {number}", len(self._names) <= 1
        if cells is None:
            if number > self._header.line or holds_a_hand(text):
                return RawRow(place, {}, _MISQUOTED)
        elif cells == self._header.names or is_blank("".join(cells)):
            return None
        elif is_a_list and is_comment(text) and (self._names or not self._has_hand(cells)):
            skip_comment(number, text, self._columns)
        elif number < self._header.line:
            if self._is_misplaced_row(text, cells):
                fault = f"it stands above the header in line {self._header.line}; move it below"
                return RawRow(place, {}, fault)
        elif self._is_new_header(cells):
            self._take_header(self._header._replace(line=number, names=cells))
        else:
            return self._record(place, cells)
        return None

    def _is_misplaced_row(self, text: str, cells: list[str]) -> bool:
        """Whether a line above the header is no title, as happens when files are joined."""
        if self._columns.key_role != "cards":
            return len(cells) > 1 and any(map(looks_like_an_answer, cells[1:]))
        return holds_a_hand(text) or self._has_hand(cells)

    def _is_new_header(self, cells: list[str]) -> bool:
        if self._columns.key_role != "cards" or self._columns.numbered:
            return False
        # Most rows have a cell that starts with a digit, and need no closer look.
        if any(cell[:1].isdecimal() for cell in cells) or self._has_hand(cells):
            return False
        is_titled = len(cells) >= min(len(self._names), 2) and not any(map(is_hand, cells))
        return is_titled and self._columns.is_a_header(cells)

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
            fields = self._record("", cells[: len(self._names) or None]).fields
            cards = self._columns.roles_in(tuple(fields)).cards(fields)
            return cards is not None and is_hand(cards)
        return False

    def _record(self, place: str, cells: list[str]) -> RawRow:
        if not self._names:
            return RawRow(place, {str(at): cell for at, cell in enumerate(cells, 1)})
        if len(self._header.names) == 1:
            cells = [self._header.delimiter.join(cells)]
            if self._merged.stop:  # A single column of hands is a list under a title.
                line = listed(cells[0], self._columns)
                return RawRow(place, {self._names[0]: line.pop("cards")} | line)
        held = cells[self._merged]
        if len(held) > 1 and len(held[0].strip()) <= len("100"):
            cells = cells.copy()
            cells[self._merged] = [" ".join(held).strip(), *[""] * (len(held) - 1)]
        if "".join(cells[len(self._names) :]).strip():
            fault = f"more cells than column names; quote any that hold {self._header.delimiter!r}"
            return RawRow(place, {}, fault)
        return RawRow(place, dict(zip(self._names, chain(cells, repeat("")), strict=False)))
