"""Which writings are the same tree, and which are the same algebraic form."""

from functools import cache, reduce
from itertools import permutations
from random import Random

import numpy as np

from s24db.arrays.blocks import Pattern
from s24db.arrays.groups import Array, Groups
from s24db.arrays.kernel.templates import ADD, MULTIPLY, Words, apply, templates_for


def _labels(keys: Array) -> Array:
    """Small integers that are equal exactly where the keys are."""
    return np.unique(keys.ravel(), return_inverse=True)[1].reshape(keys.shape).astype(np.int32)


@cache
def _labels_for_different_cards(hand_size: int) -> dict[int, tuple[Array, Array]]:
    """By size, a label for the tree and one for the form of each writing: [template, word].

    Equal forms have the same numerator and denominator polynomials up to a shared sign, so they
    agree at any point. The tests show that no two forms meet at the point used here, by
    comparing the number of labels with the published counts.
    """
    templates, words = templates_for(hand_size), Words(tuple(range(hand_size)))
    mixer, *point = map(Random(24).getrandbits, [63] * (hand_size + 1))
    # [template, word]; the int64 products wrap, which keeps equal polynomials equal.
    tree, numerator, denominator = np.zeros((3, templates.count, words.count), dtype=np.int64)
    cards = np.arange(hand_size)
    tree[0, cards], numerator[0, cards], denominator[0, cards] = cards, point, 1
    used = hand_size  # Labels of trees so far.
    labels = {}
    for size, steps in templates.steps.items():
        here = templates.span[size], words.span[size]
        word = np.arange(words.count)[words.span[size]]
        middle, operator = steps.middle[0], steps.operator[0]
        # Flat indexes, which are several times quicker than pairs of them.
        left = steps.left[0, :, None] * words.count + words.inside[word, 0].T[middle]
        right = steps.right[0, :, None] * words.count + words.inside[word, :, size].T[middle]

        for code in range(4):
            rows = operator == code
            cells = left[rows], right[rows]
            result = apply(
                code, *(part.take(at) for at in cells for part in (numerator, denominator))
            )
            numerator[here][rows], denominator[here][rows] = result
        forms = _labels(np.abs(numerator[here] * mixer + denominator[here]))

        first, second = tree.take(left), tree.take(right)
        swap = np.isin(operator, (ADD, MULTIPLY))[:, None] & (first > second)
        first, second = np.where(swap, second, first), np.where(swap, first, second)
        trees = _labels((first * used + second) * 4 + operator[:, None])
        tree[here] = trees + used
        used += int(trees.max()) + 1
        labels[size] = trees, forms
    return labels


def _number_by_first_writing(labels: Array) -> tuple[Array, Array]:
    """The class of each writing, and the first writing of each class, ascending."""
    writing = np.arange(labels.size)
    first = np.full(labels.max() + 1, labels.size)
    np.minimum.at(first, labels.ravel(), writing)
    first = first[labels.ravel()]
    is_first = first == writing
    return (np.cumsum(is_first) - 1)[first], np.flatnonzero(is_first)


def classify(pattern: Pattern, size: int) -> list[tuple[Array, Array]]:
    """The trees and then the forms that `size` cards of a pattern make.

    Each comes as the class of every writing and the first writing of every class. A writing is
    numbered template * words + word, among those of its size, which is `Tree.order`.
    """
    seats = sorted(permutations(range(len(pattern)), size))
    words = [tuple(pattern[seat] for seat in some) for some in seats]
    word = np.unique(np.array(words), axis=0, return_inverse=True)[1].ravel()
    # [spelling, word]; a word with few spellings repeats its last.
    of_word = Groups.of(word, word.max() + 1)
    nth = np.minimum(np.arange(of_word.size.max())[:, None], of_word.size - 1)
    spellings = np.argsort(word)[of_word.start + nth]
    # Equal cards are interchangeable, so all the ways to spell a word share their lowest label.
    return [
        _number_by_first_writing(
            reduce(np.minimum, (labels.take(each, axis=1) for each in spellings))
        )
        for labels in _labels_for_different_cards(len(pattern))[size]
    ]
