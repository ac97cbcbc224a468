"""Hands as people type them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, permutations
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeGuard

from s24db.game.values import Value, value_text
from s24db.support.errors import InputError, shown
from s24db.support.phrases import argument

# Importing `fractions` would add a tenth to a lookup's time. Tools that read the annotations while
# the program runs, as data frames do, get its abstract base class.
if TYPE_CHECKING:
    from fractions import Fraction
else:
    from numbers import Rational as Fraction

Card = int | Fraction
Hand = tuple[Card, ...]
WholeHand = tuple[int, ...]
"""As a deck deals it, and a file stores it."""


class HasCards(Protocol):
    """Such as a `Puzzle`."""

    @property
    def cards(self) -> Hand: ...


class NamedCards(str):
    """Text that a file names as the cards, so that no target can be hiding among them."""


HandLike = str | Iterable[Card | float | str] | HasCards

FACES = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
FACE_NAMES = {1: "A", 11: "J", 12: "Q", 13: "K"}
SUIT_SIGNS = "♠♥♦♣♤♡♢♧❤"  # The last is the heart that phones type.
RED_SIGNS = "♥♦♡♢❤"
MIN_CARDS, MAX_CARDS = 2, 6
MOST_CARDS_IN_A_FILE = 20  # A benchmark may have larger hands than can be solved.
MAX_CARD = 1_000_000
MAX_HAND_TEXT = 200
WORD_HAND_SIZE = 4

# Patterns stay text until first used, to keep start-up short.
_CARD = f"(-?)([{SUIT_SIGNS}]?)([0-9]+|[atjqk])([{SUIT_SIGNS}shdc]?)"
_CARD_IN_WORD = f"[{SUIT_SIGNS}]?(?:10|[0-9atjqk])[{SUIT_SIGNS}shdc]?"
# `1,000` splits into 1 and 000, which nobody means.
_NUMBER = r"[-+]?(?!0[0-9]{2})(?:[0-9]+(?:/0*[1-9][0-9]*|\.[0-9]*)?|\.[0-9]+)"
_IN_DOUBT = r".*\.|[-+]?[1-9][0-9]{0,2}\.000"  # The number of a line, or a thousand.
_JOINED_BY_DASHES = r"\w+(-\w+){3,}|\w+( - \w+){3,}"  # Fewer may be a date or a range.
_SIGN_OF_A_TARGET = "[=>→]|for|to|make|target|goal|目标"
UNCALCULATED = "a formula has no value until a spreadsheet program has saved the file"
_CLOSERS = {"(": ")", "[": "]", "{": "}", "【": "】", '"': '"', "'": "'"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
PLAIN_CHARACTERS = {**_FULL_WIDTH, **_INVISIBLE}
"""For `str.translate`: full-width forms become ASCII, and invisible marks go."""


_SMALL_CARDS = {str(card): card for card in range(-100, 101)}


def is_typed(cards: HandLike) -> TypeGuard[str]:
    """Whether a hand is a bare line of text, where nothing says what each number is."""
    return isinstance(cards, str) and not isinstance(cards, NamedCards)


class Spelling(NamedTuple):
    """What the names and suits of cards count in a deck."""

    faces: Mapping[str, int] = FACES
    red_is_negative: bool = False


USUAL_SPELLING = Spelling()


def is_hand(cards: HandLike) -> bool:
    """Whether this reads as a hand of any size that a file may have."""
    with suppress(InputError):
        return bool(read_hand(cards, most=MOST_CARDS_IN_A_FILE))
    return False


def plain_hand(cards: object) -> WholeHand | None:
    """The hand of a list of small numbers, or of a text such as `3 3 8 8` or `3,3,8,8`.

    Files have millions of these. Anything else needs the closer reading of `read_hand`.
    """
    if isinstance(cards, str) and len(cards) <= MAX_HAND_TEXT:
        words = cards.replace(", ", ",").split(",") if "," in cards else cards.split(" ")
        hand: tuple[Any, ...] = tuple(map(_SMALL_CARDS.get, words))
    elif isinstance(cards, (list, tuple)) and len(cards) <= MOST_CARDS_IN_A_FILE:
        hand = tuple(cards)
    else:
        return None
    for card in hand:
        if type(card) is not int or abs(card) > MAX_CARD:
            return None
    return hand if len(hand) >= MIN_CARDS else None


def read_hand(cards: HandLike, spelling: Spelling = USUAL_SPELLING, most: int = MAX_CARDS) -> Hand:
    """The hand that a text, or a list of numbers or card names, stands for."""
    if (plain := plain_hand(cards)) and len(plain) <= most:
        return plain
    items = hand_words(cards) if isinstance(cards, str) else items_of(cards)
    if items is None:
        raise InputError(f"{shown(cards)} is not a hand; give a text such as '3 3 8 8', or a list")
    hand = tuple([_read_card(item, spelling) for item in items])
    if not MIN_CARDS <= len(hand) <= most:
        found = len(hand) if len(hand) < MAX_HAND_TEXT else f"{len(hand)} or more"
        raise InputError(f"a hand has {MIN_CARDS} to {most} cards, not {found}")
    return hand


def items_of(cards: Any) -> Sequence[object] | None:
    """Those of a list, or the cards of a puzzle. None is for anything else."""
    if isinstance(cards, Iterable) and not isinstance(cards, (bytes, dict)):
        return list(islice(cards, MAX_HAND_TEXT))
    return getattr(cards, "cards", None)


def hand_words(text: str) -> list[str]:
    """A word for each card of a typed hand."""
    if len(text) > MAX_HAND_TEXT:
        raise InputError(f"a hand is at most {MAX_HAND_TEXT} characters long, not {len(text):,}")
    # As in a sentence: `1, 2, 3 and 4.`
    text = (
        text.strip()
        .rstrip(".。")
        .replace(", and ", ", ")
        .replace(" and ", ", " if "," in text else " ")
    )
    if "-" in text and re.fullmatch(_JOINED_BY_DASHES, text):
        text = text.replace("-", " ")
    words = split_numbers(text, loosely=True)
    return _split_word(words[0]) if len(words) == 1 else words


def split_numbers(text: str, loosely: bool = False) -> list[str]:
    """The items of a list as people type it. With `loosely`, four may have mixed separators."""
    if not text.isascii():
        text = text.translate(PLAIN_CHARACTERS).replace("、", ",")
    text = text.strip()
    # As in `3 3 8 8 = 24` and `Make 24 from 3 3 8 8`. A leading = is that of a formula.
    lowered = text.lower().lstrip("=")
    if re.search(_SIGN_OF_A_TARGET, lowered) and re.search("[0-9]", text):
        raise InputError(
            f"{shown(text)} is not only cards; take the rest out, as the target goes in "
            f"{argument('target')}"
        )
    while len(text) > 1 and _CLOSERS.get(text[0]) == text[-1] and text[0] not in text[1:-1]:
        text = text[1:-1].strip()
    separated = text.replace(";", ",").replace("\t", ",").split(",")
    groups = [words for group in separated if (words := group.split())]
    words = [word for group in groups for word in group]
    # `3 3 8 8,24` and `3 3 8,24` may be a hand and a target, and `1,000 24` two cards.
    four_in_twos = len(words) == WORD_HAND_SIZE and all(len(group) <= 2 for group in groups)
    if 1 < len(groups) < len(words) and not (four_in_twos and loosely):
        raise InputError(
            f"{shown(text)} is ambiguous; separate the numbers with only spaces or commas"
        )
    return words


def without_last_number(cards: Any) -> tuple[Any, Any]:
    """A hand that ends in its target, as in `3 3 8 8 = 24` or a list: the cards, and the target."""
    if isinstance(cards, list) and cards:
        return cards[:-1], cards[-1]
    text = str(cards)[: MAX_HAND_TEXT + 1].translate(PLAIN_CHARACTERS).replace("−", "-")
    gap = rf"(?:[\s,;:.、]|->|{_SIGN_OF_A_TARGET})+"
    match = re.fullmatch(rf"(?is)(.+?){gap}(-?[0-9]+(?:\.0+)?)[\s.,;]*([])}}\"']*)", text)
    if not match or len(text) > MAX_HAND_TEXT or re.search(rf"[0-9]\.{match[2]}\W*$", text):
        raise InputError(f"{shown(cards)} does not end in a whole number that could be its target")
    return match[1] + match[3], match[2]


def _split_word(word: str) -> list[str]:
    names = re.findall(_CARD_IN_WORD, word.lower())
    if "".join(names) != word.lower():
        if word[1:].isalnum() and word[0] in "-−":
            raise InputError(f"{shown(word)} is not a hand; put spaces between the cards")
        raise _not_a_card(word)
    if len(names) == 1:
        return names
    # Each 10 may be a 1 and a 0. Four cards need none of them read so, or all.
    tens = names.count("10")
    if tens and len(names) + tens == WORD_HAND_SIZE:
        return [card for name in names for card in (name if name == "10" else [name])]
    if len(names) != WORD_HAND_SIZE:
        raise InputError(
            f"{shown(word)} does not read as four cards in just one way; "
            "put spaces between the cards"
        )
    return names


def _read_card(item: object, spelling: Spelling) -> Card:
    value = read_number(item, spelling)
    if value is None or (isinstance(item, str) and "." in item and re.fullmatch(_IN_DOUBT, item)):
        raise _not_a_card(item)
    if (size := max(map(abs, value))) > MAX_CARD:
        named = value_text(value) if size < 10**30 else "that number"
        where = ", above and below the stroke" if value[1] > 1 else ""
        raise InputError(
            f"{named} is not a card; cards go from -{MAX_CARD:,} to {MAX_CARD:,}{where}"
        )
    return card_of(value)


def read_number(item: object, spelling: Spelling) -> Value | None:
    """The value of a number, or of a text such as `8`, `-K`, `10♥`, `8/3` or `2.5`."""
    if isinstance(item, bool):
        return None
    if hasattr(item, "__index__"):
        return index(item), 1
    if hasattr(item, "numerator") and hasattr(item, "denominator"):
        return int(item.numerator), int(item.denominator)
    text = str(item)
    if len(text) <= 2 and text.isdecimal():  # Most cards are like this.
        return int(text), 1
    if len(text) > MAX_HAND_TEXT:
        return None
    plain = text.translate(PLAIN_CHARACTERS).replace("−", "-").strip(" \"'").lower()
    if plain[:1] + plain[-1:] == "()":
        plain = plain[1:-1]
        if re.fullmatch("[0-9.]+", plain):
            raise InputError(
                f"{shown(item)} is how a spreadsheet may show -{plain}; write {plain} or -{plain}"
            )
    if (match := re.fullmatch(_CARD, plain)) and not re.match("0[0-9]{2}", match[3]):
        minus, suit, name = match[1], match[2] or match[4], match[3]
        is_negative = bool(minus)
        if suit and spelling.red_is_negative:
            is_negative = suit in f"{RED_SIGNS}hd"
            if minus and not is_negative:
                raise InputError(f"{shown(item)} is not a card; in this deck, black is positive")
        size = spelling.faces.get(name) or int(name)
        return -size if is_negative else size, 1
    import fractions

    return fractions.Fraction(plain).as_integer_ratio() if re.fullmatch(_NUMBER, plain) else None


def card_of(value: Value) -> Card:
    if value[1] == 1:
        return value[0]
    import fractions

    return fractions.Fraction(*value)


def is_whole(hand: Hand) -> TypeGuard[WholeHand]:
    return type(sum(hand)) is int  # A Fraction among them would make the sum one.


def is_natural(hand: Hand) -> TypeGuard[WholeHand]:
    """Whether every card is a whole number from 0, and so is written as digits alone."""
    return is_whole(hand) and min(hand) >= 0


def _not_a_card(item: object) -> InputError:
    advice, text = "use numbers such as 8, -6 or 1/2, or A, T, J, Q, K", str(item)[:MAX_HAND_TEXT]
    if re.fullmatch(r".*[0-9]/0+", text):
        advice = "it divides by zero"
    elif text.startswith("=") and len(text) > 1 and not text[1:].isdecimal():
        advice = UNCALCULATED
    return InputError(f"{shown(item)} is not a card; {advice}")


def cards_in_json(hand: Hand) -> list[int | str]:
    if is_whole(hand):
        return list(hand)
    return [card if isinstance(card, int) else str(card) for card in hand]


def hand_text(hand: Iterable[Card]) -> str:
    """`3 3 8 8`."""
    return " ".join(map(str, hand))


def arrangements(hand: WholeHand) -> list[WholeHand]:
    """The different orders of a hand's cards, ascending."""
    return sorted(set(permutations(hand)))


def large_cards(hand: Iterable[Card]) -> int:
    """How many are above 10, which is all that a Countdown contestant chooses."""
    return sum(card > 10 for card in hand)
