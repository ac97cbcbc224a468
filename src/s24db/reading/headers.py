"""Finds the header of a table, and tells it from the titles above it and the rows below."""

import csv
import re
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from s24db.game.cards import is_hand
from s24db.reading.column_names import OWNERS, choosing, column_key, repeated_name
from s24db.reading.columns import Columns
from s24db.reading.lines import DELIMITERS, Line, cells_in, is_blank
from s24db.reading.plain_lines import is_comment, listed
from s24db.reading.target_doubt import title_in_doubt
from s24db.reading.unread_columns import A_TARGET
from s24db.support.errors import InputError

# The columns that a form puts beside its answers.
_BESIDE_ANSWERS = {*OWNERS, "timestamp", "start time", "class", "date", "score", "username"}
# A question's title, such as `Q1`, `1.`, `第1题` or `Make 24 from 3, 3, 8, 8`.
_TITLE = re.compile(
    r"^\W*(?:q|a|no|nr|#)\W*[0-9]+|^\(?[0-9]+[.):](?![0-9])|[题題问]|答案|\?$"
    r"|\b(?:question|answer|problem|puzzle|task|make)",
    re.IGNORECASE,
)
_ANSWER = re.compile(
    r"[0-9)ajqk] ?[-+*/×÷x−] ?\(*[0-9]|^\W*(?:none|no|no solution|impossible|无解)\W*$",
    re.IGNORECASE,
)
_SPACED_HAND = re.compile(r"\w+\W+\w+\W+\w")


class Header(NamedTuple):
    line: int  # 0 if the file has none.
    names: list[str]
    delimiter: str

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of a row's fields: each its own, and up to the last that is not blank."""
        names = self.names
        width = max((at + 1 for at, name in enumerate(names) if name.strip()), default=0)
        return tuple(
            repeated_name(name, at) if name in names[:at] else name
            for at, name in enumerate(names[:width])
        )


def find_header(head: list[Line], name: str, columns: Columns) -> Header | None:
    """None is for a file that is no table at all."""
    filled = [(number, text) for number, text in head if text and not is_blank(text)]
    lines = _with_whole_first_row(
        [line for line, (_, below) in pairwise([*filled, (0, "")]) if _may_be_a_row(line[1], below)]
    )
    if not lines:
        return None
    header = _by_place(lines, name, columns) if columns.numbered else _by_name(lines, columns)
    if header is None:
        _refuse_unknown_header([text for _, text in lines if not is_comment(text)], name, columns)
    elif header.names:
        _check_names(header, name, columns)
        if fault := columns.fault(dict.fromkeys(header.columns, "")):
            raise InputError(f"{name} {fault}")
        if columns.assumes_target(columns.roles_in(header.columns)):
            _check_titles([each for each in filled if each[0] < header.line], header, name)
    return header


def _may_be_a_row(text: str, below: str) -> bool:
    """A line that begins with # is no comment if it has the same cells as the line below."""
    return not is_comment(text) or any(
        len(cells_in(text, each)) == len(cells_in(below, each)) > 1 for each in DELIMITERS
    )


def _check_titles(titles: list[tuple[int, str]], header: Header, name: str) -> None:
    for number, text in titles:
        is_part_of_the_header = any(text.strip(' "\r\n') in each for each in header.names)
        if A_TARGET.search(text) and not is_part_of_the_header:
            raise InputError(f"{name} {title_in_doubt(number)}")


def holds_a_hand(text: str) -> bool:
    """Whether a line is a hand, or has one in a cell. There, a word such as 2026 is not enough."""
    cells = (cell for delimiter in DELIMITERS for cell in cells_in(text, delimiter))
    return is_hand(text.lstrip("# ")) or any(
        _SPACED_HAND.search(cell) and is_hand(cell) for cell in cells
    )


def looks_like_an_answer(cell: str) -> bool:
    return bool(_ANSWER.search(cell)) and not re.search("[0-9]{4}", cell)  # That is a date.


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
        return is_tabbed, count == len(cells_in(below, header.delimiter)) > 1, count

    return max(readings, key=likelihood)


