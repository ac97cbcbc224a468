"""What a database file is, and what it covers."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from s24db.game.targets import MAX_TARGET, Span
from s24db.store.file import explained
from s24db.store.reader import Reader


@dataclass(frozen=True, slots=True, kw_only=True)
class CoveredRange:
    """A row of the `coverage` view. None stands for no bound."""

    variant: str
    hand_size: int
    min_target: int | None
    max_target: int | None

    @property
    def span(self) -> Span:
        low, high = self.min_target, self.max_target
        return -MAX_TARGET if low is None else low, MAX_TARGET if high is None else high


@dataclass(frozen=True, slots=True, kw_only=True)
class Info:
    """Facts about a database file."""

    path: Path
    size_bytes: int
    format_version: int
    difficulty_model: str
    coverage: tuple[CoveredRange, ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db info --format json` prints."""
        ranges = [asdict(each) for each in self.coverage]
        return {**asdict(self), "path": str(self.path), "coverage": ranges}


def read_info(reader: Reader) -> Info:
    with explained(reader.path):
        rows = reader.connection.execute(
            "SELECT variant, hand_size, min_target, max_target FROM coverage ORDER BY 2, 1, 3"
        ).fetchall()
        (size,) = reader.connection.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
    return Info(
        path=reader.path,
        size_bytes=size,
        format_version=reader.format_version,
        difficulty_model=reader.model(),
        coverage=tuple(
            CoveredRange(variant=variant, hand_size=hand_size, min_target=low, max_target=high)
            for variant, hand_size, low, high in rows
        ),
    )
