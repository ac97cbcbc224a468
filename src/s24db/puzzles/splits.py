"""Shares hands between the splits of a data set."""

import hashlib
import re
from bisect import bisect_right
from fractions import Fraction
from functools import cache
from itertools import accumulate

from s24db.game.cards import Hand, hand_text
from s24db.game.decks import STANDARD_DECK
from s24db.game.puzzle import Puzzle
from s24db.support.errors import InputError

_SHARE = re.compile(r"\s*(\w[\w.-]*)\s*=\s*([0-9]{0,9}\.?[0-9]{1,18})\s*")


class Splits:
    """A hand's split depends only on its cards in any order, the splits and the seed."""

    def __init__(self, spec: str, seed: int) -> None:
        shares = _read_shares(spec)
        self._names = sorted(shares)  # So that the order in which they were typed does not matter.
        self._ends = list(accumulate(shares[name] for name in self._names))
        self._seed = seed
        self._even_limits = [int(end * (1 << 256)) for end in self._ends]
        self._limits = cache(self._limits_for)

    def of(self, hand: Hand) -> str:
        limits = self._limits(len(hand)) if STANDARD_DECK.has(hand) else self._even_limits
        return self._names[bisect_right(limits, self._lot(hand))]

    def label(self, puzzle: Puzzle) -> Puzzle:
        puzzle.split = self.of(puzzle.cards)
        return puzzle

    def _lot(self, hand: Hand) -> int:
        return int.from_bytes(
            hashlib.sha256(f"{self._seed}:{hand_text(sorted(hand))}".encode()).digest()
        )

    def _limits_for(self, hand_size: int) -> list[int]:
        """The lots at which each split ends, so that it has its exact share of standard hands."""
        lots = [*sorted(map(self._lot, STANDARD_DECK.hands(hand_size, ordered=False))), 1 << 256]
        return [lots[round((len(lots) - 1) * end)] for end in self._ends]


def read_splits(spec: str | None, seed: int | None) -> Splits | None:
    return None if spec is None else Splits(spec, seed or 0)


def _read_shares(spec: str) -> dict[str, Fraction]:
    """The shares in a text such as `train=0.8,test=0.2`."""
    shares: dict[str, Fraction] = {}
    for part in str(spec).split(","):
        match = _SHARE.fullmatch(part)
        if not match:
            raise InputError(f"cannot read the split {part!r}; write train=0.8,test=0.2")
        if match[1] in shares:
            raise InputError(f"the split {match[1]!r} is named twice")
        shares[match[1]] = Fraction(match[2])
    if (total := sum(shares.values())) != 1:
        raise InputError(f"the shares in {spec!r} add up to {float(total)}; they must add up to 1")
    return shares
