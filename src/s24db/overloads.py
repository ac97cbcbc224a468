"""Tells a type checker that `targets`, `by` and `lazy` change what a function returns.

`typing.overload` would need the parameters written out again. Each decorator leaves its function
as it is, and keeps that function's own signature as the usual case.
"""

# The usual case also accepts the special argument, but a checker takes the first case that fits.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, ParamSpec, Protocol, TypeVar, cast, overload

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from s24db.game.puzzle import Puzzle
    from s24db.game.targets import TargetsLike

    Own = ParamSpec("Own")
    Totals = TypeVar("Totals", covariant=True)
    Row = dict[str, Any]

    class WithTargets(Protocol[Own]):
        @overload
        def __call__(
            self, *given: Any, targets: TargetsLike, lazy: Literal[True], **named: Any
        ) -> Iterable[Puzzle]: ...
        @overload
        def __call__(self, *given: Any, targets: TargetsLike, **named: Any) -> list[Puzzle]: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> Puzzle: ...

    class WithBy(Protocol[Own, Totals]):
        @overload
        def __call__(self, *given: Any, by: str, **named: Any) -> list[Row]: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> Totals: ...

    class WithLazy(Protocol[Own]):
        @overload
        def __call__(self, *given: Any, lazy: Literal[True], **named: Any) -> Iterable[Row]: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> list[Row]: ...


def list_with_targets(function: Callable[Own, object]) -> WithTargets[Own]:
    return cast("WithTargets[Own]", function)


def list_with_by(function: Callable[Own, Totals | list[Row]]) -> WithBy[Own, Totals]:
    return cast("WithBy[Own, Totals]", function)


def iterable_with_lazy(function: Callable[Own, object]) -> WithLazy[Own]:
    return cast("WithLazy[Own]", function)
