"""The puzzles that a question is about, and whether they are built."""

import shlex
from pathlib import Path
from typing import NamedTuple

from s24db.errors import NotBuiltError
from s24db.game.decks import Deck
from s24db.game.targets import Targets, TargetsLike, read_targets
from s24db.game.variants import STANDARD, Names, Variant, read_variants
from s24db.store.file import explained, locate
from s24db.store.reader import NOTHING, Reader

MOST_LISTED_TARGETS = 100_000


class Scope(NamedTuple):
    variant: Variant
    hand_size: int
    deck: Deck
    targets: Targets

    def built(self, reader: Reader | None) -> Targets:
        """Every target that the file has for these hands."""
        return reader.covered(self.variant, self.hand_size) if reader else NOTHING

    def lacking(self, reader: Reader | None) -> Targets:
        return self.targets - self.built(reader)


def read_scopes(
    deck: Deck,
    targets: TargetsLike | None,
    variants: Names | None,
    hand_size: int,
    max_card: int | None,
) -> list[Scope]:
    """A scope for each variant."""
    deck = deck.up_to(max_card)
    deck.check_hand_size(hand_size)
    chosen = read_targets(24 if targets is None else targets)
    rules = [STANDARD] if variants is None else read_variants(variants)
    return [Scope(variant, hand_size, deck, chosen) for variant in rules]


def require_built(reader: Reader | None, path: Path, scopes: list[Scope]) -> Reader:
    """The reader, if it covers scopes that differ only in variant."""
    missing, variants = Targets(), []
    for scope in scopes:
        if lacking := scope.lacking(reader):
            missing |= scope.targets if lacking.size > MOST_LISTED_TARGETS else lacking
            variants.append(scope.variant.name)
    if reader and not missing:
        return reader
    command = ["s24db", "build", "--targets", str(missing)]
    for name in variants:
        command += ["--variant", name]
    if scope.hand_size != 4:
        command += ["--hand-size", str(scope.hand_size)]
    if path != locate(None):
        command += ["--db", str(path)]
    cause = "this is not built yet" if reader else "there is no database yet"
    raise NotBuiltError(f"{cause}; run: {shlex.join(command)}")


def listed_targets(reader: Reader, scope: Scope) -> list[int]:
    """Each target of the scope or, where they are as many as `all`, each that some hand makes."""
    if scope.targets.size <= MOST_LISTED_TARGETS:
        return list(scope.targets)
    with explained(reader.path):
        reached = reader.connection.execute(
            "SELECT DISTINCT target FROM puzzles WHERE variant = ? AND hand_size = ?",
            (scope.variant.name, scope.hand_size),
        )
        return sorted(target for (target,) in reached if target in scope.targets)
