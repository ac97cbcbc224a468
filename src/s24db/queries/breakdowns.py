"""The ways in which `stats` breaks the hands down. Tables and plots know one only by its record."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

from s24db.errors import InputError
from s24db.files.records import Record
from s24db.game.questions import Game
from s24db.game.scales import GRADES, SKILLS, check_choice
from s24db.game.targets import Targets
from s24db.notes import no_effect
from s24db.queries.statistics import SETTING, Counts, Statistics
from s24db.request import Request, check_count


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """Counts for one target. `hands` are different hands; `deals` are deals from one deck."""

    variant: str
    target: int
    hand_size: int
    max_card: int
    deck: str = "standard"
    hands: int
    solvable: int
    solutions: int | None  # None where only one solution a puzzle is stored.
    deals: int
    solvable_deals: int
    sequences: int = 0  # Each different order of each hand, as on a number plate.
    solvable_sequences: int = 0

    def to_dict(self) -> Record:
        """The object that `s24db stats --format json` prints."""
        return asdict(self)


class Measure(NamedTuple):
    """What a row's bar shows. Each share is the key of a part and that of its whole."""

    axis: str
    headings: tuple[str, str]
    hands: tuple[str, str]
    deals: tuple[str, str]


_SOLVABLE = Measure(
    "solvable (%)",
    ("solvable hands", "solvable deals"),
    ("solvable", "hands"),
    ("solvable_deals", "deals"),
)
_SOLVABLE_PUZZLES = _SOLVABLE._replace(
    headings=("solvable puzzles", "solvable deals"), hands=("solvable", "puzzles")
)
_OF_ALL = Measure(
    "share of all (%)", ("hands", "deals"), ("hands", "total_hands"), ("deals", "total_deals")
)


class Breakdown(NamedTuple):
    name: str
    title: str
    query: Callable[[Statistics], Iterable[Counts]]
    own_keys: tuple[str, ...]
    measure: Measure | None  # None if its rows are too many to draw.
    shown: tuple[str, ...] = ()  # The keys that text shows beside the measure.
    axis: str = ""  # If its name does not say enough.
    needs_all_solutions: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        return SETTING + self.own_keys


_TOTALS = tuple(field.name for field in fields(Stats) if field.name not in SETTING)
_SHARES = ("hands", "deals", "total_hands", "total_deals")
# fmt: off
_RECORDS = (
    Breakdown(
        "target", "Solvable hands by target", Statistics.totals, _TOTALS, _SOLVABLE, ("solutions",)
    ),
    Breakdown(
        "variant", "Solvable hands by variant", Statistics.totals, _TOTALS, _SOLVABLE,
        ("solutions",),
    ),
    Breakdown(
        "card", "Solvable hands among those that hold each card", Statistics.by_card,
        ("card", *(key for key in _TOTALS if key != "solutions")), _SOLVABLE,
        axis="card in the hand",
    ),
    Breakdown(
        "skill", "Hands by the skill they need", Statistics.by_skill, ("skill", *_SHARES), _OF_ALL,
        needs_all_solutions=True,
    ),
    Breakdown(
        "grade", "Hands by grade", Statistics.by_grade, ("grade", *_SHARES), _OF_ALL,
        needs_all_solutions=True,
    ),
    Breakdown(
        "solutions", "Hands by number of distinct solutions", Statistics.by_solutions,
        ("solutions", *_SHARES), _OF_ALL, axis="distinct solutions", needs_all_solutions=True,
    ),
    Breakdown(
        "hand", "Each hand", Statistics.by_hand,
        ("cards", "targets", "solutions", "deals", "difficulty", "skill", "first_gap"), None,
    ),
    Breakdown(
        "large", "Solvable puzzles by number of cards above 10", Statistics.by_large,
        ("large", "hands", "puzzles", "solvable", "deals", "solvable_deals"), _SOLVABLE_PUZZLES,
        ("hands",),
    ),
)
# fmt: on
BREAKDOWNS = {each.name: each for each in _RECORDS}
_SCALES: dict[str, tuple[str, ...]] = {"skill": SKILLS, "grade": GRADES}


def arrangement(
    by: str | None, sort: str | None, limit: int | None
) -> Callable[[list[Record]], list[Record]]:
    """What `--sort` and `--limit` do to a breakdown's rows. They are checked before any count."""
    check_count("the limit", limit, least=0)
    if by is None:
        no_effect("it is for the rows of a --by", sort=sort, limit=limit)
    if by is None or sort is None:
        return lambda rows: rows[:limit] if by else rows
    key = str(sort).lower().removeprefix("-").replace("-", "_")
    check_choice("key to sort by", key, breakdown_named(by).keys)
    rank = _SCALES[key].index if key in _SCALES else lambda value: value

    def arranged(rows: list[Record]) -> list[Record]:
        known = [row for row in rows if row[key] is not None]
        known.sort(key=lambda row: rank(row[key]), reverse=sort.startswith("-"))
        return [*known, *(row for row in rows if row[key] is None)][:limit]

    return arranged


def breakdown_named(name: str) -> Breakdown:
    check_choice("breakdown", name, list(BREAKDOWNS))
    return BREAKDOWNS[name]


def usual_breakdown(request: Request) -> str | None:
    """The one that several variants or targets call for."""
    games = request.games_to_count()
    return "variant" if len(games) > 1 else "target" if games[0].targets.size > 1 else None


def totals(request: Request) -> Stats:
    if by := usual_breakdown(request):
        raise InputError(f"for several {by}s, give by={by!r}; or else choose one {by}")
    ((record,),) = _records(request, request.games_to_count(), BREAKDOWNS["target"])
    return Stats(**record)


def broken_down(request: Request, by: str) -> list[Record]:
    breakdown = breakdown_named(by)
    games = request.games_to_count(by, breakdown.needs_all_solutions)
    if len(games) > 1 and by != "variant":
        raise InputError("only --by variant takes more than one variant")
    return [row for rows in _records(request, games, breakdown) for row in rows]


def overviews(request: Request) -> list[tuple[Targets, list[Record]]]:
    """For each variant, its targets and its rows by large cards, which are quick to count."""
    games = request.games_to_count()
    rows = _records(request, games, BREAKDOWNS["large"])
    return [(game.targets, each) for game, each in zip(games, rows, strict=True)]


def _records(request: Request, games: list[Game], breakdown: Breakdown) -> list[list[Record]]:
    """The rows of each game."""
    reader, keys = request.file.reader_of(request.deck, games), breakdown.keys
    return [
        [
            dict(zip(keys, (*statistics.setting(target), *values), strict=True))
            for target, *values in breakdown.query(statistics)
        ]
        for statistics in (Statistics(reader, game) for game in games)
    ]
