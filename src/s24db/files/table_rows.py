"""Tables with commas, tabs or semicolons, and plain lists of hands."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise, repeat, tee
from typing import NamedTuple

from s24db.errors import InputError
from s24db.files.columns import USUAL_NAMES, Columns, column_key, layout_error
from s24db.files.lines import HEAD_LINES, MAX_LINE, Line, RawRow, tabbed, too_long
from s24db.game.cards import WORD_HAND_SIZE, read_hand
from s24db.game.decks import STANDARD_DECK
from s24db.notes import note
from s24db.phrases import argument

DELIMITERS = ",\t;"
_GAPS = re.compile(r"[\s,;\"]+")
_NO_NAME = re.compile(r"\s*(?:Unnamed: \d+)?")
_FENCE = re.compile("```[a-z]*")
_MISQUOTED = "a quotation mark is misplaced or not closed"


class Header(NamedTuple):
    line: int  # 0 if the file has none.
    names: list[str]
    delimiter: str


def is_blank(text: str) -> bool:
    """Also a Markdown fence, which comes along when a table is copied from a chat."""
    content = text.strip().strip(DELIMITERS + " ")
    return not content or bool(_FENCE.fullmatch(content))


def _cells(text: str, delimiter: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))  # The default is below an answer's.
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _is_hand(cards: str | list[str]) -> bool:
    with suppress(InputError):
        return bool(read_hand(cards, most=20))
    return False


def has_a_hand(text: str) -> bool:
    """Whether a line is plainly no title: it is a hand or a position, or has one in a cell."""
    is_numbers = re.fullmatch(r"[-+0-9/.,;\s\[\]()]*[0-9][\s\])]*", text)
    cells = (cell for delimiter in DELIMITERS for cell in _cells(text, delimiter))
    return bool(is_numbers) or any(map(_is_hand, chain([text], cells)))


def has_more_than_hands(texts: list[str]) -> bool:
    """Whether each line has a hand in one of its cells, beside something else."""
    if len(texts) < 2 or any(map(_is_hand, texts)):
        return False
    return all(
        any(_is_hand(cell) for each in DELIMITERS for cell in _cells(text, each)) for text in texts
    )


def is_markdown_rule(text: str) -> bool:
    return "|" in text and "--" in text and not text.strip("|-: \r\n")


def from_markdown(line: Line) -> Line:
    """A row of a Markdown table, with tabs between its cells."""
    if not line.text or "|" not in line.text:
        return line
    cells = re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|").removesuffix("|"))
    plain = (
        cell.strip().replace("\\|", "|").strip("`").removeprefix("**").removesuffix("**")
        for cell in cells
    )
    return tabbed(line.number, [] if is_markdown_rule(line.text) else plain)


def _with_whole_first_row(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A form's question may run over several lines. The row gets the number of its last."""
    for delimiter in DELIMITERS:
        rows = csv.reader((text for _, text in lines), delimiter=delimiter, strict=True)
        with suppress(csv.Error):
            if len(next(rows, [])) > 1 and (count := rows.line_num) > 1:
                text = "".join(text for _, text in lines[:count])
                return [(lines[count - 1][0], text), *lines[count:]]
    return lines


def _likeliest(readings: list[Header], below: str) -> Header:
    """A name may have commas in it, so the row below tells which sign parts the cells."""

    def likelihood(header: Header) -> tuple[bool, bool, int]:
        count = len(header.names)
        is_tabbed = header.delimiter == "\t" and count > 1
        return is_tabbed, count == len(_cells(below, header.delimiter)) > 1, count

    return max(readings, key=likelihood)


def find_header(head: list[Line], name: str, columns: Columns) -> Header | None:
    """The first row that names the key role's column. Rows above it are a title."""
    lines = [(number, text) for number, text in head if text and not is_blank(text)]
    lines = _with_whole_first_row(lines)
    below = [*(text for _, text in lines[1:]), ""]
    if lines and columns.numbered:
        number, text = lines[0]
        readings = [Header(number, _cells(text, each), each) for each in DELIMITERS if each in text]
        delimiter = _likeliest(readings, below[0]).delimiter if readings else " "
        if columns.key_role == "cards":
            is_a_row = bool(re.search(r'(?:^|[\s,;"])[0-9]', text))
        else:
            places = [int(place) - 1 for place in columns.chosen[columns.key_role]]
            cells = [cell for at, cell in enumerate(_cells(text, delimiter)) if at in places]
            is_a_row = not any(re.search(r"[^\W\d_x]{2}", cell) for cell in cells)
            note(f"Line {number} is taken as {'the first row' if is_a_row else 'the header'}.")
        if is_a_row:
            return Header(0, [], delimiter)
    found = None
    for (number, text), next_text in zip(lines, below, strict=False):
        readings = [Header(number, _cells(text, each), each) for each in DELIMITERS]
        named = [each for each in readings if columns.roles_in(tuple(each.names))[columns.key_role]]
        if named:
            found = _likeliest(named, next_text)
        # One cell, such as "Puzzles", may be a title with the real header under it.
        if found and (not named or sum(bool(each.strip()) for each in found.names) > 1):
            break
    if not found:
        _refuse_unknown_header([text for _, text in lines], name, columns)
    return found


