"""Turns the kernel's rows into text without a Python loop over them.

Text is laid out in fixed-width cells padded with NUL bytes, which one pass then deletes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from s24db.arrays.blocks import Block
from s24db.arrays.groups import Array, run_starts
from s24db.arrays.kernel.stages import VariantRows
from s24db.arrays.kernel.templates import templates_for
from s24db.game.cards import arrangements
from s24db.game.trees import card_text, write


@cache
def _template_cells(hand_size: int, digits: int) -> tuple[Array, Array]:
    """Each template's line [template, cell], and the cells that its cards fill [card, template]."""
    texts = [write(tree) + "\n" for tree in templates_for(hand_size).trees[hand_size]]
    width = max(map(len, texts))
    cells = np.array([list(text.ljust(width, "\0")) for text in texts], dtype=f"S{digits}")
    return cells, np.nonzero(cells == b"0")[1].reshape(-1, hand_size).T.copy()


@cache
def _number_cells(bits: int) -> Array:
    return np.array([b"%d|" % number for number in range(1 << bits)])


def expression_lines(block: Block, rows: VariantRows, orders: int) -> Array:
    """[solution]: its expression and a newline, padded."""
    names = np.array([[*map(card_text, distinct)] for distinct in block.distinct], dtype=bytes)
    templates, seats = _template_cells(len(block.pattern), names.itemsize)
    words = np.array(arrangements(block.pattern))
    template, word = np.divmod(rows.writing, len(words))
    cards = names[:, words].reshape(-1, len(block.pattern))
    spelling = (rows.hand // orders * len(words))[rows.puzzle] + word
    lines = templates.take(template, axis=0)
    line_start = np.arange(len(lines)) * lines.shape[1]
    for seat, card in zip(seats, cards.T, strict=True):
        lines.put(line_start + seat[template], card.take(spelling))
    return lines.view(f"S{lines.shape[1] * names.itemsize}").ravel()


def expressions(lines: Array) -> list[str]:
    return lines.tobytes().translate(None, b"\0").decode().splitlines()


def _side_by_side(columns: list[Array]) -> Array:
    """One padded text from several."""
    text = np.rec.fromarrays(columns)
    return np.asarray(text).view(f"S{text.itemsize}")


def digest_texts(
    cards: Sequence[str], hand: Array, target: Array, numbers: Iterable[Array], lines: Array
) -> Iterator[tuple[int, bytes]]:
    """For each target, its share of the text that its digest covers. Each array is [solution]."""
    offset = target - target.min(initial=0)
    # A stable sort of narrow integers is a radix sort.
    order = np.argsort(offset.astype(np.min_scalar_type(offset.max(initial=0))), kind="stable")
    padded = _side_by_side(
        [
            np.array([f"{each}|" for each in cards], dtype=bytes).take(hand[order]),
            *(
                _number_cells(int(each.max(initial=0)).bit_length()).take(each[order])
                for each in numbers
            ),
            lines.take(order),
        ]
    )
    return _by_key(target[order], padded)


def json_by_hand(hand_id: Array, target: Array, lines: Array) -> Iterator[tuple[int, str]]:
    """For each hand, a JSON object that has an expression for each target."""
    distinct = np.unique(target)
    names = np.array([b',"%d":"' % each for each in distinct.tolist()], dtype=bytes)
    padded = _side_by_side([names.take(np.searchsorted(distinct, target)), lines])
    for hand, members in _by_key(hand_id, padded, newline=b'"'):
        yield hand, f"{{{members[1:].decode()}}}"


def _by_key(keys: Array, padded: Array, newline: bytes = b"\n") -> Iterator[tuple[int, bytes]]:
    """The text of each run of equal keys."""
    starts, text = run_starts(keys), padded.tobytes()
    bounds = pairwise([*(starts * padded.itemsize).tolist(), len(text)])
    newlines = bytes.maketrans(b"\n", newline)
    for key, (start, end) in zip(keys[starts].tolist(), bounds, strict=True):
        yield key, text[start:end].translate(newlines, b"\0")
