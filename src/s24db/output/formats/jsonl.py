"""JSON Lines: an object on each line."""

import json
from collections.abc import Iterable
from math import nan

from s24db.output.files import text_output
from s24db.output.layout import Layout, Lots, Record

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def objects_of(records: Iterable[Record]) -> list[str]:
    """Each record as JSON. One call for them all is a third quicker than a call for each."""
    listed = list(records)
    with_marks: list[object] = [nan] * (2 * len(listed) - 1)
    with_marks[::2] = listed
    objects = to_json(with_marks)[1:-1].split(", NaN, ")
    # A user's text may look like the mark between two records.
    return objects if len(objects) == len(listed) and listed else list(map(to_json, listed))


def write(lots: Lots, layout: Layout, output: str | None) -> None:
    with text_output(output) as stream:
        for lot in lots:
            stream.write("\n".join([*objects_of(layout.records(lot)), ""]))
            stream.flush()
