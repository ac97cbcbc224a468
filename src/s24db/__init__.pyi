from .batch.job import BuildReport as BuildReport
from .batch.job import build as build
from .commands import deal as deal
from .commands import export as export
from .commands import info as info
from .commands import lookup as lookup
from .commands import sql as sql
from .commands import stats as stats
from .database import Database as Database
from .errors import BuildError as BuildError
from .errors import DatabaseError as DatabaseError
from .errors import InputError as InputError
from .errors import NotBuiltError as NotBuiltError
from .errors import S24Error as S24Error
from .files.rows import read_rows as read_rows
from .game.puzzle import Puzzle as Puzzle
from .game.puzzle import Solution as Solution
from .judge.checking import Verdict as Verdict
from .judge.checking import check as check
from .judge.marking import check_file as check_file
from .judge.rewarding import reward as reward
from .on_the_spot import moves as moves
from .on_the_spot import solve as solve
from .playing.play import play as play
from .queries.breakdowns import Stats as Stats
from .report.saving import save as save
from .solving.moves import Move as Move
from .solving.moves import Moves as Moves
from .store.info import Info as Info
from .verification.job import Findings as Findings
from .verification.job import verify as verify

__version__: str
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
    "deal",
    "export",
    "info",
    "lookup",
    "moves",
    "play",
    "read_rows",
    "reward",
    "save",
    "solve",
    "sql",
    "stats",
    "verify",
]
