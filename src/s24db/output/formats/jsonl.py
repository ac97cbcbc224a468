"""JSON Lines: an object on each line."""

import json

from s24db.output.files import text_output
from s24db.output.formats import Output
from s24db.output.layout import Layout, Lots

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write(lots: Lots, layout: Layout, output: Output) -> None:
    with text_output(output.name) as stream:
        for lot in lots:
            stream.write("\n".join([*map(to_json, layout.records(lot)), ""]))
            stream.flush()
