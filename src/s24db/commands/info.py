"""What a database file is, and what it covers."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from s24db.game.targets import MAX_TARGET, Span
from s24db.store.coverage import coverage_rows
from s24db.store.open_databases import DatabaseLike, opened


@dataclass(frozen=True, slots=True)
class CoveredRange:
    """A row of the `coverage` view. None stands for no bound."""

    variant: str
    hand_size: int
    min_target: int | None
    max_target: int | None
    solutions: str

    @property
    def span(self) -> Span:
        return (
            -MAX_TARGET if self.min_target is None else self.min_target,
            MAX_TARGET if self.max_target is None else self.max_target,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Info:
    """Facts about a database file."""

    path: Path
    size_bytes: int
    format_version: int
    difficulty_model: str
    deck: str
    coverage: tuple[CoveredRange, ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db info --format json` prints."""
        return asdict(self) | {"path": str(self.path), "coverage": [*map(asdict, self.coverage)]}


def info(*, deck: str | None = None, db: DatabaseLike = None) -> Info:
    """The file's path, size, format version and coverage."""
    with opened(db) as databases:
        reader = databases.whole_file(deck)
        ((size,),) = reader.query(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        ranges = [CoveredRange(*row) for row in coverage_rows(reader.coverage)]
        ranges.sort(key=lambda each: (each.hand_size, each.variant, each.span))
        return Info(
            path=reader.path,
            size_bytes=size,
            format_version=reader.format_version,
            difficulty_model=reader.model(),
            deck=reader.deck.name,
            coverage=tuple(ranges),
        )
