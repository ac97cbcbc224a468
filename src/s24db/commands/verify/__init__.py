"""`verify`: checks a database against its digests, the plain solvers and the judge."""

from s24db.commands.verify.job import Findings, run_checks
from s24db.game.decks import read_deck
from s24db.request import either
from s24db.store.location import PathLike, locate


def verify(
    path: PathLike | None = None,
    *,
    deck: str | None = None,
    full: bool = False,
    workers: int | None = None,
    progress: bool = False,
    db: PathLike | None = None,
) -> Findings:
    """Check the database at `path` or `db`. Damage is a finding, and a foreign file an error."""
    file = locate(either(path=path, db=db), read_deck(deck))
    return run_checks(file, deck, full, workers, progress)
