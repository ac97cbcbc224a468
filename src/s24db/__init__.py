"""The precomputed solution database for the 24 game. `__all__` is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from s24db.errors import BuildError, DatabaseError, InputError, NotBuiltError, S24Error

__version__ = "0.1.0"

# Loaded on first use, so that a lookup does not pay for SQLAlchemy or the solver.
_HOMES = {
    "BuildReport": "batch.job",
    "build": "batch.job",
    "Database": "database",
    "Verdict": "answers.judge",
    "check": "answers.judge",
    "check_file": "marking",
    "Puzzle": "game.puzzle",
    "Solution": "game.puzzle",
    "solve": "solving.asking",
    "Info": "store.info",
    "Stats": "queries.statistics",
    "save": "report.saving",
    "play": "playing.page",
    "reward": "marking",
    "read_rows": "files.rows",
    "Move": "solving.moves",
    "Moves": "solving.moves",
    "moves": "solving.moves",
    "Findings": "verification.job",
    "verify": "verification.job",
}
__all__ = [
    "BuildError",
    "BuildReport",
    "Database",
    "DatabaseError",
    "Findings",
    "Info",
    "InputError",
    "Move",
    "Moves",
    "NotBuiltError",
    "Puzzle",
    "S24Error",
    "Solution",
    "Stats",
    "Verdict",
    "build",
    "check",
    "check_file",
    "moves",
    "play",
    "read_rows",
    "reward",
    "save",
    "solve",
    "verify",
]

if TYPE_CHECKING:
    from s24db.answers.judge import Verdict, check
    from s24db.batch.job import BuildReport, build
    from s24db.database import Database
    from s24db.files.rows import read_rows
    from s24db.game.puzzle import Puzzle, Solution
    from s24db.marking import check_file, reward
    from s24db.playing.page import play
    from s24db.queries.statistics import Stats
    from s24db.report.saving import save
    from s24db.solving.asking import solve
    from s24db.solving.moves import Move, Moves, moves
    from s24db.store.info import Info
    from s24db.verification.job import Findings, verify
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 's24db' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"s24db.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
