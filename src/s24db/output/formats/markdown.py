"""A Markdown table, in which no cell's text turns into markup."""

import re

from s24db.output.files import text_output
from s24db.output.formats import Output
from s24db.output.formats.tables import Columns, cell_texts, columns_of
from s24db.output.layout import Layout, Lots

# An underscore within a word is no markup, so `solution_count` stays as it is.
_MARKUP = re.compile(r"[\\|*`<&~$\[\]]|(?<![^\W_])_|_(?![^\W_])")
_LINE_BREAK = re.compile("\r\n?|\n")


def write(lots: Lots, layout: Layout, output: Output) -> None:
    with text_output(output.name) as stream:
        names, rest = columns_of(lots, layout, output.name)
        stream.write(_text([[name, "---"] for name in names]))
        for columns in rest:
            stream.write(_text(columns))
            stream.flush()


def _text(columns: Columns) -> str:
    cells = (cell_texts(column, _escaped) for column in columns)
    return "".join(f"| {line} |\n" for line in map(" | ".join, zip(*cells, strict=True)))


def _escaped(text: str) -> str:
    return _LINE_BREAK.sub("<br>", _MARKUP.sub(lambda sign: "\\" + sign[0], text))
