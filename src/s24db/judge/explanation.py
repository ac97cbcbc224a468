"""Where an answer lost the game, and which of the puzzle's solutions it is."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from s24db.game.cards import MAX_CARDS, Hand
from s24db.game.forms import Form, form_of
from s24db.game.positions import arranged
from s24db.game.trees import Tree, evaluate, leaf, step_text, steps
from s24db.game.values import JOINS, Value, join_exactly, value_text
from s24db.game.variants import ANY_BRACKETS, Variant
from s24db.judge.faults import Judged, false_side
from s24db.judge.grammar import value_of
from s24db.solving.all_trees import TreeSearch
from s24db.solving.cores import core
from s24db.solving.moves import Move, is_solvable
from s24db.solving.solver import easiest_members, find_ways
from s24db.support.errors import InputError


def rank_and_count(
    right_answer: Tree | None, hand: Hand, target: int, variant: Variant
) -> tuple[int | None, int | None]:
    """The rank that `lookup` gives the answer's class, and how many there are, if it can tell."""
    if len(hand) > MAX_CARDS or variant.extras:
        return None, None
    try:
        cores = _cores(hand, target, variant)
    except InputError:  # Too many trees to list.
        return None, None
    return cores.index(core(form_of(right_answer))) + 1 if right_answer else None, len(cores)


@lru_cache(maxsize=256)
def _cores(hand: Hand, target: int, variant: Variant) -> list[Form]:
    members = easiest_members(find_ways(TreeSearch(hand, variant), target), "distinct")
    return [core(way.form) for way in members]


def replay(
    working: Sequence[Tree], answer: Tree | None, hand: Hand, target: int, variant: Variant
) -> Iterator[Move]:
    """The single steps of the working, up to the first that is not legal."""
    held = list(map(leaf, hand))
    starts = dict(_first_cards(answer, 0)) if answer and answer.cards == hand else {}
    for step in _single_steps(working):
        seats = _seats(step, held, variant, starts.get(step))
        if seats is None or not _is_legal(step, variant):
            return
        held[seats[0]] = step
        for seat in seats[1:]:
            del held[seat]
        position = arranged(map(evaluate, held), variant)
        if len(held) > MAX_CARDS or variant.extras:
            solvable = None
        elif variant.shape is ANY_BRACKETS:
            solvable = is_solvable(position, target, variant)
        else:
            others = [tree for tree in held if tree is not step]
            cards = tuple(tree.cards[0] for tree in others)
            # A second result can never be joined to the first.
            solvable = not any(tree.operator for tree in others) and _runs_on_to(
                target, {evaluate(step)}, cards, variant
            )
        yield Move(step_text(step), tuple(map(value_text, position)), solvable)


def is_unfinished(judged: Judged, working: Sequence[Tree], replayed: Sequence[Move]) -> bool:
    """Whether an answer stops with numbers left, after steps that are all legal and true."""
    if judged.statements is None or any(map(false_side, judged.statements)):
        return False
    return 0 < len(replayed) == len(_single_steps(working)) and len(replayed[-1].numbers) > 1


def _single_steps(working: Sequence[Tree]) -> list[Tree]:
    return list(dict.fromkeys(step for tree in working for step in steps(tree)))


def _first_cards(tree: Tree, start: int) -> Iterator[tuple[Tree, int]]:
    yield tree, start
    for operand in tree.operands:
        yield from _first_cards(operand, start)
        start += len(operand.cards)


def _seats(
    step: Tree, held: list[Tree], variant: Variant, start: int | None
) -> tuple[int, ...] | None:
    """Where a step's operands are in hand. In a fixed order, equal cards differ by their place."""
    for seats in permutations(range(len(held)), len(step.operands)):
        if [held[seat].order for seat in seats] == [each.order for each in step.operands]:
            cards_before = sum(len(tree.cards) for tree in held[: seats[0]])
            in_place = seats[1:] in ((), (seats[0] + 1,)) and start in (None, cards_before)
            if not variant.ordered or (in_place and not (variant.left_to_right and seats[0])):
                return seats
    return None


def _is_legal(step: Tree, variant: Variant) -> bool:
    is_written_legally = variant.allows_shape(step) and not variant.bans_broken(step)
    value = value_of(step) if is_written_legally else None
    return value is not None and variant.allows_step(value)


def _runs_on_to(target: int, results: set[Value], cards: Hand, variant: Variant) -> bool:
    """Whether one of the running results makes the target by taking in the cards one by one."""
    if not cards:
        return (target, 1) in results
    for at in [0] if variant.ordered else map(cards.index, set(cards)):
        legal = {
            after
            for result in results
            for (operator, swapped), after in zip(
                JOINS, join_exactly(result, cards[at].as_integer_ratio()), strict=True
            )
            if after and operator in variant.signs and not (swapped and variant.left_to_right)
            if variant.allows_step(after)
        }
        if _runs_on_to(target, legal, cards[:at] + cards[at + 1 :], variant):
            return True
    return False
