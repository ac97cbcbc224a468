"""A file without a header, in which each line is a typed hand."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from s24db.game.cards import is_hand
from s24db.reading.columns import Columns
from s24db.reading.lines import DELIMITERS, END_OF_A_LOT, Line, RawRow, cells_in, is_blank, too_long
from s24db.support.errors import InputError
from s24db.support.phrases import argument

_GAPS = re.compile(r"[\s,;\"]+")
FEWEST_TO_SHOW_A_TARGET = 3  # So many lines that end in the same number are no coincidence.


def plain_lines(lines: Iterable[Line]) -> Iterator[RawRow]:
    for number, text in lines:
        if not number:
            yield END_OF_A_LOT
        elif text is None:
            yield too_long(number)
        elif not is_blank(text):
            yield RawRow(f"line {number}", {"cards": text.strip()}, is_bare_line=True)


def check_only_hands(head: list[str], name: str, columns: Columns) -> None:
    """Refuse a list whose first lines have more in them than hands, unless the user said what."""
    named = {"target"} if columns.takes_last_as_target else set()
    if "answer" in columns.needs or columns.chosen.keys() - named or _has_other_cells(head):
        places = {"cards": "1", "answer": "2"} if "answer" in columns.needs else {"cards": "1"}
        raise InputError(
            f"{name} has no header that names the {columns.key_role}; add one, as in "
            f"`cards,answer`, or give the columns by place, as in {argument('columns', places)}"
        )
    lines = [_GAPS.split(text.strip(' \t\r\n,;"[]')) for text in head]
    hands = [words for words in lines if is_hand(" ".join(words))]
    rows = [words for words in hands if len(words) > columns.request.hand_size + len(named)]
    if 2 * len(rows) <= len(hands):
        return
    every = [str(place) for place in range(1, len(rows[0]) + 1 - len(named))]
    if _count_up([words[0] for words in rows]):
        doubt, roles = "first numbers count the lines", {"cards": ",".join(every[1:])}
    elif not named and _look_like_targets([words[-1] for words in rows], columns):
        doubt, roles = "last numbers look like targets", {"target": "last"}
    else:
        return
    raise InputError(
        f"{name} has no header, and its {doubt}; if they are no cards, add "
        f"{argument('columns', roles)}, and else {argument('columns', {'cards': ','.join(every)})}"
    )


def _has_other_cells(texts: list[str]) -> bool:
    """Whether each line has a hand in one of its cells, beside something else."""
    if len(texts) < 2 or any(is_hand(re.sub("[,;\t]", " ", text)) for text in texts):
        return False
    return all(
        any(is_hand(cell) for each in DELIMITERS for cell in cells_in(text, each)) for text in texts
    )


def _count_up(words: list[str]) -> bool:
    if len(words) < 2 or not all(map(str.isdecimal, words)):
        return False
    return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(words))


def _look_like_targets(words: list[str], columns: Columns) -> bool:
    cards = columns.request.deck.copies
    no_cards = [word for word in words if re.fullmatch("-?[0-9]+", word) and int(word) not in cards]
    is_constant = len(words) >= FEWEST_TO_SHOW_A_TARGET and len(set(words)) == 1
    return is_constant or 2 * len(no_cards) > len(words)