def _by_name(lines: list[tuple[int, str]], columns: Columns) -> Header | None:
    """The first row that names the key role's column."""
    found = None
    for (number, text), (_, below) in pairwise([*lines, (0, "")]):
        readings = [Header(number, cells_in(text, each), each) for each in DELIMITERS]
        named = [each for each in readings if columns.is_a_header(each.names)]
        if named:
            found = _likeliest(named, below)
        # One cell, such as "Puzzles", may be a title with the real header under it.
        if found and (not named or sum(bool(each.strip()) for each in found.names) > 1):
            break
    return found


def _by_place(lines: list[tuple[int, str]], name: str, columns: Columns) -> Header:
    """Where the columns were chosen by number, what stands in them tells a header from a row."""
    places = [int(place) - 1 for place in columns.chosen[columns.key_role]]
    header = None
    for (number, text), (_, below) in pairwise([*lines, (0, "")]):
        readings = [
            Header(number, cells_in(text, each), each) for each in DELIMITERS if each in text
        ]
        line = _likeliest(readings, below) if readings else Header(number, text.split(), " ")
        chosen = [line.names[at].strip() if at < len(line.names) else "" for at in places]
        if columns.key_role == "cards":
            starts_with_a_number = any(re.match(r"\W*[0-9]", each) for each in chosen)
            if starts_with_a_number or is_hand(" ".join(chosen)):
                return header or Header(0, [], line.delimiter)
            header = line if all(chosen) else header
        elif _is_header_of_a_form(line.names, chosen):
            return line
        elif any(map(looks_like_an_answer, chosen)):
            if number == lines[0][0]:
                return Header(0, [], line.delimiter)
            break
    if columns.key_role == "cards":
        return header or Header(0, [], line.delimiter)
    raise InputError(
        f"cannot tell whether line {lines[0][0]} of {name} is a header or has answers; name the "
        f"columns by their titles, as in {choosing('answer', 'Q1,Q2')}, or add a header such as "
        "Name,Q1,Q2"
    )


def _is_header_of_a_form(cells: list[str], chosen: list[str]) -> bool:
    keys = [column_key(each) for each in cells if each.strip() not in chosen]
    has_titles = all(_TITLE.search(each) and not looks_like_an_answer(each) for each in chosen)
    is_named = any(key in _BESIDE_ANSWERS or key.endswith(" name") for key in keys)
    return all(chosen) and (has_titles or is_named)


def _refuse_unknown_header(lines: list[str], name: str, columns: Columns) -> None:
    """Under `id,a,b,c,d`, a row would read as five cards."""
    role = columns.key_role
    for text, below in pairwise(lines):
        if is_hand(listed(text, columns)["cards"]):
            return
        for delimiter in DELIMITERS:
            cells, cells_below = cells_in(text, delimiter), cells_in(below, delimiter)
            words = [cell for cell in cells if cell.strip()]
            is_header = len(words) > 1 and not any(word.strip()[0].isdecimal() for word in words)
            if is_header and len(cells) == len(cells_below) and re.search("[0-9]", below):
                raise InputError(f"{name} {columns.lacking(role, dict.fromkeys(cells))}")


def _check_names(header: Header, name: str, columns: Columns) -> None:
    """Refuse a name that is read, if it could mean either of two columns."""
    keys = list(map(column_key, header.names))
    for role, options in columns.roles_in(tuple(header.names)).options.items():
        chosen = list(map(column_key, columns.chosen.get(role, ())))
        read = chosen or list(map(column_key, chain.from_iterable(options[:1])))
        for key in read:
            if keys.count(key) > read.count(key):
                raise InputError(
                    f"{name}, line {header.line}: two columns are named {key}; keep only one, "
                    f"or choose by place, as in {choosing(role, str(keys.index(key) + 1))}"
                )
