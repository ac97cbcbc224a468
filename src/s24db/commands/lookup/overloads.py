"""Tells a type checker that `targets` and `lazy` change the result of `lookup`.

`typing.overload` would need the parameters written out again. The decorator leaves the function as
it is, and keeps its own signature as the usual case.
"""

# The usual case also accepts the special argument, but a checker takes the first case that fits.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, ParamSpec, Protocol, cast, overload

if TYPE_CHECKING:
    from collections.abc import Callable

    from s24db.commands.lookup.targets_made import TargetsMade
    from s24db.game.puzzle import Puzzle
    from s24db.game.targets import TargetsLike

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


def list_with_targets(function: Callable[Own, object]) -> PuzzleOrList[Own]:
    return cast("PuzzleOrList[Own]", function)
