"""JSON Lines: an object on each line."""

import json

from s24db.output.formats import Output, text
from s24db.output.layout import Layout, Lots

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write(lots: Lots, layout: Layout, output: Output) -> None:
    as_lines = layout._replace(lines=lambda lot: list(map(to_json, layout.records(lot))))
    text.write(lots, as_lines, output)
