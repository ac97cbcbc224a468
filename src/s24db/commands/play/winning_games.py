"""Every winning game of a puzzle, as the page looks them up.

Cards lie in seats. A move names two seats and an operator, and its result takes the lower seat.
For + and * the lower seat is named first. With every order of moves and every seating of equal
cards listed, the page needs only to compare the beginnings of texts.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from s24db.game.cards import Hand
from s24db.game.forms import Form, form_of
from s24db.game.trees import Tree, has_whole_steps, write
from s24db.game.values import COMMUTATIVE, ORDINARY
from s24db.game.variants import STANDARD, Variant
from s24db.solving.all_trees import TreeSearch
from s24db.solving.cores import cards_in, core
from s24db.solving.ways import Way

MOST_SEATS = 4
FIRST_LETTER = ord("A")


def letter_of(first: int, operator: str, second: int) -> str:
    return chr(
        FIRST_LETTER + (first * MOST_SEATS + second) * len(ORDINARY) + ORDINARY.index(operator)
    )


def winning_games(hand: Hand, ways: list[Way], variant: Variant) -> str:
    """For each game, a letter a move and then one for its solution's rank. Easiest first."""
    ranks: dict[object, int] = {}
    games: dict[str, int] = {}
    every_seating = (
        [tuple(range(len(hand)))] if variant.ordered else list(permutations(range(len(hand))))
    )
    seatings: dict[Hand, list[tuple[int, ...]]] = {}
    for seats in every_seating:
        seatings.setdefault(tuple([hand[seat] for seat in seats]), []).append(seats)
    for way in ways:
        rank = ranks.setdefault(core(way.form), len(ranks))
        for seats in seatings[way.tree.cards]:
            games |= dict.fromkeys(_orders_of_moves(way.tree, seats), rank)
    return "".join(moves + chr(FIRST_LETTER + rank) for moves, rank in games.items())


def core_texts(ways: list[Way], variant: Variant) -> list[str]:
    """For each solution, what its ways have in common; empty if none of its cards is spare.

    It is also empty if that cannot be written without a banned sign.
    """
    cores = dict.fromkeys(core(way.form) for way in ways)
    size = len(ways[0].tree.cards)
    return ["" if len(cards_in(each)) == size else _written(each, variant) for each in cores]


@lru_cache(maxsize=4096)
def _written(form: Form, variant: Variant) -> str:
    trees = [
        each
        for each in TreeSearch(cards_in(form), STANDARD).trees(form.value)
        if form_of(each) == form and not variant.bans_broken(each)
    ]
    plainest = min(trees, key=lambda each: (not has_whole_steps(each), each.order), default=None)
    return write(plainest) if plainest else ""


def _orders_of_moves(tree: Tree, seats: tuple[int, ...]) -> Iterator[str]:
    if not tree.operator:
        yield ""
        return
    left, right = tree.operands
    left_seats, right_seats = seats[: len(left.cards)], seats[len(left.cards) :]
    first, second = min(left_seats), min(right_seats)
    if tree.operator in COMMUTATIVE and first > second:
        first, second = second, first
    for before in _orders_of_moves(left, left_seats):
        for beside in _orders_of_moves(right, right_seats):
            # Of four cards, two operands that are both steps have one move each.
            for earlier in dict.fromkeys((before + beside, beside + before)):
                yield earlier + letter_of(first, tree.operator, second)
