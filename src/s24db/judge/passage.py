"""Narrows a text to the lines that hold its final answer, in linear time."""

import re
from collections import Counter
from typing import NamedTuple

from s24db.game.notation import unreadable
from s24db.judge.equations import side_value
from s24db.judge.markup import without_markup

MAX_TEXT = 1_000_000
MAX_FINAL_ANSWER = 10_000

_TOO_LONG = f"the final answer is longer than {MAX_FINAL_ANSWER:,} characters"
_ANY_MARKER = re.compile(r"answer|答案|[\\&<>]", re.IGNORECASE)
_THINK_END = re.compile(r"</think>", re.IGNORECASE)
_UNCLOSED_THINK = re.compile(r"<think>.*?(?=<answer>|\Z)", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<answer>", re.IGNORECASE)
_TAG_END = re.compile(r"</answer>", re.IGNORECASE)
_BOX = re.compile(r"\\boxed\s*+\{")
_BRACE = re.compile(r"[{}]")
_AROUND_A_NUMBER = re.compile(r"\\[a-z]++|[\s${}*.]")
_LABEL = re.compile(r"(?:answer|答案)[*_} ]{0,4}[:：](?:[*_]{1,3}(?=\s)|\s?\})?", re.IGNORECASE)
# A line break before `=`, or after an operator.
_CONTINUED = re.compile(
    r"(?:\\\\ ?\r?\n?|\r?\n)[ \t&]*+(?==)|(?<=[0-9)])(\s*+[-+*/×÷]) *+\r?\n\s*+(?=[0-9(])"
)
_CONTENT = re.compile(r"[^\W_]|^\s*+[-+*/×÷]\s*+$")
_BULLET = re.compile(r"\s*+([-*•+]|\(?[a-z]\))\s++(?=([0-9.]++\s*+(?:=|$))?)")
_ARITHMETIC = re.compile(r"[0-9)] ?[-+*/×÷] ?[0-9(]")
_CLOSING_MARKUP = re.compile(r"\s*+</[a-z]++>\s*+")
_SIGN = r" *+(?:\\?[^\w\s=.,;:$`(){}\[\]\\]|\\times|\\cdot|\\div|\*\*|x) *+"
_ARITHMETIC_BEFORE = re.compile(rf"[0-9(][-+*/×÷^()0-9 ]*(?<=[0-9)]){_SIGN}$")
_ARITHMETIC_AFTER = re.compile(rf"(?:{_SIGN}\(*+[0-9]++\)*+|[!²³]|\^\{{[0-9]++\}})++")
_PLAIN_SIGNS = str.maketrans("×x÷−", "**/-")
_BESIDE_A_BOX = 200  # Characters. Looking no further back keeps the time linear.


class Passage(NamedTuple):
    """Where the final answer is."""

    lines: list[str]
    is_labelled: bool = False  # Then the answer comes first, and otherwise last.
    points_back: bool = False  # The text ends with a box or a label that holds only the target.


def _tagged(text: str) -> tuple[str, bool] | None:
    """What the last tag holds, and whether it is closed. One that is only spoken of is none."""
    tags = [_TAG_END.split(part, 1) for part in _TAG.split(text)[1:]]
    meant = (
        tag for tag in reversed(tags) if (_CONTENT if len(tag) > 1 else _ARITHMETIC).search(tag[0])
    )
    tag = next(meant, tags[-1]) if tags else None
    return (tag[0], len(tag) > 1) if tag else None


def _box_content(text: str, start: int) -> str:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + MAX_FINAL_ANSWER):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[start : brace.start()]
    raise unreadable("the last \\boxed is not closed, or is too long")


def _as_operand(text: str, box: re.Match[str], content: str) -> str | None:
    """A box that is only part of an expression, with the rest of that."""
    before = _ARITHMETIC_BEFORE.search(text[max(box.start() - _BESIDE_A_BOX, 0) : box.start()])
    after = _ARITHMETIC_AFTER.match(text, box.end() + len(content) + 1)
    if before or after:
        return f"{before[0] if before else ''}({content}){after[0] if after else ''}"
    return None


def _last_box(text: str, boxes: list[re.Match[str]], target: str | None) -> tuple[str, bool]:
    """The last box's content or, if that is only the target, what stands before it."""
    for box in boxes[:-3:-1]:  # The one before serves in `\boxed{4*6} = \boxed{24}`.
        content = _box_content(text, box.end())
        content = _as_operand(text, box, content) or content
        if _AROUND_A_NUMBER.sub("", content) != target:
            return " ".join(content.split()), box is not boxes[-1]
    return _then(_BOX.sub("{", text[: boxes[-1].start()]), f" {target}"), True


