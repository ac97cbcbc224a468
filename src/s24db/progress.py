"""Notes and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def note(text: str, wanted: bool = True) -> None:
    if wanted:
        print(text, file=sys.stderr)


@contextmanager
def progress_bar(hands: int, label: str, wanted: bool) -> Iterator[Callable[[int], object]]:
    """A function that advances a bar, which shows only on a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=hands, desc=label, unit=" hands", leave=False) as bar:
        yield bar.update
