"""Reads the list of puzzles that a worksheet carries in its page."""

import json
import re
from collections.abc import Iterator
from typing import IO

from s24db.reading.lines import RawRow
from s24db.support.errors import InputError

PAGE_START = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)")
_MARK_OF_A_KEY = b'<section class="key">'
_LIST = re.compile(rb'<script[^<>]* id="puzzles"[^<>]*>([^<]*)</script>')


def worksheet_rows(binary: IO[bytes], name: str) -> Iterator[RawRow]:
    page = binary.read()
    if not (found := _LIST.search(page)):
        cause = (
            "is a web page without a list of puzzles; deal the worksheet again, or type its hands"
        )
        if _MARK_OF_A_KEY in page:
            cause = (
                "has a worksheet's keys; give the file of its sheets, which has no -key in its name"
            )
        raise InputError(f"{name} {cause}")
    try:
        puzzles = [dict(each) for each in json.loads(found[1])]
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"the list of puzzles in {name} is spoilt; deal it again") from error
    return (RawRow(f"puzzle {number}", each) for number, each in enumerate(puzzles, 1))
