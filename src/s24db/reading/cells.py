"""Cuts the lines of a table into rows of cells. A quoted cell may run over several lines."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from s24db.reading.lines import MAX_LINE, PAUSE, Line, tabbed

_ESCAPED = re.compile(r"\\([\\|*_`<&~$\[\]])|<br>")
_WRAPPED = re.compile(r"^([`*]*`|\*\*)(.*?)[`*]+$")  # As code, or in bold.
_Cut = tuple[Line, list[str] | None]


class RowsOfCells:
    """Gives each row's first line with its cells, or with None if that line is no row.

    A stray quotation mark spoils only its own line. It may seem to open a cell, so
    `swallows_rows` is asked whether a row of several lines really is several rows.
    """

    def __init__(
        self, lines: Iterable[Line], delimiter: str, swallows_rows: Callable[[list[str]], bool]
    ) -> None:
        self._lines, self._delimiter, self._swallows_rows = iter(lines), delimiter, swallows_rows
        self._again: deque[Line] = deque()  # The lines that a stray mark seemed to take in.

    def __iter__(self) -> Iterator[_Cut]:
        delimiter = self._delimiter
        while line := self._next_line():
            if not (text := line.text):
                yield line, None
            elif delimiter == " ":
                yield line, text.split()
            elif '"' not in text and f"{delimiter} " not in text and text[0] != " ":
                yield line, text.rstrip("\r\n").split(delimiter)
            elif (cells := self._cells_in([text])) is not None:
                yield line, cells
            else:
                yield from self._row_of_several_lines(line, text)

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def _row_of_several_lines(self, first: Line, text: str) -> Iterator[_Cut]:
        following, size = [], 0
        while self._ends_inside_a_cell(text) and size <= MAX_LINE and (line := self._next_line()):
            if line is PAUSE:  # The rows so far are answered while the rest of this one comes.
                yield line, None
                continue
            following.append(line)
            text = f'"{line.text}' if line.text else ""
            size += len(text)
        cells = self._cells_in(each.text or "" for each in (first, *following))
        if cells is None or self._swallows_rows(cells):
            self._again.extendleft(reversed(following))
            cells = None
        yield first, cells

    def _ends_inside_a_cell(self, text: str) -> bool:
        return self._cells_in([text]) is None and self._cells_in([text, '"']) is not None

    def _cells_in(self, texts: Iterable[str]) -> list[str] | None:
        rows = csv.reader(texts, delimiter=self._delimiter, skipinitialspace=True, strict=True)
        try:
            return next(rows, [])
        except csv.Error:
            return None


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
