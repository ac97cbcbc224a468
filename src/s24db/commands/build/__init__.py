"""`build`: the batch job. Workers solve blocks of hands into shards, which the parent merges."""

from collections.abc import Callable

from s24db.commands.build.job import BuildReport, run_build
from s24db.commands.build.plan import Order
from s24db.game.decks import read_deck
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantsLike
from s24db.request import check_apart, either, read_request
from s24db.store.location import PathLike, locate


def build(
    path: PathLike | None = None,
    *,
    target: int | None = None,
    targets: TargetsLike | None = None,
    variant: VariantsLike | None = None,
    variants: VariantsLike | None = None,
    hand_size: int | None = None,
    deck: str | None = None,
    one: bool | None = None,
    workers: int | None = None,
    rebuild: bool = False,
    repair: bool = False,
    yes: bool | Callable[[str], bool] = False,
    progress: bool = False,
    db: PathLike | None = None,
) -> BuildReport:
    """Add to the database at `path` or `db` what it lacks, creating it if need be.

    The default is targets 0-100 in every variant that uses all cards; for larger hands, 24 in
    `standard`; for a named deck, its own game. `repair` makes a damaged file again, and keeps the
    user's tables. A job above 1 GB needs `yes`: True, or a function that is told the size and
    decides. `progress` shows a bar on standard error.
    """
    variants = either(variant=variant, variants=variants)
    # A repair solves again all that the file covers, so it takes no choice of parts.
    check_apart(repair=repair, target=target, targets=targets, variant=variants)
    check_apart(repair=repair, hand_size=hand_size, one=one is not None)
    request = read_request(read_deck(deck), target, variants, targets, hand_size)
    file = locate(either(path=path, db=db), request.deck)
    order = Order(file, request, deck is not None, one, rebuild, repair)
    return run_build(order, workers, yes, progress)
