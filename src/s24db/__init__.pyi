from .api import build as build
from .api import check as check
from .api import check_file as check_file
from .api import deal as deal
from .api import export as export
from .api import info as info
from .api import lookup as lookup
from .api import moves as moves
from .api import play as play
from .api import solve as solve
from .api import sql as sql
from .api import stats as stats
from .api import verify as verify
from .commands.build.job import BuildReport as BuildReport
from .commands.info import Info as Info
from .commands.stats.breakdowns import Stats as Stats
from .commands.verify.job import Findings as Findings
from .database import Database as Database
from .game.puzzle import Puzzle as Puzzle
from .game.puzzle import Solution as Solution
from .judge.reward import reward as reward
from .judge.verdict import Verdict as Verdict
from .output.puzzle_files import save as save
from .reading.rows import read_rows as read_rows
from .solving.moves import Move as Move
from .solving.moves import Moves as Moves
from .support.errors import BuildError as BuildError
from .support.errors import DatabaseError as DatabaseError
from .support.errors import InputError as InputError
from .support.errors import NotBuiltError as NotBuiltError
from .support.errors import S24Error as S24Error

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
