"""A deck's puzzles in random order, however many they are."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import comb
from random import Random
from typing import cast

from s24db.game.cards import WholeHand
from s24db.game.questions import Game, Question
from s24db.game.targets import Targets

MOST_SHUFFLED_AT_ONCE = 400_000


def shuffled_puzzles(game: Game, random: Random) -> Iterator[Question]:
    """Each different hand with each target, once. Every order is equally likely."""
    deck, variant, hand_size, targets, _ = game
    kinds, target_count = len(deck.cards), targets.size
    hands = kinds**hand_size if variant.ordered else comb(kinds + hand_size - 1, hand_size)
    nth_hand = (_sequence_by_number if variant.ordered else _multiset_by_number)(
        deck.cards, hand_size
    )
    has_every_hand = min(map(deck.most, deck.cards)) >= hand_size
    nth_target = lru_cache(maxsize=1024)(targets.nth)
    for number in _shuffled(hands * target_count, random):
        hand_number, target_number = divmod(number, target_count)
        hand = nth_hand(hand_number)
        if has_every_hand or deck.has(hand):
            yield Question(hand, nth_target(target_number), variant)


def shuffled_hands(game: Game, random: Random) -> Iterator[WholeHand]:
    """Each different hand once."""
    puzzles = shuffled_puzzles(game._replace(targets=Targets([(0, 0)])), random)
    return (cast(WholeHand, each.hand) for each in puzzles)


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


def _sequence_by_number(cards: WholeHand, size: int) -> Callable[[int], WholeHand]:
    weights = [len(cards) ** place for place in reversed(range(size))]
    return lambda number: tuple([cards[number // weight % len(cards)] for weight in weights])


def _multiset_by_number(cards: WholeHand, size: int) -> Callable[[int], WholeHand]:
    # For each number of cards that are still to be chosen: how many multisets of that size can be
    # made from the highest 0, 1, 2, ... kinds.
    counts_by_seat = [
        [comb(highest + left - 1, left) for highest in range(len(cards) + 1)]
        for left in range(size, 0, -1)
    ]

    def nth(number: int) -> WholeHand:
        from_end, hand = counts_by_seat[0][-1] - number, []
        for counts in counts_by_seat:
            highest = bisect_left(counts, from_end)
            hand.append(cards[-highest])
            from_end -= counts[highest - 1]
        return tuple(hand)

    return nth


def seeded(seed: int | None) -> Random:
    return Random(None if seed is None else str(seed))  # As text, 1 and -1 differ.
