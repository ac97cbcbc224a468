"""Expression trees, their fixed order, and how they are written."""

from collections.abc import Iterator
from functools import lru_cache

from s24db.game.operators import BEFORE, BETWEEN, LARGEST, OPERATORS, TIGHTEST
from s24db.game.values import COMMUTATIVE, Value, calculate, working_line

PRECEDENCE = {symbol: operator.binding for symbol, operator in OPERATORS.items()} | {"": TIGHTEST}
CARD_MARK = "x"  # Sorts after the operators, so the longer operand of a step comes first.


class Tree:
    """An expression. Trees compare by identity; equal expressions have an equal `order`."""

    __slots__ = ("brackets", "cards", "operands", "operator", "outline", "wrapped")

    def __init__(
        self,
        operator: str,
        operands: tuple["Tree", ...],
        wrapped: tuple[bool, ...],
        brackets: int,
        outline: str,
        cards: tuple[int, ...],
    ) -> None:
        self.operator = operator  # Its symbol, and empty for a card.
        self.operands = operands
        self.wrapped = wrapped  # Whether each operand is written in brackets.
        self.brackets = brackets  # The pairs that its text needs.
        self.outline = outline  # Prefix notation with the cards blanked: `*+xxx`.
        self.cards = cards  # In reading order.

    @property
    def order(self) -> tuple[int, str, tuple[int, ...]]:
        """The fixed tie-break: fewest brackets, then the outline, then the cards."""
        return self.brackets, self.outline, self.cards


@lru_cache(maxsize=256)
def leaf(card: int) -> Tree:
    """The tree of one card."""
    return Tree("", (), (), 0, CARD_MARK, (card,))


def join(operator: str, left: Tree, right: Tree) -> Tree:
    """The tree `left operator right`."""
    bare = OPERATORS[operator].bare
    wrapped = PRECEDENCE[left.operator] < bare[0], PRECEDENCE[right.operator] < bare[1]
    brackets = left.brackets + right.brackets + wrapped[0] + wrapped[1]
    outline = operator + left.outline + right.outline
    return Tree(operator, (left, right), wrapped, brackets, outline, left.cards + right.cards)


def applied(operator: str, *operands: Tree) -> Tree:
    """The tree of an operator with one operand or two."""
    if len(operands) == 2:
        return join(operator, *operands)
    (only,) = operands
    wrapped = PRECEDENCE[only.operator] < OPERATORS[operator].bare[0]
    return Tree(
        operator, operands, (wrapped,), only.brackets + wrapped, operator + only.outline, only.cards
    )


def join_tidily(operator: str, left: Tree, right: Tree) -> Tree:
    """Like `join`, but swaps the operands of + and * where that comes earlier in the order."""
    tree = join(operator, left, right)
    if operator not in COMMUTATIVE:
        return tree
    swapped = join(operator, right, left)
    return swapped if swapped.order < tree.order else tree


def write(tree: Tree) -> str:
    """The tree in ordinary notation, with only the brackets it needs."""
    # A loop down the left side, where an answer such as 1+1+1+... can be hundreds deep.
    above = []
    while tree.operator:
        above.append(tree)
        tree = tree.operands[0]
    text = str(tree.cards[0])
    for step in reversed(above):
        operator = OPERATORS[step.operator]
        if step.wrapped[0]:
            text = f"({text})"
        if operator.place == BETWEEN:
            right = step.operands[1]
            other = write(right) if right.operator else str(right.cards[0])
            text += operator.sign + (f"({other})" if step.wrapped[1] or other[0] == "-" else other)
        else:
            text = operator.sign + text if operator.place == BEFORE else text + operator.sign
    return text


def evaluate(tree: Tree) -> Value:
    """The exact value. Raises an ArithmeticError."""
    above = []  # A loop down the left side, as in `write`.
    while tree.operator:
        above.append(tree)
        tree = tree.operands[0]
    value = tree.cards[0], 1
    for step in reversed(above):
        result, right = OPERATORS[step.operator].result, step.operands[-1]
        if len(step.operands) == 1:
            value = result(value)
        else:
            value = result(value, evaluate(right) if right.operator else (right.cards[0], 1))
        if abs(value[0]) >= LARGEST or value[1] >= LARGEST:
            raise OverflowError
    return value


def steps(tree: Tree) -> Iterator[Tree]:
    """The subtrees that are steps, in the order in which a person works them out."""
    for operand in tree.operands:
        yield from steps(operand)
    if tree.operator:
        yield tree


def regroupings(tree: Tree) -> int:
    """How many brackets only regroup a sum or a product, as in `6+6+(6+6)` and `8-(2-1)`."""
    if not tree.operator:
        return 0
    left, right = tree.operands
    regroups = PRECEDENCE[right.operator] == PRECEDENCE[tree.operator]
    return regroups + regroupings(left) + regroupings(right)


def has_whole_steps(tree: Tree) -> bool:
    """Whether no step gives a fraction or a negative number."""
    return all(above >= 0 and below == 1 for above, below in map(evaluate, steps(tree)))


def step_text(step: Tree) -> str:
    """The last step of a tree as a line of working: `8 / (1/3) = 24`."""
    left, right = map(evaluate, step.operands)
    return working_line(left, step.operator, right, calculate(step.operator, left, right))
