"""The ways in which `stats` breaks the hands down. Tables and plots know one only by its record."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, fields
from heapq import nlargest, nsmallest
from itertools import islice
from typing import Any, NamedTuple

from s24db.game.decks import HAND_SIZES
from s24db.game.questions import Game
from s24db.game.scales import GRADES, SKILLS, check_choice
from s24db.game.variants import VARIANTS
from s24db.output.layout import Record
from s24db.request import Request, check_count
from s24db.store.database_file import DatabaseFile
from s24db.support.errors import InputError
from s24db.support.phrases import argument

SETTING = ("variant", "target", "hand_size", "max_card", "deck")


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """Counts for one target. `hands` are different hands; `deals` are deals from one deck."""

    variant: str
    target: int
    hand_size: int
    max_card: int
    deck: str
    hands: int
    solvable: int
    solutions: int | None  # None where only one solution a puzzle is stored.
    deals: int
    solvable_deals: int
    sequences: int  # Each different order of each hand, as on a number plate.
    solvable_sequences: int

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
    method: str  # The method of `Statistics` that counts its rows.
    own_keys: tuple[str, ...]
    measure: Measure | None  # None if its rows are too many to draw.
    shown: tuple[str, ...] = ()  # The keys that text shows beside the measure.
    axis: str = ""  # If its name does not say enough.
    needs_all_solutions: bool = False

    @property
    def has_totals(self) -> bool:
        """Whether its table says something of all its rows, however few are listed."""
        return self.name in ("target", "variant", "hand")

    @property
    def key(self) -> str:
        """The one in which its rows differ."""
        return self.name.replace("-", "_")

    @property
    def keys(self) -> tuple[str, ...]:
        return SETTING + self.own_keys


_TOTALS = tuple(field.name for field in fields(Stats) if field.name not in SETTING)
_OF_A_GROUP = tuple(key for key in _TOTALS if key != "solutions")
_SHARES = ("hands", "deals", "total_hands", "total_deals")
# fmt: off
_RECORDS = (
    Breakdown(
        "target", "Solvable hands by target", "totals", _TOTALS, _SOLVABLE, ("solutions",)
    ),
    Breakdown(
        "variant", "Solvable hands by variant", "totals", _TOTALS, _SOLVABLE,
        ("solutions",),
    ),
    Breakdown(
        "card", "Solvable hands among those that hold each card", "by_card",
        ("card", *_OF_A_GROUP), _SOLVABLE, axis="card in the hand",
    ),
    Breakdown(
        "sum", "Solvable hands by the sum of their cards", "by_sum",
        ("sum", *_OF_A_GROUP), _SOLVABLE, axis="sum of the cards",
    ),
    Breakdown(
        "repeats", "Solvable hands by their repeated cards", "by_repeats",
        ("repeats", *_OF_A_GROUP), _SOLVABLE, axis="how many of each value (2+1+1 is one pair)",
    ),
    Breakdown(
        "hand-size", "Solvable hands by hand size", "of_all_hands", _OF_A_GROUP, _SOLVABLE,
        axis="cards in a hand",
    ),
    Breakdown(
        "skill", "Hands by the skill they need", "by_skill", ("skill", *_SHARES), _OF_ALL,
        needs_all_solutions=True,
    ),
    Breakdown(
        "grade", "Hands by grade", "by_grade", ("grade", *_SHARES), _OF_ALL,
        needs_all_solutions=True,
    ),
    Breakdown(
        "solutions", "Hands by number of distinct solutions", "by_solutions",
        ("solutions", *_SHARES), _OF_ALL, axis="distinct solutions", needs_all_solutions=True,
    ),
    Breakdown(
        "hand", "Each hand", "by_hand",
        ("cards", "targets", "solutions", "deals", "difficulty", "skill", "first_gap"), None,
    ),
    Breakdown(
        "large", "Solvable puzzles by number of cards above 10", "by_large",
        ("large", "hands", "puzzles", "solvable", "deals", "solvable_deals"), _SOLVABLE_PUZZLES,
        ("hands",),
    ),
)
# fmt: on
BREAKDOWNS = {each.name: each for each in _RECORDS}
_SCALES: dict[str, tuple[str, ...]] = {"skill": SKILLS, "grade": GRADES}


class Rows(list[Record]):
    """The rows of a breakdown. `context` has those that its table's title and totals are from."""

    def __init__(self, rows: list[Record], context: list[Record]) -> None:
        super().__init__(rows)
        self.context = context


