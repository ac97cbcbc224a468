"""CSV in which a user's text stays text when a spreadsheet opens it."""

import re
from itertools import chain

from s24db.output.files import text_output
from s24db.output.formats import Output
from s24db.output.formats.tables import Columns, cell_texts, columns_of
from s24db.output.layout import Layout, Lots

# What a spreadsheet would run as a formula, or turn into a date or into another number.
_A_NUMBER = r"(?:(?:0|[1-9]\d*+)(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?$"
_NOT_KEPT_AS_TEXT = re.compile(
    rf"[\t\r=+@＝＋－＠]|-(?!{_A_NUMBER})|\s++[-=+@＝＋－＠]"
    r"|\d++(?: \d++)?[-/]\d++(?:[-/]\d++)?$|\(-?[\d/]++\)$"
)
_NEEDS_QUOTES = re.compile('[,"\r\n]')


def write(lots: Lots, layout: Layout, output: Output) -> None:
    with text_output(output.name, "utf-8-sig" if layout.is_for_excel else "utf-8") as stream:
        names, rest = columns_of(lots, layout, output.name)
        header: Columns = [[name] for name in names]
        for columns in chain([header], rest):
            stream.write(_text(columns))
            stream.flush()


def _text(columns: Columns) -> str:
    cells = (cell_texts(column, _escaped) for column in columns)
    lines = map(",".join, zip(*cells, strict=True))
    # Readers skip an empty line, so a lone empty cell gets quotes.
    return "\n".join([line or '""' for line in lines]) + "\n"


def _escaped(text: str) -> str:
    """With an apostrophe where a spreadsheet would not keep it as text, and then any quotes."""
    if _NOT_KEPT_AS_TEXT.match(text):
        text = f"'{text}"
    if not _NEEDS_QUOTES.search(text):
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # A bare CR would end the row.
    return '"' + text.replace('"', '""') + '"'
