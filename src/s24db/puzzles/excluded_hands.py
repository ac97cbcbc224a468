"""Reads the hands that `exclude` keeps out. A file that could let a hand slip by is refused."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from s24db.game.cards import MOST_CARDS_IN_A_FILE, Hand, HandLike, is_hand, is_typed, read_hand
from s24db.reading.column_names import choosing
from s24db.reading.columns import Columns, ColumnsLike
from s24db.reading.lines import FIRST_ROWS
from s24db.reading.roles import LAST, NONE
from s24db.reading.row_results import RowResults, each_row
from s24db.reading.rows import Row, lots_in
from s24db.reading.unread_columns import is_named_as_a_fact, unread
from s24db.request import Request
from s24db.store.location import PathLike
from s24db.support.errors import InputError, shown
from s24db.support.frames import check_is_no_frame
from s24db.support.phrases import argument

Exclude = PathLike | Iterable[PathLike | HandLike]
"""A file of hands, or a list of such files or of the hands themselves."""


class Excluded(NamedTuple):
    """Ascending hands, which are kept out in any order and for any target."""

    hands: set[Hand]
    file: PathLike | None = None
    way_out: str = ""  # If the file may have been misread, what would settle how it is read.


def read_excluded(
    exclude: Exclude | None, request: Request, columns: ColumnsLike | None, encoding: str | None
) -> list[Excluded]:
    check_is_no_frame("exclude", exclude)
    chosen = Columns(columns, ("cards",), request)
    if isinstance(exclude, str | os.PathLike):
        return [_read_file(exclude, chosen, encoding)]
    if not isinstance(exclude, Iterable | None):
        raise InputError(f"exclude is a file or a list of files or hands, not {shown(exclude)}")
    return [
        _read_file(item, chosen, encoding)
        if isinstance(item, os.PathLike) or (isinstance(item, str) and not is_hand(item))
        else Excluded({_ascending(item, request)})
        for item in (() if exclude is None else exclude)
    ]


def _ascending(cards: Any, request: Request) -> Hand:
    return tuple(sorted(read_hand(cards, request.deck.spelling, MOST_CARDS_IN_A_FILE)))


def _read_file(file: PathLike, columns: Columns, encoding: str | None) -> Excluded:
    size, way_out = columns.request.hand_size, ""
    first_rows: list[Row] = []

    def hand_in(row: Row) -> Hand:
        nonlocal way_out
        hand = _ascending(row.cards, columns.request)
        if len(hand) == size + 1 and row.target is None and "target" not in columns.ignored:
            way_out = (
                f"if the last is the target, add {choosing('target', LAST)}, and else add "
                f"{choosing('target', NONE)}"
            )
            if is_typed(row.cards):
                raise InputError(f"it has more than {size} numbers; {way_out}")
        elif is_typed(row.cards):
            way_out = (
                "give the file a header that names its cards, or give their places, as in "
                f"{choosing('cards', 'A,B,C,D')}"
            )
        if len(first_rows) < FIRST_ROWS:
            first_rows.append(row)
        return hand

    def refuse(problem: object) -> None:
        raise InputError(f"cannot tell what {file} excludes: {problem}")

    results = RowResults(lots_in(file, columns, encoding), each_row(hand_in), refuse)
    if not (hands := {hand for _, hand in results}):
        raise InputError(
            f"{file} has no hand to exclude; give another file, or drop {argument('exclude')}"
        )
    if "cards" not in columns.chosen and (other := _other_hands(first_rows, columns, hands)):
        raise InputError(
            f"{file} has other hands in {other}; put them all in one column, or choose the column, "
            f"as in {choosing('cards', other)}"
        )
    return Excluded(hands, file, way_out)


def _other_hands(rows: list[Row], columns: Columns, excluded: set[Hand]) -> str | None:
    """An unread column that holds only hands, of which the game could still deal one."""
    request = columns.request
    found: dict[str, list[Hand | None]] = {}
    for row in rows:
        for path, key, value in unread(row.input, columns.roles_in(tuple(row.input)).read):
            if value not in (None, "") and not is_named_as_a_fact(key):
                hand = _ascending(value, request) if is_hand(value) else None
                found.setdefault(path, []).append(hand)
    for path, hands in found.items():
        others = filter(None, set(hands) - excluded) if all(hands) else ()
        if any(len(hand) == request.hand_size and request.deck.has(hand) for hand in others):
            return path
    return None
