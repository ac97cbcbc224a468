"""Tells a type checker that `lazy` changes the result of `sql`.

`typing.overload` would need the parameters written out again. The decorator leaves the function as
it is, and keeps its own signature as the usual case.
"""

# The usual case also accepts the special argument, but a checker takes the first case that fits.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, ParamSpec, Protocol, cast, overload

if TYPE_CHECKING:
    from collections.abc import Callable

    from s24db.commands.sql.query import Result

    Own = ParamSpec("Own")

    class ListOrResult(Protocol[Own]):
        @overload
        def __call__(self, *given: Any, lazy: Literal[True], **named: Any) -> Result: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> list[dict[str, Any]]: ...


def rows_as_needed_with_lazy(function: Callable[Own, object]) -> ListOrResult[Own]:
    return cast("ListOrResult[Own]", function)
