"""A deal as a numbered list."""

from collections.abc import Iterator
from itertools import groupby

from s24db.game.puzzle import Puzzle
from s24db.output.text import step_lines


def deal_lines(puzzles: list[Puzzle], answers: bool, steps: bool) -> Iterator[str]:
    """Numbered puzzles, sheet by sheet. The skill is left out, because it would be a hint."""
    for sheet, group in groupby(puzzles, lambda puzzle: puzzle.sheet):
        its_puzzles = list(group)
        titles = list(map(str, its_puzzles))
        digits, width = len(str(len(titles))), max(map(len, titles))
        if sheet:
            yield f"Sheet {sheet}"
        for number, (title, puzzle) in enumerate(zip(titles, its_puzzles, strict=True), 1):
            cells = [
                f"{number:>{digits}}. {title:<{width}}",
                puzzle.grade and f"{puzzle.grade:<6}",
                "(an estimate)" if puzzle.estimated else None,
                puzzle.split and f"[{puzzle.split}]",
                str(next(iter(puzzle.solutions), "no solution")) if answers or steps else None,
            ]
            yield "  ".join(filter(None, cells)).rstrip()
            if steps and puzzle:
                yield from step_lines(puzzle.solutions[0])
