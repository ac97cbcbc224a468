"""Tells a type checker that one argument changes a function's result.

`typing.overload` would need each function's parameters written out again. These decorators leave
the function as it is, and keep its own signature as the usual case.
"""

# The usual case also accepts the special argument, but a checker takes the first case that fits.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, ParamSpec, Protocol, cast, overload

if TYPE_CHECKING:
    from collections.abc import Callable

    from s24db.commands.sql.query import Result
    from s24db.commands.stats.breakdowns import Rows, Stats
    from s24db.game.puzzle import Puzzle
    from s24db.game.targets import TargetsLike
    from s24db.puzzles.finder import TargetsMade

    Own = ParamSpec("Own")

    class PuzzleOrList(Protocol[Own]):
        @overload
        def __call__(
            self, *given: Any, targets: TargetsLike, lazy: Literal[True], **named: Any
        ) -> TargetsMade: ...
        @overload
        def __call__(self, *given: Any, targets: TargetsLike, **named: Any) -> list[Puzzle]: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> Puzzle: ...

    class StatsOrList(Protocol[Own]):
        @overload
        def __call__(self, *given: Any, by: str, **named: Any) -> Rows: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> Stats: ...

    class ListOrResult(Protocol[Own]):
        @overload
        def __call__(self, *given: Any, lazy: Literal[True], **named: Any) -> Result: ...
        @overload
        def __call__(self, *given: Own.args, **named: Own.kwargs) -> list[dict[str, Any]]: ...


def list_with_targets(function: Callable[Own, object]) -> PuzzleOrList[Own]:
    return cast("PuzzleOrList[Own]", function)


def list_with_by(function: Callable[Own, object]) -> StatsOrList[Own]:
    return cast("StatsOrList[Own]", function)


def rows_as_needed_with_lazy(function: Callable[Own, object]) -> ListOrResult[Own]:
    return cast("ListOrResult[Own]", function)