def totals(file: DatabaseFile, request: Request) -> Stats:
    if by := usual_breakdown(request):
        raise InputError(f"for several {by}s, give {argument('by', by)}; or else choose one {by}")
    games = [each.with_one for each in request.games()]
    (record,) = _records(file, request, games, BREAKDOWNS["target"])
    return Stats(**record)


def usual_breakdown(request: Request) -> str | None:
    """The breakdown that several variants or targets call for."""
    if len(request.variants) > 1:
        return "variant"
    return "target" if request.targets.size > 1 else None


def broken_down(
    file: DatabaseFile, request: Request, by: str, sort: str | None, limit: int | None
) -> Rows:
    by = by.replace("_", "-") if isinstance(by, str) else by
    check_choice("breakdown", by, list(BREAKDOWNS))
    check_count("the limit", limit, least=0)
    breakdown = BREAKDOWNS[by]
    key = None if sort is None else str(sort).lower().removeprefix("-").replace("-", "_")
    if key is not None:
        check_choice("key to sort by", key, breakdown.keys)
    records = _records(file, request, _games_to_count(file, request, breakdown), breakdown)
    context: list[Record] = []

    def noted(record: Record) -> Record:
        if not breakdown.has_totals:  # There may be millions, so only the first and last are kept.
            del context[1:]
        context.append(record)
        return record

    every = map(noted, records)
    listed = _arranged(every, key, str(sort).startswith("-"), limit)
    deque(every, maxlen=0)  # A limit may have left some unread.
    return Rows(listed, context)


def _arranged(
    rows: Iterable[Record], key: str | None, is_descending: bool, limit: int | None
) -> list[Record]:
    """Rows without a value come last, in either direction."""
    if key is None:
        return list(islice(rows, limit))

    def place(row: Record) -> tuple[bool, Any]:
        if (value := row[key]) is None:
            return not is_descending, 0
        return is_descending, _SCALES[key].index(value) if key in _SCALES else value

    if limit is None:
        return sorted(rows, key=place, reverse=is_descending)
    return (nlargest if is_descending else nsmallest)(limit, rows, key=place)


def _games_to_count(file: DatabaseFile, request: Request, breakdown: Breakdown) -> list[Game]:
    """A view by target, variant or hand size has all that are built, unless some were named."""
    games = [each._replace(one=not breakdown.needs_all_solutions) for each in request.games()]
    if len(games) > 1 and breakdown.name != "variant":
        raise InputError(f"only {argument('by', 'variant')} takes more than one variant")
    first = games[0]
    if breakdown.name == "target" and not request.given_targets:
        return [first._replace(targets=file.built(first) or first.targets)]
    if breakdown.name == "variant" and not request.given_variants:
        variants = [*VARIANTS.values(), *(each.variant for each in file.games_of(first.deck))]
        every = [first._replace(variant=each) for each in dict.fromkeys(variants)]
        return [each for each in every if not file.lacking(each)] or games
    if breakdown.name == "hand-size" and request.given_hand_size is None:
        every = [first._replace(hand_size=size) for size in HAND_SIZES]
        return [each for each in every if each.hand_count and not file.lacking(each)] or games
    return games


def _records(
    file: DatabaseFile, request: Request, games: list[Game], breakdown: Breakdown
) -> Iterator[Record]:
    # SQLAlchemy is slow to import, and a `Database` that only looks hands up never needs it.
    from s24db.commands.stats.counts import Statistics

    reader, keys = file.reader_of(request.deck, games), breakdown.keys
    for game in games:
        statistics = Statistics(reader, game)
        for target, *values in getattr(statistics, breakdown.method)():
            yield dict(zip(keys, (*statistics.setting(target), *values), strict=True))
