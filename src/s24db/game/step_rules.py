"""Rules on what a step may give. Every search and the judge ask `Variant`, which holds them."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

from s24db.game.values import Value


class StepRule(Hashable, Protocol):
    """All that a new kind of rule needs."""

    def allows(self, result: Value) -> bool: ...

    @property
    def demand(self) -> str:
        """What an answer that breaks the rule is told."""


class WholeSteps(NamedTuple):
    """Each step gives a whole number from `least` up. The arrays and the page know only this."""

    least: int

    def allows(self, result: Value) -> bool:
        return result[1] == 1 and result[0] >= self.least

    @property
    def demand(self) -> str:
        return f"every step must give a whole number, {self.least} or more"
