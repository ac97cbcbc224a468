"""Shows each result together with the row of the user's file that it answers."""

from collections.abc import Sequence
from typing import Any

from s24db.output.layout import Layout, Record, Table, table_of
from s24db.reading.column_names import column_key

Answered = Sequence[tuple[Any, ...]]
"""Each item starts with a `Row` and its result."""


def with_rows(layout: Layout, is_awaited: bool) -> Layout:
    """In JSON the row is under `input`, and in a table its columns follow those of the result."""
    titles: dict[tuple[str, str], str] = {}
    left_out: set[str] | None = None

    def records(lot: Answered) -> list[Record]:
        found = list(layout.records([each[1] for each in lot]))
        for record, each in zip(found, lot, strict=True):
            record["input"] = each[0].input
        return found

    def title(owner: str, name: str) -> str:
        """A name that is taken gets its owner before it, as in `input_cards`."""
        if (owner, name) not in titles:
            # Ours must stay apart from the user's for a reader, which ignores letter case.
            others = {column_key(each) for (whose, _), each in titles.items() if whose != owner}
            free = name
            while free in titles.values() or column_key(free) in others:
                free = f"{owner}_{free}"
            titles[owner, name] = free
        return titles[owner, name]

    def table(lot: Answered) -> Table:
        nonlocal left_out
        inputs = [each[0].input for each in lot]
        if left_out is None and inputs:  # A plain list of hands has nothing to add to the result.
            left_out = {"cards"} if inputs[0].keys() == {"cards"} else set()
        ours, theirs = layout.table([each[1] for each in lot]), table_of(inputs)
        sheets = [each[0].sheet for each in lot]
        titled = {title("result", name): column for name, column in ours.items()}
        if any(sheets):
            titled[title("workbook", "sheet")] = sheets
        return titled | {
            title("input", name): column
            for name, column in theirs.items()
            if name not in (left_out or ())
        }

    return layout._replace(
        lines=lambda lot: layout.lines([each[1] for each in lot]),
        records=records,
        table=table,
        may_widen=True,
        is_awaited=is_awaited,
    )
