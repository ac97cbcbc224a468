"""All that the kernel can know about a pattern before it sees any cards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from s24db.arrays.blocks import Pattern
from s24db.arrays.groups import Array, Groups, places_in, run_starts
from s24db.arrays.kernel.classify import classify
from s24db.arrays.kernel.scoring import CARD_COUNT, LEFT_IS_CARD, REPEATS_FACTOR, RIGHT_IS_CARD
from s24db.arrays.kernel.templates import Words, templates_for
from s24db.game.trees import regroupings
from s24db.game.variants import Variant


class Steps(NamedTuple):
    """The steps of all trees of one size. Each array is [step, tree]; step 0 is the last."""

    operator: Array
    layout: Array  # As in `scoring.StepArrays`.
    left: Array  # The forms of the operands and of the step itself.
    right: Array
    result: Array
    only_left: Array  # The form of the whole tree, with this step replaced by one operand.
    only_right: Array


class Recipe(NamedTuple):
    """How a run of forms follows from smaller ones."""

    forms: slice
    operator: int
    left: Array
    right: Array


class Layer(NamedTuple):
    """The forms and trees that use a given number of the hand's cards."""

    forms: range
    trees_of_form: Groups
    steps: Steps


class Writings(NamedTuple):
    """The ways in which a variant may write the trees that use all cards."""

    of_tree: Groups
    number: Array  # [writing]: template * words + word, which is `Tree.order`.
    order: Array  # [writing]: which arrangement of the cards it answers.
    regroupings: Array  # [writing]


class Catalog:
    """The forms and trees over some or all cards of a pattern. The first forms are the cards."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.templates = templates_for(len(pattern))
        self.words = Words(pattern)
        self.form_count = pattern[-1] + 1
        self.layers: list[Layer] = []
        self.recipes: list[Recipe] = []
        # [template, word]; only pairs of equal length are filled in.
        self._form = np.zeros((self.templates.count, self.words.count), dtype=np.int32)
        self._form[0, self.words.span[1]] = np.arange(self.form_count)
        # [form]: its place in the rule that breaks ties between cores.
        self.core_rank: Array = np.arange(self.form_count, dtype=np.int32)
        self._writings: dict[Variant, Writings] = {}
        for size in range(2, len(pattern) + 1):
            self._add_layer(size)

    def _add_layer(self, size: int) -> None:
        (tree, first_of_tree), (form, first_of_form) = classify(self.pattern, size)
        forms = range(self.form_count, self.form_count + len(first_of_form))
        words = self.words.of_size[size]
        here = self.templates.span[size], self.words.span[size]
        self._form[here] = (form + forms.start).reshape(-1, len(words))
        self.form_count = forms.stop

        # A stable sort of narrow integers is a radix sort. Five cards have 27,142 forms.
        by_form = np.argsort(form[first_of_tree].astype(np.uint16), kind="stable")
        trees_of_form = Groups.of(form[first_of_tree], len(forms))
        steps = self._steps(size, first_of_tree[by_form])
        self.layers.append(Layer(forms, trees_of_form, steps))
        # The last layer's values stay, for `writings`.
        self._tree_of_writing = places_in(by_form)[tree]
        self._first_of_tree = first_of_tree

        operator, left, right = (
            column[0, trees_of_form.start] for column in (steps.operator, steps.left, steps.right)
        )
        starts = run_starts(operator).tolist()
        for start, stop in zip(starts, [*starts[1:], len(forms)], strict=True):
            run = slice(forms.start + start, forms.start + stop)
            self.recipes.append(Recipe(run, operator[start], left[start:stop], right[start:stop]))

        lowest_cards = np.array([self.words.number[tuple(sorted(word))] for word in words])
        by_cards = np.argsort(lowest_cards[first_of_form % len(words)], kind="stable")
        self.core_rank = np.r_[self.core_rank, places_in(by_cards) + forms.start]

    def _steps(self, size: int, writings: Array) -> Steps:
        template, word = np.divmod(writings, len(self.words.of_size[size]))
        word += self.words.span[size].start
        of, ends = self.templates.steps[size], len(self.pattern) + 1
        first_cut, forms = word * ends**2, self._form.ravel()

        def form(templates: Array, words: Array, start: Array, end: Array) -> Array:
            """Flat indexes, worked out for each template first, are twice as quick."""
            its_word = words.take((start * ends + end).take(template, axis=1) + first_cut)
            cell: Array = (templates * self.words.count).take(template, axis=1) + its_word
            return forms[cell]

        inside, without = self.words.inside, self.words.without
        layout = (of.middle - of.start == 1) * LEFT_IS_CARD + (
            of.end - of.middle == 1
        ) * RIGHT_IS_CARD
        layout = (layout + (of.end - of.start) * CARD_COUNT).astype(np.int8).take(template, axis=1)
        if size > 3 and len(set(self.pattern)) < len(self.pattern):
            cards = np.array(self.words.of_size[size], dtype=np.int8)
            step, tree = np.nonzero((of.card_seat != of.factor_seat).take(template, axis=1))
            card, factor = (
                cards[word[tree] - self.words.span[size].start, seat[step, template[tree]]]
                for seat in (of.card_seat, of.factor_seat)
            )
            layout[step, tree] += (card == factor) * np.int8(REPEATS_FACTOR)
        return Steps(
            operator=of.operator.astype(np.int8).take(template, axis=1),
            layout=layout,
            left=form(of.left, inside, of.start, of.middle),
            right=form(of.right, inside, of.middle, of.end),
            result=form(of.result, inside, of.start, of.end),
            only_left=form(of.only_left, without, of.middle, of.end),
            only_right=form(of.only_right, without, of.start, of.middle),
        )

    def writings(self, variant: Variant) -> Writings:
        """Every legal writing in a fixed-order variant, else the first of each tree if legal."""
        if variant not in self._writings:
            variant.check_ordinary("the kernel")
            assert variant.uses_every_card
            size = len(self.pattern)
            number = (
                np.arange(len(self._tree_of_writing)) if variant.ordered else self._first_of_tree
            )
            legal, regrouped = _template_traits(size, variant)
            words = len(self.words.of_size[size])
            number = number[legal[number // words]]
            tree = self._tree_of_writing[number]
            number = number[np.argsort(tree)]
            template, word = np.divmod(number, words)
            self._writings[variant] = Writings(
                Groups.of(tree, len(self._first_of_tree)),
                number,
                word * variant.ordered,
                regrouped[template],
            )
        return self._writings[variant]


@lru_cache
def _template_traits(size: int, variant: Variant) -> tuple[Array, Array]:
    trees = templates_for(size).trees[size]
    legal = [variant.allows_shape(tree) and not variant.bans_broken(tree) for tree in trees]
    return np.array(legal), np.array([*map(regroupings, trees)])


@lru_cache(maxsize=1)  # Blocks come pattern by pattern.
def catalog_for(pattern: Pattern) -> Catalog:
    return Catalog(pattern)
