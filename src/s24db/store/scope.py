"""The part of a database that a question is about, which must have been built."""

import shlex
from pathlib import Path
from typing import NamedTuple

from s24db.errors import NotBuiltError
from s24db.game.cards import check_deck
from s24db.game.targets import Targets
from s24db.game.variants import Variant
from s24db.store.file import explained, locate
from s24db.store.reader import NOTHING, Reader

MOST_LISTED_TARGETS = 100_000


class Scope(NamedTuple):
    variant: Variant
    hand_size: int
    max_card: int
    targets: Targets

    def lacking(self, reader: Reader | None) -> Targets:
        """The targets that are not built."""
        return self.targets - (reader.covered(self.variant, self.hand_size) if reader else NOTHING)


def require_built(reader: Reader | None, path: Path, *scopes: Scope) -> Reader:
    """The reader, if it covers scopes that differ only in variant."""
    missing, variants = Targets(), []
    for scope in scopes:
        check_deck(scope.hand_size, scope.max_card)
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
