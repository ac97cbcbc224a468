"""Narrows a text to the lines that hold its final answer, in linear time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from s24db.game.notation import unreadable

MAX_TEXT = 1_000_000
MAX_FINAL_ANSWER = 10_000

_ANY_MARKER = re.compile(r"answer|boxed|think>|答案", re.IGNORECASE)
_THINK_END = re.compile(r"</think>", re.IGNORECASE)
_UNCLOSED_THINK = re.compile(r"<think>.*?(?=<answer>|\Z)", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<answer>", re.IGNORECASE)
_TAG_END = re.compile(r"</answer>", re.IGNORECASE)
_BOX = re.compile(r"\\boxed\s*+\{")
_BRACE = re.compile(r"[{}]")
_AROUND_A_NUMBER = re.compile(r"\\[a-z]++|[\s${}*.]")
_LABEL = re.compile(r"(?:answer|答案)[*_} ]{0,4}[:：](?:[*_]{1,3}(?=\s)|\s?\})?", re.IGNORECASE)
_CONTINUED = re.compile(r"(?:\\\\ ?\r?\n?|\r?\n)[ \t&]*+(?==)")
_CONTENT = re.compile(r"[^\W_]")
_BULLET = re.compile(r"\s*+(?:[-*•+]|\(?[a-z]\))\s")
_CLOSING_MARKUP = re.compile(r"\s*+(?:\\end\{[a-z*]++\}|</[a-z]++>)\s*+")


class Passage(NamedTuple):
    """Where the final answer is."""

    lines: list[str]
    labelled: bool = False  # Then the answer comes first, and otherwise last.
    boxed_target: bool = False  # The text ends with a box that holds only the target.


def _after_last(marker: re.Pattern[str], text: str) -> str | None:
    end = max((match.end() for match in marker.finditer(text)), default=None)
    return None if end is None else text[end:]


def _box_content(text: str, start: int) -> str:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + MAX_FINAL_ANSWER):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[start : brace.start()]
    raise unreadable("the last \\boxed is not closed, or is too long")


def _unboxed(text: str, boxes: list[re.Match[str]], target: str | None) -> tuple[str, bool]:
    """The last box's content or, if that is only the target, what stands before it."""
    content = _box_content(text, boxes[-1].end())
    if _AROUND_A_NUMBER.sub("", content) != target:
        return " ".join(content.split()), False
    for box in reversed(boxes[-2:-1]):  # As in `\boxed{4*6} = \boxed{24}`.
        if _AROUND_A_NUMBER.sub("", content := _box_content(text, box.end())) != target:
            return " ".join(content.split()), True
    return f"{_BOX.sub('{', text[: boxes[-1].start()])} {target}", True


def _content_lines(text: str, backwards: bool) -> Iterator[str]:
    """As many lines as the limit allows that are more than markup, without their bullets."""
    lines, room = _CONTINUED.sub(" ", text).splitlines(), MAX_FINAL_ANSWER
    for line in reversed(lines) if backwards else lines:
        if _CONTENT.search(line) and not _CLOSING_MARKUP.fullmatch(line):
            if len(line) >= room == MAX_FINAL_ANSWER:
                raise unreadable(f"the final answer is longer than {MAX_FINAL_ANSWER:,} characters")
            room -= len(line) + 1
            if room < 0:
                return
            bullet = _BULLET.match(line)
            yield line[bullet.end() :] if bullet else line


def narrow(text: str, target: str | None, strict: bool) -> Passage:
    """Drop the reasoning, then follow the tag, the box and the label.

    A box that holds only `target` points to what stands before it.
    """
    if len(text) > MAX_TEXT:
        raise unreadable(f"the text is longer than {MAX_TEXT:,} characters")
    marked = boxed_target = False
    labelled = None
    if _ANY_MARKER.search(text):
        after_reasoning = _after_last(_THINK_END, text)
        text = _UNCLOSED_THINK.sub("\n", text if after_reasoning is None else after_reasoning)
        if (tagged := _after_last(_TAG, text)) is not None:
            text, *after = _TAG_END.split(tagged, 1)
            marked = bool(after)
        if boxes := list(_BOX.finditer(text)):
            (text, boxed_target), marked = _unboxed(text, boxes, target), True
        labelled = None if boxed_target else _after_last(_LABEL, text)
    if strict and not marked:
        raise unreadable("no closed <answer> tag or \\boxed{} stands outside the reasoning")
    if labelled is not None:
        return Passage(list(_content_lines(labelled, backwards=False)), labelled=True)
    if len(text) < MAX_FINAL_ANSWER and text.isprintable() and not _BULLET.match(text):
        return Passage([text], False, boxed_target)  # One plain line, which is the common case.
    return Passage(list(_content_lines(text, backwards=True))[::-1], False, boxed_target)
