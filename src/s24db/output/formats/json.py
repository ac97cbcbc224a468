"""JSON: a list with an object on each line, or just the object of a single result."""

from itertools import chain

from s24db.output.files import text_output
from s24db.output.formats import Output, jsonl
from s24db.output.layout import Layout, Lots


def write(lots: Lots, layout: Layout, output: Output) -> None:
    if layout.is_single:
        jsonl.write(lots, layout, output)
        return
    with text_output(output.name) as stream:
        rest = iter(lots)
        first = next(rest, [])  # Nothing is written before the source has proved readable.
        stream.write("[")
        separator = "\n"
        try:
            for lot in chain([first], rest):
                if objects := ",\n".join(map(jsonl.to_json, layout.records(lot))):
                    stream.write(separator + objects)
                    separator = ",\n"
                stream.flush()
        finally:  # What was written before an error is still JSON.
            stream.write("\n]\n")
