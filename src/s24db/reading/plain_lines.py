"""A list as people type it, or as `deal` prints it: a file without a header, and a hand a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from s24db.game.cards import PLAIN_CHARACTERS, is_hand, plain_hand
from s24db.game.decks import Deck
from s24db.reading.columns import Columns
from s24db.reading.lines import DELIMITERS, END_OF_A_LOT, Line, RawRow, cells_in, is_blank, too_long
from s24db.support.errors import InputError
from s24db.support.notes import note
from s24db.support.phrases import argument

_GAPS = re.compile(r"[\s,;\"]+")
_LISTED = re.compile(
    r"""(?P<mark> [0-9]{1,6} (?: \.\s | \) ) | [-*•–]\s | \#[0-9]{1,6} [\s.:),;] )? \s*+
        (?P<cards> .+? )
        (?: (?: \s*+= | \s++for\s | \s*+→ | \s*+-> ) \s*+ (?P<target> [-−]?[0-9]++ )
            (?: \ \( (?P<variant> [a-z+-]++ ) \) )?
            (?: \. | \ {2}.* )?  # After two spaces, `deal` adds the grade and an answer.
        )?""",
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT = re.compile(r"\s*#(?![0-9]+\W+(?:[0-9]|[atjqk]+\b))", re.IGNORECASE)  # Not `#1 3 3 8 8`.
_DEALT = re.compile(r" *+[0-9]++\. [-0-9 ]++for -?[0-9]++(?:\s|$)")
_SHEET = re.compile(r"Sheet ([0-9]{1,6})\s*")
_STEP = re.compile(r" {4}\S(?!.* for ).* = ")
LONGEST_LISTED = 1000
FEWEST_TO_SHOW_A_TARGET = 3  # So many lines that end in the same number are no coincidence.


def listed(text: str, columns: Columns) -> dict[str, str]:
    """The cards of a line, and its target and variant if it has them."""
    text = text.strip()
    if plain_hand(text):
        return {"cards": text}
    line = (
        _LISTED.fullmatch(text.translate(PLAIN_CHARACTERS)) if len(text) < LONGEST_LISTED else None
    )
    if not line or not (line["mark"] or line["target"]):
        return {"cards": text}
    is_one_short = len(_GAPS.split(line["cards"])) == columns.request.hand_size - 1
    if is_one_short and re.match(r"#[0-9]+[\s,;]", text):  # In `#3 3 8 8`, the first may be a card.
        return {"cards": text}
    fields = {name: line[name] for name in ("cards", "target", "variant") if line[name]}
    if columns.takes_last_as_target and "target" in fields:
        fields["cards"] += f" = {fields.pop('target')}"
    return fields


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def skip_comment(number: int, text: str, columns: Columns) -> None:
    if is_hand(listed(text.lstrip("# \t"), columns)["cards"]):
        note(f"line {number} is a comment, so its hand is left out.")


def plain_lines(lines: Iterable[Line], columns: Columns, title: int = 0) -> Iterator[RawRow]:
    """`title` is the number of a line to skip."""
    sheet: dict[str, str] = {}
    is_dealt = False  # Whether the last row was a line of `deal`, which its steps may follow.
    for number, text in lines:
        if not number:
            yield END_OF_A_LOT
        elif text is None:
            yield too_long(number)
        elif is_blank(text) or number == title:
            continue
        elif is_comment(text):
            skip_comment(number, text, columns)
        elif heading := _SHEET.fullmatch(text):
            sheet = {"sheet": heading[1]}
        elif not (is_dealt and _STEP.match(text)):
            fields = listed(text, columns)
            is_dealt = bool(_DEALT.match(text))
            yield RawRow(f"line {number}", fields | sheet, is_bare_line=True)


def title_of_a_deal(head: list[Line]) -> int:
    """The number of the line that `deal --title` puts before its list, or else 0."""
    lines = [
        (number, text) for number, text in head if text and not (is_blank(text) or is_comment(text))
    ]
    if len(lines) < 2 or not (_SHEET.fullmatch(lines[1][1]) or _DEALT.match(lines[1][1])):
        return 0
    number, text = lines[0]
    return 0 if _SHEET.fullmatch(text) or _DEALT.match(text) or is_hand(text) else number


def is_a_deal(head: list[Line]) -> bool:
    """Whether it is the text of `deal`, whose title could pass for a header."""
    return any(_DEALT.match(text or "") for _, text in head[:3])


def without_pandas_header(lines: Iterable[Line], name: str, deck: Deck) -> Iterator[Line]:
    """pandas names the columns of a frame 0, 1, 2 and so on, unless it is given other names."""
    rest = iter(lines)
    for first in islice(rest, 1):
        cells = re.split("[,;\t]", (first.text or "").strip().lstrip(",;"))
        hand = tuple(range(len(cells)))
        if len(cells) < 2 or cells != list(map(str, hand)):
            yield first
        elif deck.has(hand):
            raise InputError(
                f"{name} starts with {','.join(cells)}, which may be a hand or a header from "
                "pandas; delete that line if it is a header, and else put spaces between its cards"
            )
    yield from rest


def check_only_hands(head: list[str], name: str, columns: Columns) -> None:
    """Refuse a list whose first lines have more in them than hands, unless the user said what."""
    named = {"target"} if columns.takes_last_as_target else set()
    fields = (listed(text, columns) for text in head if not is_comment(text))
    head = [row["cards"] for row in fields if "target" not in row]
    by_name = columns.chosen.keys() - named - columns.ignored
    if columns.is_form:
        raise InputError(f"{name} {columns.lacking('answer', dict.fromkeys(head[:1]))}")
    if "answer" in columns.needs or by_name or _has_other_cells(head):
        raise InputError(
            f"{name} has no header that names the {columns.key_role}; add one, as in "
            f"`cards,answer`, or give the columns by place, as in {columns.by_place}"
        )
    lines = [_GAPS.split(text.strip(' \t\r\n,;"[]')) for text in head]
    hands = [words for words in lines if is_hand(" ".join(words))]
    rows = [words for words in hands if len(words) > columns.request.hand_size + len(named)]
    if 2 * len(rows) <= len(hands):
        return
    every = [str(place) for place in range(1, len(rows[0]) + 1 - len(named))]
    if _count_up([words[0] for words in rows]):
        doubt, roles = "first numbers count the lines", {"cards": ",".join(every[1:])}
    elif (
        not named
        and "target" not in columns.ignored
        and _look_like_targets([words[-1] for words in rows], columns)
    ):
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