def _refuse_unknown_header(lines: list[str], name: str, columns: Columns) -> None:
    """Under `id,a,b,c,d`, a row would read as five cards."""
    role = columns.key_role
    for text, below in pairwise(lines):
        if _is_hand(text):
            return
        for delimiter in DELIMITERS:
            cells, cells_below = _cells(text, delimiter), _cells(below, delimiter)
            words = [cell for cell in cells if cell.strip()]
            is_header = len(words) > 1 and not any(word.strip()[0].isdecimal() for word in words)
            if is_header and len(cells) == len(cells_below) and re.search("[0-9]", below):
                raise layout_error(name, role, cells, columns.chosen.get(role, ()))


def check_header(header: Header, name: str, columns: Columns) -> None:
    keys = [column_key(each) for each in header.names]
    roles = columns.roles_in(tuple(header.names)).values()
    read = {column_key(each) for options in roles for option in options for each in option}
    for role, groups in USUAL_NAMES.items():
        for key in chain(*groups):
            if keys.count(key) > 1 and key in read and role not in columns.chosen:
                raise InputError(
                    f"{name}, line {header.line}: two columns are named {key}; keep only one"
                )


def plain_lines(lines: Iterator[Line]) -> Iterator[RawRow]:
    """One hand a line. Any doubt about that is told once the first lines have been answered."""
    first, seen = tee(islice(lines, HEAD_LINES))
    yield from _hands(first)
    if doubt := _doubt_about([text for _, text in seen if text and not is_blank(text)]):
        note(doubt)
    yield from _hands(lines)


def _hands(lines: Iterable[Line]) -> Iterator[RawRow]:
    for number, text in lines:
        if text is None:
            yield too_long(number)
        elif not is_blank(text):
            yield RawRow(f"line {number}", {"cards": text.strip()}, is_bare_line=True)


def _doubt_about(head: list[str]) -> str | None:
    """A note for a list without a header, if its first or last numbers may be no cards."""
    rows = [words for text in head if _is_hand(words := _GAPS.split(text.strip(' \t\r\n,;"')))]
    rows = [row for row in rows if len(row) > WORD_HAND_SIZE and (row[0] + row[-1]).isdecimal()]
    if len(rows) < max(len(head) - 1, 1):
        return None
    places = range(1, len(rows[0]) + 1)
    if len(rows) > 1 and all(int(b[0]) == int(a[0]) + 1 for a, b in pairwise(rows)):
        doubt, roles = "first column looks like row numbers", {"cards": _listed(places[1:])}
    elif all(int(row[-1]) > STANDARD_DECK.cards[-1] for row in rows):
        doubt = "last column looks like targets"
        roles = {"cards": _listed(places[:-1]), "target": str(places[-1])}
    else:
        return None
    return f"The {doubt}, but is read as a card. If it is none, add {argument('columns', roles)}."


def _listed(places: range) -> str:
    return ",".join(map(str, places))


class TableRows:
    """The rows under a header. A stray quotation mark spoils only its own line."""

    def __init__(self, lines: Iterable[Line], header: Header, columns: Columns) -> None:
        self._lines = (line for line in lines if line.number > header.line)
        self._header, self._columns = header, columns
        self._again: deque[Line] = deque()
        names = header.names
        self._names = [f"{n} ({at + 1})" if n in names[:at] else n for at, n in enumerate(names)]
        self._width = max((at + 1 for at, name in enumerate(names) if name.strip()), default=0)
        self._merged = self._merged_cells()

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
        while first := self._next_line():
            if first.text is None:
                yield too_long(first.number)
                continue
            following: list[Line] = []
            cells = self._read_row(first.text, following)
            if cells is None or (following and self._swallows_rows(cells)):
                self._again.extendleft(reversed(following))
                yield RawRow(f"line {first.number}", {}, _MISQUOTED)
            elif cells != self._header.names and not is_blank("".join(cells)):
                yield self._record(f"line {first.number}", cells)

    def _read_row(self, text: str, following: list[Line]) -> list[str] | None:
        def texts() -> Iterator[str]:
            yield text
            while line := self._next_line():
                following.append(line)
                if line.text is None:
                    return
                yield line.text

        delimiter = self._header.delimiter
        if delimiter == " ":
            return text.split()
        try:
            return next(
                csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True), []
            )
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
        cells = _cells(text, self._header.delimiter)
        with suppress(InputError):
            fields = self._record("", cells[: len(self._names) or None]).fields
            cards = self._columns.value(fields, "cards")
            return len(cells) > reaching and cards is not None and _is_hand(cards)
        return False

    def _record(self, place: str, cells: list[str]) -> RawRow:
        if not self._names:
            return RawRow(place, {str(at): cell for at, cell in enumerate(cells, 1)})
        if len(self._names) == 1:
            cells = [self._header.delimiter.join(cells)]
        held = cells[self._merged]
        if len(held) > 1 and len(held[0].strip()) <= len("100"):
            cells = cells.copy()
            cells[self._merged] = [" ".join(held).strip(), *[""] * (len(held) - 1)]
        if "".join(cells[self._width :]).strip():
            fault = f"more cells than column names; quote any that hold {self._header.delimiter!r}"
            return RawRow(place, {}, fault)
        return RawRow(
            place, dict(zip(self._names[: self._width], chain(cells, repeat("")), strict=False))
        )
