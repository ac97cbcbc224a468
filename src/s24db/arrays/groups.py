"""Small array tools for the kernel."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def run_starts(values: Array) -> Array:
    """The positions at which a run of equal values begins."""
    changed = np.ones(len(values), dtype=bool)
    changed[1:] = values[1:] != values[:-1]
    return np.flatnonzero(changed)


def each_place(start: Array, size: Array) -> Array:
    """All the places of these runs, one run after another."""
    places: Array = np.repeat(start - np.cumsum(size) + size, size)
    places += np.arange(len(places))
    return places


class Groups(NamedTuple):
    """Items 0, 1, 2, ... cut into consecutive groups."""

    start: Array  # [group]
    size: Array  # [group]

    @classmethod
    def of(cls, group_of_item: Array, count: int) -> "Groups":
        """The groups that the items form once they are sorted by group."""
        size = np.bincount(group_of_item, minlength=count)
        return cls(np.cumsum(size) - size, size)

    def expand(self, groups: Array) -> tuple[Array, Array]:
        """For every item of these groups: its group's position in `groups`, and the item."""
        size = self.size[groups]
        return np.repeat(np.arange(len(groups)), size), each_place(self.start[groups], size)


class PackedKey:
    """Named bit fields in one int64, most significant first, so that one sort orders by all."""

    def __init__(self, **widths: int) -> None:
        assert sum(widths.values()) < 64
        self._widths = widths
        self._shifts = {
            name: sum(list(widths.values())[place + 1 :]) for place, name in enumerate(widths)
        }

    def pack(self, **fields: Array) -> Array:
        """Keys with these fields set. Keys may be added to fill in the other fields."""
        keys: Any = 0
        for name, values in fields.items():
            assert values.min(initial=0) >= 0 and int(values.max(initial=0)) < self._limit(name)
            keys = keys + (values.astype(np.int64) << self._shifts[name])
        return np.asarray(keys)

    def field(self, keys: Array, name: str) -> Array:
        """One field of the keys."""
        return (keys >> self._shifts[name]) & (self._limit(name) - 1)

    def through(self, keys: Array, name: str) -> Array:
        """The keys without the fields that follow this one."""
        return keys >> self._shifts[name]

    def _limit(self, name: str) -> int:
        return 1 << self._widths[name]


def places_in(order: Array) -> Array:
    """Where each item stands in this order."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return places