def _unboxed(text: str) -> str:
    """All of the text, with each box's content in its place."""
    plain, start = "", 0
    for box in _BOX.finditer(text):
        if box.start() >= start:
            content, before = _box_content(text, box.end()), text[start : box.start()]
            start = box.end() + len(content) + 1
            is_factor = before[-1:].isdecimal() or text[start : start + 1] in [*"(0123456789"]
            if is_factor or _as_operand(text, box, content):
                plain += f"{before}({content})"
            else:
                plain = _then(plain + before, " ".join(content.split()))
    return plain + text[start:]


def _then(text: str, more: str) -> str:
    """What follows may complete an equation, but must not become a factor."""
    last = text.rstrip(" $")[-1:]
    return f"{text}; {more}" if last.isdecimal() or last in [*")]}"] else text + more


def _content_lines(text: str, backwards: bool) -> list[str]:
    """As many lines as the limit allows that are more than markup."""
    lines, room, kept = _CONTINUED.sub(r"\1 ", text).splitlines(), MAX_FINAL_ANSWER, []
    for line in reversed(lines) if backwards else lines:
        if _CONTENT.search(line) and not _CLOSING_MARKUP.fullmatch(line):
            if len(line) >= room == MAX_FINAL_ANSWER:
                raise unreadable(_TOO_LONG)
            room -= len(line) + 1
            if room < 0:
                break
            kept.append(line)
    return kept[::-1] if backwards else kept


def _without_bullets(lines: list[str], is_marked: bool) -> list[str]:
    """A sign is an operator where it carries a line on, or is the only one in a tag or a box."""
    bullets = list(map(_BULLET.match, lines))
    signs, plain = Counter(bullet[1] for bullet in bullets if bullet), lines.copy()
    for at, bullet in enumerate(bullets):
        if bullet:
            before = lines[at - 1].rstrip()[-1:] if at and plain[at - 1] is lines[at - 1] else ""
            needs_more = bullet[2] or (at and _works_on_result(bullet, lines[at - 1]))
            carries_on = needs_more and (before.isdecimal() or before == ")")
            is_alone = signs[bullet[1]] == 1 and (
                bullet[1] == "+" or (is_marked and bullet[1] == "-")
            )
            if bullet[1] not in "-+*" or not (carries_on or is_alone):
                plain[at] = lines[at][bullet.end() :]
    return plain


def _works_on_result(bullet: re.Match[str], line_before: str) -> bool:
    """Whether the bullet is a sign that makes its equation true, as `* 6 = 24` after `= 4`."""
    _, equals, result = line_before.rpartition("=")
    joined = f"{result}{bullet.string}".translate(_PLAIN_SIGNS)
    if equals and (equation := re.match(r"([-+*/()0-9 ]++)= *+(-?[0-9/]++)", joined)):
        left, right = map(side_value, equation.groups())
        return left is not None and left == right
    return False


def narrow(text: str, target: str | None, strict: bool) -> Passage:
    """Drop the reasoning, then follow the tag, the box and, unless `strict`, the label.

    A box or a label that holds only `target` points to what stands before it.
    """
    if len(text) > MAX_TEXT:
        raise unreadable(f"the text is longer than {MAX_TEXT:,} characters")
    if not text.strip():
        raise unreadable("no answer")
    is_marked = points_back = is_labelled = False
    if _ANY_MARKER.search(text):
        text = _UNCLOSED_THINK.sub("\n", _THINK_END.split(text)[-1])
        text, is_marked = _tagged(text) or (text, False)
        if strict and is_marked:  # A tag is read whole.
            text = _unboxed(text) if len(text) < MAX_FINAL_ANSWER else text
        elif boxes := list(_BOX.finditer(text)):
            (text, points_back), is_marked = _last_box(text, boxes, target), True
        *before, after = [text] if strict or points_back else _LABEL.split(text)
        if before and _AROUND_A_NUMBER.sub("", after) == target:
            text, points_back = _then(", ".join(before), f" {target}"), True
        elif before:
            text, is_labelled = after, True
        text = without_markup(text)
    if strict and not is_marked:
        raise unreadable("no closed <answer> tag or \\boxed{} stands outside the reasoning")
    if strict and len(text) >= MAX_FINAL_ANSWER:
        raise unreadable(_TOO_LONG)
    if len(text) < MAX_FINAL_ANSWER and text.isprintable() and not _BULLET.match(text):
        return Passage([text], is_labelled, points_back)  # One plain line, the common case.
    lines = _content_lines(text, backwards=not is_labelled)
    return Passage(_without_bullets(lines, is_marked), is_labelled, points_back)
