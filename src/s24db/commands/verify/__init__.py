"""`verify`: checks a database against its digests, the plain solvers and the judge."""

from contextlib import closing

from s24db.commands.verify.job import Findings, run_checks
from s24db.game.decks import read_deck
from s24db.request import either
from s24db.store.diagnosis import remedy
from s24db.store.location import PathLike, locate
from s24db.store.open_databases import check_serves
from s24db.store.reader import Reader
from s24db.support.errors import DamagedError
from s24db.support.worker_count import worker_count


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
    workers, findings = worker_count(workers), Findings(path=file, full=full)
    try:
        with closing(Reader(file)) as reader:
            check_serves(reader, deck)
            run_checks(reader, findings, workers, progress)
    except DamagedError as error:
        findings.problems.append(f"the file is damaged ({error.cause})")
    findings.problems = list(dict.fromkeys(findings.problems))
    findings.advice = remedy(file) if findings.problems else None
    return findings
