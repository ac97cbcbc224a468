"""Cuts transcribed lines into equations. Every number of the text is in one of them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from s24db.game.notation import ILLEGAL, JUNK, MAX_LENGTH, NotationError, parse
from s24db.game.trees import Tree, evaluate
from s24db.game.values import Value
from s24db.judge.transcript import BREAK, COMMA, DIFFERS, EQUALS, GIVES, UNKNOWN

_UNSIGNED = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)"
_NUMBER = re.compile(rf"-?{_UNSIGNED}(?:/[0-9]++)?")
_LIST = re.compile(rf"[ (\[{{]*+(?:{_NUMBER.pattern} ++)++{_NUMBER.pattern}[ )\]}}]*+")
# After `=`, a number that a space parts from the next step or from a remark: `18 9-3`, `18 (3 18)`.
_RESULT_THEN_MORE = re.compile(rf"({_NUMBER.pattern}) ++(?=[0-9(\[{{])")
_NUMBERED = re.compile(r"[0-9]{1,2}\)(?: ++|(?=[0-9]))(?=[0-9(\[])|\([0-9]\) ++(?=[0-9])")
# Most lines are plain arithmetic, perhaps with a whole number as its result.
_SIMPLE = re.compile(r"(\(*+[0-9]++ *+[-+*/][-+*/()0-9 ]*[0-9)]) *+(?:= *+([0-9]++))?")
_RELATION = re.compile(f"([{EQUALS}{GIVES}{DIFFERS}])")
_ITEM = rf" *+{_NUMBER.pattern} *+"
# A whole run that is a list with commas, such as a hand.
_WITH_COMMAS = re.compile(
    rf"(?<![^{BREAK}{COMMA}]){_ITEM}(?:{COMMA}[{COMMA} ]*+{_ITEM})+"
    rf"(?![^{BREAK}{COMMA}{EQUALS}{GIVES}])"
)
# Signs before or apart from the arithmetic, such as a bullet. Strict judging has refused them.
_STRAY = re.compile(rf"^(?:{UNKNOWN}|\s)++|(?<!\s)(?:\s++{UNKNOWN}++)++\s*+$")
_DIGIT = re.compile("[0-9]")
_LITERAL = re.compile(r"~?(?:x|\.xx|/~?x~?x)")


class Equation(NamedTuple):
    """One stretch of arithmetic, or several that the text says are equal."""

    line: int
    sides: tuple[str, ...]  # The last is empty after an `=` that leads to no number.
    unlike: str | None = None  # What the text says that it is not; empty for "is wrong".

    @property
    def is_arithmetic(self) -> bool:
        """Whether it works something out. Alone, `8/3` and `24!` may just name a number."""
        if len(self.sides) == 1:
            return not numbers_in(self.sides[0].rstrip("!"))
        return any(map(is_worked, filter(None, self.sides)))

    @property
    def may_run_on(self) -> bool:
        return len(self.sides) > 2 or not all(map(plain_number, filter(None, self.sides[1:])))


def literal(tree: Tree) -> Value | None:
    """The value of a tree that is one number, as 24, -5, 2.5 and 8/3 are and 8/4 is not."""
    if not tree.operator:
        return tree.cards[0].as_integer_ratio()
    if _LITERAL.fullmatch(tree.outline) and tree.cards[1:] != (0,):
        value = evaluate(tree)
        return None if "/" in tree.outline and value[1] == 1 else value
    return None


@lru_cache(maxsize=4096)
def plain_number(side: str) -> Value | None:
    try:
        return literal(parse(side))
    except (NotationError, OverflowError):
        return None


@lru_cache(maxsize=4096)
def numbers_in(side: str) -> tuple[Value, ...]:
    """What a side names if it is a number or a list of them, and else nothing."""
    numbers = [*map(plain_number, _NUMBER.findall(side) if _LIST.fullmatch(side) else [side])]
    return tuple(filter(None, numbers)) if all(numbers) else ()


def is_worked(side: str) -> bool:
    """Whether a side of an equation may be a step, as `8/3` and `-(5)` may and `-5` may not."""
    return "/" in side or side.startswith("-(") or not numbers_in(side)


def equations_in(lines: list[str]) -> list[Equation]:
    """In reading order. One that begins with an operator goes on from the arithmetic before it."""
    written = [each for at, line in enumerate(lines) for each in _on_line(line, at)]
    if len(written) < 2:
        return written
    found: list[Equation] = []
    results: set[Value | None] = set()
    last = None
    for equation in written:
        first, *rest = equation.sides
        if last is not None and _goes_on(equation, found[last], results):
            before = found[last] if len(found[last].sides) > 1 else found.pop(last)
            start = before.sides[-1] if before.sides[-1].isdecimal() else f"({before.sides[-1]})"
            equation = equation._replace(sides=((start + first)[: MAX_LENGTH + 1], *rest))
        if equation.is_arithmetic:
            last = len(found)
            results.update(map(plain_number, rest))
        found.append(equation)
    return found


def _goes_on(equation: Equation, before: Equation, results: set[Value | None]) -> bool:
    first, *rest = equation.sides
    if not first.startswith("-"):
        return first.startswith(("+", "*", "/", "^"))
    # `-4` may also be a negative number: one that was made before, or that is being made.
    number = side_value(first)
    if (
        number is None
        or not (rest or plain_number(first))
        or number in results
        or any(plain_number(side) in (None, number) for side in rest)
    ):
        return False
    return first.startswith("- ") or len(before.sides) > 1


def side_value(side: str) -> Value | None:
    with suppress(NotationError, ArithmeticError):
        return evaluate(parse(side))
    return None


def _trimmed(side: str) -> str:
    side = _STRAY.sub("", side).strip()
    if side.startswith("**"):
        side = side.lstrip("* ")
    return (side.rstrip("* ") if side.endswith("**") else side).replace("**", "^")


def runs_in(plain: str) -> list[str]:
    """The stretches of a transcribed line between its words and punctuation. A list is one."""
    listed = _WITH_COMMAS.sub(lambda items: items[0].replace(COMMA, " "), plain)
    return listed.replace(COMMA, BREAK).split(BREAK)


def _on_line(plain: str, line: int) -> list[Equation]:
    if simple := _SIMPLE.fullmatch(plain):
        first = simple[1].replace("**", "^")
        return [Equation(line, (first, simple[2]) if simple[2] else (first,))]
    found: list[Equation] = []

    def end(sides: list[str], unlike: str | None = None) -> None:
        # A hand before `=` is no side of it, as in `3 3 8 8 = ...`.
        if (
            len(sides) > 1
            and sides[1]
            and not numbers_in(sides[1])
            and len(numbers_in(sides[0])) > 2
        ):
            found.append(Equation(line, (sides.pop(0),)))
        if sides:
            found.append(Equation(line, tuple(sides), unlike))

    for run in filter(_DIGIT.search, runs_in(plain)):
        parts = _RELATION.split(run)
        sides: list[str] = []
        for relation, text in zip(["", *parts[1::2]], parts[::2], strict=True):
            side, more = _trimmed(text), ""
            if not _DIGIT.search(side) and not side.strip("*()[]{} "):
                side = ""  # Markup, or the name x.
            is_result = bool(sides) and is_worked(sides[-1])
            if is_result:
                if plain_number(bare := side.rstrip(f"!{ILLEGAL}{JUNK} ")):  # `= 24!`
                    side = bare
                if result := _RESULT_THEN_MORE.match(side):
                    side, more = result[1], side[result.end() :]
            if relation == DIFFERS and sides:
                end(sides.copy(), side)
                if side and not numbers_in(side):  # `24 ≠ 8*3` denies what follows it.
                    end([side], sides[-1])
                sides = []
            elif (relation == EQUALS and sides) or (is_result and plain_number(side)):
                sides[-1:] = [sides[-1], side] if sides[-1] else [side]
            else:
                more = more or side
            if more:
                end(sides)
                marker = _NUMBERED.match(more)
                sides = [more[marker.end() :] if marker else more]
        end(sides)
    return found
