"""Chooses the puzzles of an export, and shares them between splits."""

import hashlib
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from s24db.errors import InputError
from s24db.game.cards import Hand, deck_hands, hand_text
from s24db.game.puzzle import Puzzle
from s24db.solving.dealing import Filter
from s24db.store.reader import Reader, stored_puzzle
from s24db.store.scope import Scope, listed_targets

_SHARE = re.compile(r"\s*(\w[\w.-]*)\s*=\s*([0-9]{0,9}\.?[0-9]{1,18})\s*")


def exported_puzzles(
    reader: Reader, scope: Scope, wanted: Filter, include_unsolvable: bool
) -> Iterator[Puzzle]:
    """Hand by hand, and within each hand target by target."""
    variant, hand_size, max_card, targets = scope
    listed = listed_targets(reader, scope) if include_unsolvable else None
    for hand in deck_hands(hand_size, variant.ordered, max_card):
        solvable = {each.target: each for each in reader.solvable_puzzles(hand, targets, variant)}
        for target in listed or solvable:
            if target not in solvable:
                yield stored_puzzle(hand, target, variant, [])
            elif wanted.accepts(solvable[target]):
                yield solvable[target]


def read_shares(spec: str) -> dict[str, Fraction]:
    """The shares in a text such as `train=0.8,test=0.2`."""
    shares: dict[str, Fraction] = {}
    for part in spec.split(","):
        match = _SHARE.fullmatch(part)
        if not match:
            raise InputError(f"cannot read the split {part!r}; write train=0.8,test=0.2")
        if match[1] in shares:
            raise InputError(f"the split {match[1]!r} is named twice")
        shares[match[1]] = Fraction(match[2])
    if (total := sum(shares.values())) != 1:
        raise InputError(f"the shares in {spec!r} add up to {float(total)}; they must add up to 1")
    return shares


def assign_splits(shares: dict[str, Fraction], seed: int, hand_size: int) -> dict[Hand, str]:
    """The split of every multiset. No filter, target or variant has a say in it."""
    multisets = sorted(
        deck_hands(hand_size, ordered=False),
        key=lambda hand: hashlib.sha256(f"{seed}:{hand_text(hand)}".encode()).digest(),
    )
    names = sorted(shares)  # So that the order in which they were typed does not matter.
    ends = [round(len(multisets) * end) for end in accumulate(shares[name] for name in names)]
    return {
        multiset: name
        for name, start, end in zip(names, [0, *ends], ends, strict=False)
        for multiset in multisets[start:end]
    }
