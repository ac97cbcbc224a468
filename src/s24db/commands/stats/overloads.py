"""Tells a type checker that `by` changes the result of `stats`.

`typing.overload` would need the parameters written out again. The decorator leaves the function as
it is, and keeps its own signature as the usual case.
"""

# The usual case also accepts the special argument, but a checker takes the first case that fits.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, cast, overload

if TYPE_CHECKING:
    from collections.abc import Callable

    from s24db.commands.stats.breakdowns import Rows, Stats

    Own = ParamSpec("Own")

    class StatsOrList(Protocol[Own]):
        @overload
        def __call__(self, *given: Any, by: str, **named: Any) -> Rows: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> Stats: ...


def list_with_by(function: Callable[Own, object]) -> StatsOrList[Own]:
    return cast("StatsOrList[Own]", function)
