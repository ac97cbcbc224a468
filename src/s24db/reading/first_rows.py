"""Looks at the first rows of a file together, so that a fault of the whole file is one error."""

from collections.abc import Iterable, Iterator

from s24db.reading.columns import Columns
from s24db.reading.lines import END_OF_A_LOT, FIRST_ROWS, RawRow
from s24db.reading.target_doubt import column_in_doubt, columns_of_numbers, is_plainly_no_target
from s24db.support.errors import InputError


def with_first_rows_checked(
    rows: Iterable[RawRow], name: str, columns: Columns, is_live: bool = False
) -> Iterator[RawRow]:
    """The same rows. A live source waits for answers, so it is checked as far as it has come."""
    rest, first, passed_on = iter(rows), list[RawRow](), 0

    def checked() -> list[RawRow]:
        # Through a pipe, a request with the wrong keys is a bad row, and the process goes on.
        may_refuse_layout = not is_live or (not passed_on and len(first) > 1)
        fault = may_refuse_layout and _fault_of_every_row(first, columns)
        if fault := fault or _doubt_about_the_target(first, columns):
            raise InputError(f"{name} {fault}")
        return first[passed_on:]

    for row in rest:
        if row is not END_OF_A_LOT:
            first.append(row)
        elif is_live:
            yield from (*checked(), row)
            passed_on = len(first)
        if len(first) == FIRST_ROWS:
            break
    yield from checked()
    yield from rest


def _fault_of_every_row(rows: list[RawRow], columns: Columns) -> str | None:
    faults = [columns.fault(row.fields) for row in rows if not row.fault]
    return faults[0] if faults and all(faults) else None


def _doubt_about_the_target(rows: list[RawRow], columns: Columns) -> str | None:
    without_target, read = [], set[str]()
    for row in rows:
        roles = columns.roles_in(tuple(row.fields))
        if not row.fault and columns.assumes_target(roles):
            without_target.append(row.fields)
            read |= roles.read
    for path, numbers in columns_of_numbers(without_target, read).items():
        if not is_plainly_no_target(path, numbers):
            return column_in_doubt(path)
    return None
