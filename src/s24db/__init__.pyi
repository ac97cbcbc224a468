from .commands.build import build as build
from .commands.build.job import BuildReport as BuildReport
from .commands.check import check as check
from .commands.check import check_file as check_file
from .commands.deal import deal as deal
from .commands.export import export as export
from .commands.info import Info as Info
from .commands.info import info as info
from .commands.lookup import lookup as lookup
from .commands.lookup import solve as solve
from .commands.lookup.many import lookup_many as lookup_many
from .commands.moves import Moves as Moves
from .commands.moves import moves as moves
from .commands.play import play as play
from .commands.sql import sql as sql
from .commands.stats import stats as stats
from .commands.stats.breakdowns import Stats as Stats
from .commands.verify import verify as verify
from .commands.verify.job import Findings as Findings
from .database import Database as Database
from .game.puzzle import Puzzle as Puzzle
from .game.puzzle import Solution as Solution
from .judge.reward import reward as reward
from .judge.verdict import Verdict as Verdict
from .output.puzzle_files import save as save
from .reading.rows import read_rows as read_rows
from .solving.moves import Move as Move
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
    "lookup_many",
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
