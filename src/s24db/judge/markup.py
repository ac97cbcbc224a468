"""Undoes Markdown, HTML and LaTeX layout, which would otherwise be taken for arithmetic."""

import re
from html import unescape

_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,12}[0-9]{0,2}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_THIN_SPACE = re.compile(r"(?<![0-9)!])\\!|\\!\\[a-z]")  # Where no factorial can stand.
_FENCE, _LANGUAGE = "```", re.compile(r"^[A-Za-z]{2,12}3?(?= *+\r?\n)")
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in {
        r"(\\\\)|\\(?:([-+*/^_.=#%&$|~<>`!])|$)": r"\1\2",
        r"<br ?/?>": "\n",
        r"<sup>([^<]{1,40})</sup>": r"^(\1)",
        r"\\(?:begin|end)\{[a-z]++\*?\}(?:\{[lcr]++\})?": "; ",
        r"^ *+>[> ]*+": "",
        r"(^|\\\\|; )[ \t]*+&(?!=)": r"\1 ",  # A LaTeX line's point of alignment.
    }.items()
]


def without_markup(text: str) -> str:
    text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    if _FENCE in text:
        parts = text.split(_FENCE)
        parts[1::2] = [_LANGUAGE.sub("", code) for code in parts[1::2]]
        text = _FENCE.join(parts)
    if _THIN_SPACE.search(text):
        text = text.replace("\\!", " ")
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text
