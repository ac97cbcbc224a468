"""Every value that a subhand makes with whole steps, and one way to make each."""

from functools import cache

import numpy as np

from s24db.arrays.groups import Array
from s24db.arrays.sweep import packed
from s24db.arrays.sweep.packed import CARD_BITS, VALUE, Style
from s24db.arrays.sweep.steps import IsWanted, Parts, Steps, best_steps
from s24db.game.cards import MAX_CARDS
from s24db.solving.reach import EITHER_WAY, Seating, Seats, seatings

BYTES_TO_FIND_A_TABLE = 200
_OPERATOR_BITS = 2
_SMALL_BYTES, _AMPLE_BYTES = 1 << 20, 96 << 20


@cache
def _key_weights(hand_size: int, parts: tuple[Seats, ...]) -> Array:
    """[seat, part]. A subhand's key has each of its cards, plus one, in a field of CARD_BITS."""
    weights = np.zeros((hand_size, len(parts)), dtype=np.int64)
    for part, seats in enumerate(parts):
        weights[seats, part] = 1 << CARD_BITS * np.arange(len(seats))
    return weights


class Tables:
    """The tables of subhands. Each is made when it is first needed, and all are kept end to end.

    An entry of a table is a column, which holds a packed expression.
    """

    def __init__(self, style: Style) -> None:
        self.style = style
        self._entries = np.empty((packed.ROWS, 0), dtype=np.int64)
        self._filled = 0
        self._start_and_size: dict[int, tuple[int, int]] = {}

    @property
    def bytes_held(self) -> int:
        entries = self._entries[:, : self._filled]
        return entries.nbytes + BYTES_TO_FIND_A_TABLE * len(self._start_and_size)

    def parts(self, hands: Array, parts: tuple[Seats, ...]) -> Parts:
        """The tables of the cards in these seats. Where a hand repeats one, it is left empty."""
        keys = (hands + 1) @ _key_weights(hands.shape[1], parts)
        distinct, at = np.unique(keys, return_inverse=True)
        if missing := [key for key in distinct.tolist() if key not in self._start_and_size]:
            self._make(np.array(missing))
        start, size = np.array([*map(self._start_and_size.get, distinct.tolist())]).T
        at = at.reshape(keys.shape)
        is_repeat = np.tril(keys[:, :, None] == keys[:, None, :], -1).any(axis=2)
        return Parts(self._entries[VALUE], start[at], size[at] * ~is_repeat)

    def expressions(self, places: Array) -> Array:
        return self._entries.take(places, axis=1)

    def _make(self, keys: Array) -> None:
        fields = keys[:, None] >> CARD_BITS * np.arange(MAX_CARDS) & (1 << CARD_BITS) - 1
        sizes = np.count_nonzero(fields, axis=1)
        for size in np.unique(sizes).tolist():
            of_size = sizes == size
            subhand, entries = self._layer(fields[of_size, :size] - 1)
            counts = np.bincount(subhand, minlength=of_size.sum())
            starts = self._filled + np.cumsum(counts) - counts
            places = zip(starts.tolist(), counts.tolist(), strict=True)
            self._start_and_size.update(zip(keys[of_size].tolist(), places, strict=True))
            self._append(entries)

    def _layer(self, subhands: Array) -> tuple[Array, Array]:
        """The entries for subhands of one size, and the subhand that each belongs to."""
        size = subhands.shape[1]
        if size == 1:
            return np.arange(len(subhands)), packed.packed_cards(subhands[:, 0])
        splits = Splits(self, self, seatings(size, self.style.variant))
        steps = splits.best_steps(subhands, lambda _, values: values >= 0)
        return steps.hand, splits.expressions(steps.value, steps.operator, steps.left, steps.right)

    def _append(self, entries: Array) -> None:
        end = self._filled + entries.shape[1]
        if end > self._entries.shape[1]:
            # Room that is not filled takes no memory, but for a moment a copy takes twice as much.
            # So tables grow while they are small to a size that they will hardly pass.
            entry_bytes = len(entries) * self._entries.itemsize
            ample = _AMPLE_BYTES // entry_bytes if end * entry_bytes > _SMALL_BYTES else 0
            room = max(2 * end, ample)
            larger = np.empty((len(entries), room), dtype=self._entries.dtype)
            larger[:, : self._filled] = self._entries[:, : self._filled]
            self._entries = larger
        self._entries[:, self._filled : end] = entries
        self._filled = end


class LargestTables(Tables):
    """The tables of subhands that lack one card, which have far more entries than all the others.

    So an entry holds only a value and its last step, and values above `highest` are left out.
    """

    def __init__(self, smaller: Tables, size: int, highest: int) -> None:
        super().__init__(smaller.style)
        self._splits = Splits(smaller, smaller, seatings(size, self.style.variant))
        self._highest = highest
        self._entries = np.empty((3, 0), dtype=np.int32 if highest < 1 << 31 else np.int64)

    def expressions(self, places: Array) -> Array:
        value, left, rest = self._entries.take(places, axis=1)
        operator = rest & (1 << _OPERATOR_BITS) - 1
        return self._splits.expressions(value, operator, left, rest >> _OPERATOR_BITS)

    def _layer(self, subhands: Array) -> tuple[Array, Array]:
        steps = self._splits.best_steps(subhands, lambda _, values: values <= self._highest)
        rest = steps.right << _OPERATOR_BITS | steps.operator
        return steps.hand, np.array([steps.value, steps.left, rest], dtype=self._entries.dtype)


class Splits:
    """Some ways to share a hand's cards between two operands, and the tables of those."""

    def __init__(self, of_left: Tables, of_right: Tables, some_seatings: list[Seating]) -> None:
        self._of_left, self._of_right = of_left, of_right
        self._left_seats, self._right_seats, joins = zip(*some_seatings, strict=True)
        self._either_way = joins[0] == EITHER_WAY
        self._style = of_left.style

    def best_steps(self, hands: Array, is_wanted: IsWanted) -> Steps:
        lefts = self._of_left.parts(hands, self._left_seats)
        rights = self._of_right.parts(hands, self._right_seats)
        return best_steps(lefts, rights, self._style.variant, self._either_way, is_wanted)

    def expressions(self, value: Array, operator: Array, left: Array, right: Array) -> Array:
        """Those of some of the steps."""
        first, second = self._of_left.expressions(left), self._of_right.expressions(right)
        if self._either_way:
            swap = packed.goes_second(operator, first, second, self._style.big_part_first)
            first, second = np.where(swap, second, first), np.where(swap, first, second)
        return packed.joined(value, operator, first, second)
