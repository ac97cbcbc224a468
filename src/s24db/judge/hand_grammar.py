"""Reads equations in prose so that they use one hand's cards. It never sees the target."""

import re
from collections.abc import Iterator, Sequence

from s24db.game.cards import Hand, is_natural
from s24db.game.notation import NotationError, parse
from s24db.game.numerals import as_played
from s24db.game.trees import Tree
from s24db.game.variants import Variant
from s24db.judge.equations import Equation, is_worked
from s24db.judge.grammar import Grammar, Reading

NUMERAL = re.compile(r"(?<![0-9.])0*([0-9]{1,18})(?:\.0++)?(?![0-9.])|[0-9.]++")
# A number in brackets at the end, such as the points in `2*100+3 (10)`. It may be a factor too.
_REMARK = re.compile(r"(?<=[0-9)\]}]) *+[(\[] *+[0-9]++ *+[)\]]$")


class HandGrammar(Grammar):
    def __init__(self, hand: Hand, variant: Variant) -> None:
        super().__init__(variant.left_to_right, spelled=not is_natural(hand), is_prose=True)
        self._hand, self._variant = hand, variant

    def readings(self, equations: Sequence[Equation]) -> Iterator[Reading]:
        """Those that use the hand, or else the nearest that there is."""
        found = False
        for reading in self.chains_of(equations):
            found = True
            yield reading
        if not found:
            steps = self.steps(equations)
            yield next(self.chains(steps), None) or self.loose_ends(steps)

    def chains_of(self, equations: Sequence[Equation]) -> Iterator[Reading]:
        """Those that use the hand. Where none does, a number in brackets may be a remark."""
        *before, last = equations
        bare = last._replace(sides=tuple(map(_without_remark, last.sides)))
        may_run_on = any(each.may_run_on for each in equations)
        for runs_on in (None, True, False) if may_run_on else (None,):
            found = False
            for ending in dict.fromkeys([last, bare]):
                for reading in self.chains(self.steps([*before, ending], runs_on)):
                    if self.uses_hand(reading.trees):
                        found = True
                        yield reading
                if found:
                    break

    def uses_hand(self, trees: tuple[Tree, ...]) -> bool:
        return as_played(trees, self._hand, self._variant)[0].fits

    def side_uses_hand(self, side: str) -> bool:
        numerals = NUMERAL.findall(side)
        if not (1 if self._variant.extras else 2) <= len(numerals) <= 2 * len(self._hand):
            return False
        try:
            tree = self.parse(side)
        except NotationError:  # A misplaced bracket or sign does not make it another attempt.
            if not all(numerals):
                return False
            tree = parse("+".join(numerals))
        if is_worked(side) and self.uses_hand((tree,)):
            return True
        return (bare := _without_remark(side)) != side and self.side_uses_hand(bare)


def _without_remark(side: str) -> str:
    """Just one is taken off, and only from arithmetic."""
    bare = _REMARK.sub("", side)
    return bare if bare != side and is_worked(bare) and not _REMARK.search(bare) else side
