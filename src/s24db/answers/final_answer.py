"""Picks the one answer to judge out of a longer text, in linear time."""

import re
from collections.abc import Iterator, Mapping

from s24db.answers.transcribe import arithmetic_runs, is_expression
from s24db.game.notation import unreadable

MAX_TEXT = 1_000_000
MAX_FINAL_ANSWER = 10_000

NO_SOLUTION_PHRASES = (
    "none",
    "impossible",
    "unsolvable",
    "insoluble",
    "not possible",
    "isn't possible",
    "not solvable",
    "cannot",
    "can not",
    "can't",
    "unable to",
    "does not produce",
    "无解",
    "無解",
    "没有解",
    "无法",
    "不可能",
)
NO_SOLUTION_NOUNS = ("solution", "answer", "way", "combination", "expression", "operation")
"""These count after "no", in the singular or plural and with up to three words between."""

_NO_SOLUTION = re.compile(
    rf"(?<![a-z])(?:{'|'.join(NO_SOLUTION_PHRASES)}"
    rf"|no[ _-](?:[a-z]++ ){{0,3}}(?:{'|'.join(NO_SOLUTION_NOUNS)})s?)(?![a-z])"
)
_TAG = re.compile(r"<answer>", re.IGNORECASE)
_TAG_END = re.compile(r"</answer>", re.IGNORECASE)
_BOX = re.compile(r"\\boxed\s*+\{")
_BRACE = re.compile(r"[{}]")
_LABEL = re.compile(r"(?:answer|答案)[*_} ]{0,4}[:：](?:[*_]{1,3}(?=\s)|\s?\})?", re.IGNORECASE)
_ANY_MARKER = re.compile(r"answer|boxed|答案", re.IGNORECASE)
_CONTENT = re.compile(r"[^\W_]")
_BULLET = re.compile(r"\s*+(?:[-*•]|[0-9]\))\s")
_CLOSING_MARKUP = re.compile(r"\s*+(?:\\end\{[a-z*]++\}|</[a-z]++>)\s*+")


def _after_last(marker: re.Pattern[str], text: str) -> str | None:
    end = max((match.end() for match in marker.finditer(text)), default=None)
    return None if end is None else text[end:]


def _up_to_closing_brace(text: str) -> str:
    depth = 1
    for brace in _BRACE.finditer(text, 0, MAX_FINAL_ANSWER):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[: brace.start()]
    raise unreadable("the last \\boxed is not closed, or is too long")


def _content_lines(text: str, backwards: bool) -> Iterator[str]:
    """The lines that are more than markup, such as a code fence, without their bullets."""
    lines = text.splitlines()
    for number in reversed(range(len(lines))) if backwards else range(len(lines)):
        line = lines[number]
        if _CONTENT.search(line) and not _CLOSING_MARKUP.fullmatch(line):
            # On the first line a dash is more likely a minus than a bullet.
            bullet = _BULLET.match(line) if number else None
            yield line[bullet.end() :] if bullet else line


def _candidate_lines(text: str) -> Iterator[str]:
    """Where the final answer is: one line or, after a label, the lines that follow."""
    if _ANY_MARKER.search(text):
        if (tagged := _after_last(_TAG, text)) is not None:
            text = _TAG_END.split(tagged, 1)[0]
        if (boxed := _after_last(_BOX, text)) is not None:
            text = " ".join(_up_to_closing_brace(boxed).split())
        if (labelled := _after_last(_LABEL, text)) is not None:
            yield from _content_lines(labelled, backwards=False)
            return
    elif text.isprintable():  # One plain line, which is the common case.
        yield text
        return
    yield next(_content_lines(text, backwards=True), "")


def final_expression(text: str, faces: Mapping[str, int]) -> str | None:
    """The final answer in plain notation, or None if it claims that there is no solution."""
    if len(text) > MAX_TEXT:
        raise unreadable(f"the text is longer than {MAX_TEXT:,} characters")
    room = MAX_FINAL_ANSWER
    lone_numbers: list[str] = []
    for line in _candidate_lines(text):
        room -= len(line) + 1
        if room < 0:
            raise unreadable(f"the final answer is longer than {MAX_FINAL_ANSWER:,} characters")
        runs = arithmetic_runs(line, faces)
        for run in runs:
            if is_expression(run):
                return run
        if _NO_SOLUTION.search(" ".join(line.lower().replace("’", "'").split())):
            return None
        if len(runs) == 1 and not any(map(str.isalpha, line)):
            lone_numbers += runs
    if lone_numbers:
        return lone_numbers[0]
    raise unreadable("the final answer has no expression, and does not say that there is none")
