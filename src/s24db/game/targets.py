"""Targets, and sets of them such as `1-100` or `all`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import index

from s24db.game.cards import PLAIN_CHARACTERS, UNCALCULATED
from s24db.support.errors import InputError, shown

MAX_TARGET = 10**18
MAX_TEXT = 200
MOST_SPANS_SHOWN = 8
Span = tuple[int, int]
"""An inclusive range. An end at ±MAX_TARGET stands for no bound."""

_NUMBER = r"\s*([-+]?[0-9]{1,40})\s*"


def _plain(text: str) -> str:
    return text.translate(PLAIN_CHARACTERS).replace("−", "-").replace("–", "-")


def _whole_digits(text: str) -> str | None:
    """Spreadsheets' `24.00`, `2.400E+01` and `1,000` are plain; `1.000` and `1.2E+03` are not."""
    if re.fullmatch(r"\s*-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.00?)?\s*", text):
        text = text.replace(",", "")
    if match := re.fullmatch(rf"{_NUMBER}(?:\.00?)?\s*", text):
        return match[1]
    if match := re.fullmatch(r"\s*(-?[0-9])\.([0-9]+)[eE]\+([0-9]{1,2})\s*", text):
        first, decimals, places = match[1], match[2], int(match[3])
        if len(decimals.rstrip("0")) <= places <= len(decimals):
            return first + decimals[:places]
    return None


def read_target(target: int | str) -> int:
    """A target within the limit."""
    if type(target) is int:
        number = target
    elif (
        isinstance(target, str)
        and len(target) < MAX_TEXT
        and (digits := _whole_digits(_plain(target)))
    ):
        number = int(digits)
    elif hasattr(target, "__index__") and not isinstance(target, bool):
        number = index(target)
    else:
        advice = UNCALCULATED if str(target)[:1] == "=" else "use a whole number such as 24"
        raise InputError(f"{shown(target)} is not a target; {advice}")
    if abs(number) > MAX_TARGET:
        raise InputError("the target is too large; the limit is 10^18 in size")
    return number


class Targets:
    """A set of integers, held as merged ascending spans."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        merged: list[Span] = []
        for low, high in sorted(spans):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = merged[-1][0], max(high, merged[-1][1])
            elif low <= high:
                merged.append((low, high))
        self.spans = tuple(merged)

    @property
    def size(self) -> int:
        return sum(high - low + 1 for low, high in self.spans)

    @property
    def bounds(self) -> Span:
        """The lowest and the highest target."""
        return self.spans[0][0], self.spans[-1][1]

    @property
    def with_gaps_of_note(self) -> "Targets":
        """Without a lower bound, only the targets that a hand misses from 1 up are worth a look."""
        if self.size > 1 and self.bounds[0] == -MAX_TARGET:
            return self & Targets([(1, MAX_TARGET)])
        return self

    @property
    def in_short(self) -> str:
        """The text for a message, which stays short however many spans there are."""
        if len(self.spans) <= MOST_SPANS_SHOWN:
            return str(self)
        return f"{Targets(self.spans[:MOST_SPANS_SHOWN])},..."

    def nth(self, number: int) -> int:
        """The target at this place, counting from 0."""
        for low, high in self.spans:
            if number <= high - low:
                return low + number
            number -= high - low + 1
        raise IndexError(number)

    def __contains__(self, target: int) -> bool:
        after = bisect_right(self.spans, (target, MAX_TARGET))
        return after > 0 and target <= self.spans[after - 1][1]

    def __iter__(self) -> Iterator[int]:
        for low, high in self.spans:
            yield from range(low, high + 1)

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __or__(self, other: "Targets") -> "Targets":
        return Targets(self.spans + other.spans)

    def __and__(self, other: "Targets") -> "Targets":
        return self - (self - other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Targets) and self.spans == other.spans

    def __hash__(self) -> int:
        return hash(self.spans)

    def __sub__(self, other: "Targets") -> "Targets":
        left: list[Span] = []
        for low, high in self.spans:
            start = low
            first = max(bisect_right(other.spans, (low,)) - 1, 0)
            for cut_low, cut_high in other.spans[first : bisect_right(other.spans, (high + 1,))]:
                if cut_low <= high and cut_high >= start:
                    left.append((start, cut_low - 1))
                    start = cut_high + 1
            left.append((start, high))
        return Targets(span for span in left if span[0] <= span[1])

    def __str__(self) -> str:
        """The text that `read_targets` reads back."""
        if self == ALL_TARGETS:
            return "all"
        return ",".join(map(span_text, self.spans))


def span_text(span: Span) -> str:
    low, high = span
    return str(low) if low == high else f"{low}{'-' if low >= 0 else '..'}{high}"


ALL_TARGETS = Targets([(-MAX_TARGET, MAX_TARGET)])
TargetsLike = int | str | Iterable[int]


def read_targets(spec: TargetsLike) -> Targets:
    """The set that a number, some numbers, or a text such as `10,24,30-40` stands for."""
    if isinstance(spec, Targets):
        targets = spec
    elif isinstance(spec, str) and "." in spec and ".." not in spec:  # Such as 24.0.
        return read_targets(read_target(spec))
    elif isinstance(spec, str):
        targets = Targets(_read_span(part, spec) for part in _plain(spec).split(","))
    elif isinstance(spec, range) and spec.step == 1:
        targets = Targets([(read_target(spec.start), read_target(spec.stop - 1))])
    else:
        numbers = spec if isinstance(spec, Iterable) else [spec]
        targets = Targets((target, target) for target in map(read_target, numbers))
    if not targets:
        raise InputError("no target was given")
    return targets


def _read_span(part: str, spec: str) -> Span:
    if part.strip().lower() == "all":
        return ALL_TARGETS.spans[0]
    match = re.fullmatch(rf"{_NUMBER}(?:(?:-|\.\.){_NUMBER})?", part)
    # `1,000` splits into 1 and 000, which nobody means.
    if not match or re.match("0[0-9]{2}", part):
        raise InputError(
            f"cannot read the targets {shown(spec)}; write 24, 10,24, 1-100, -5..5 or all"
        )
    low, high = read_target(match[1]), read_target(match[2] or match[1])
    if low > high:
        raise InputError(f"the targets {part.strip()!r} run backwards; write {high}..{low}")
    return low, high
