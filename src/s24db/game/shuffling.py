"""A deck's puzzles in random order, however many they are."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from random import Random

from s24db.game.cards import WholeHand
from s24db.game.questions import Game
from s24db.game.targets import Targets

MOST_SHUFFLED_AT_ONCE = 400_000


def shuffled_puzzles(game: Game, random: Random) -> Iterator[tuple[WholeHand, int]]:
    """Each different hand with each target, once. Every order is equally likely."""
    deck, variant, hand_size, targets, _ = game
    kinds, target_count = len(deck.cards), targets.size
    hands = kinds**hand_size if variant.ordered else comb(kinds + hand_size - 1, hand_size)
    nth_hand = _nth_sequence if variant.ordered else _nth_multiset
    for number in _shuffled(hands * target_count, random):
        hand_number, target_number = divmod(number, target_count)
        hand = tuple([deck.cards[at] for at in nth_hand(hand_number, kinds, hand_size)])
        if deck.has(hand):
            yield hand, targets.nth(target_number)


def shuffled_hands(game: Game, random: Random) -> Iterator[WholeHand]:
    """Each different hand once."""
    return (hand for hand, _ in shuffled_puzzles(game._replace(targets=Targets([(0, 0)])), random))


def _shuffled(count: int, random: Random) -> Iterator[int]:
    if count <= MOST_SHUFFLED_AT_ONCE:
        numbers = list(range(count))
        random.shuffle(numbers)
        yield from numbers
        return
    moved: dict[int, int] = {}  # The same shuffle, which stores only the places that it changed.
    for last in range(count - 1, -1, -1):
        place = random.randrange(last + 1)
        yield moved.get(place, place)
        moved[place] = moved.pop(last, last)


def _nth_sequence(number: int, kinds: int, size: int) -> list[int]:
    return [number // kinds**place % kinds for place in reversed(range(size))]


@lru_cache
def _multiset_counts(kinds: int, size: int) -> list[int]:
    """How many multisets can be made from the highest 0, 1, 2, ... kinds."""
    return [comb(highest + size - 1, size) for highest in range(kinds + 1)]


def _nth_multiset(number: int, kinds: int, size: int) -> list[int]:
    from_end, found = _multiset_counts(kinds, size)[-1] - number, []
    for left in range(size, 0, -1):
        counts = _multiset_counts(kinds, left)
        highest = bisect_left(counts, from_end)
        found.append(kinds - highest)
        from_end -= counts[highest - 1]
    return found


def seeded(seed: int | None) -> Random:
    return Random(None if seed is None else str(seed))  # As text, 1 and -1 differ.
