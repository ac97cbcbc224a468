"""Progress bars, and other lines on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
SHORT_JOB_SECONDS = 0.5


def print_aside(text: str, wanted: bool = True) -> None:
    if wanted:
        clear_bar = "\r\x1b[K" if "tqdm" in sys.modules and sys.stderr.isatty() else ""
        print(clear_bar + text, file=sys.stderr)


@contextmanager
def progress_bar(
    total: int | None, label: str, wanted: bool, unit: str = "hands", delay: float = 0
) -> Iterator[Callable[[int], object]]:
    """A function that advances a bar, which shows only on a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(
        total=total, desc=label, unit=f" {unit}", delay=delay, miniters=0, leave=False
    ) as bar:
        yield bar.update


def counted_along(lots: Iterable[list[Item]], wanted: bool) -> Iterator[list[Item]]:
    """Lots of rows, with a count that shows once they have taken a while."""
    with progress_bar(None, "Reading", wanted, "rows", SHORT_JOB_SECONDS) as advance:
        for lot in lots:
            yield lot
            advance(len(lot))
