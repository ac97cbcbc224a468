"""A part of a whole, as people read it."""

from typing import NamedTuple


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0

    def percent_text(self) -> str:
        text = f"{self.percent:.2f}%" if self.whole else "-"
        return ">99.99%" if text == "100.00%" and self.part < self.whole else text

    def __str__(self) -> str:
        return f"{self.part:,} of {self.whole:,}"
