"""A printable worksheet with its answer key."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from s24db.game.puzzle import Puzzle
from s24db.game.scales import SKILLS
from s24db.game.variants import VARIANTS
from s24db.report.views import FACE_NAMES

SUIT_NAMES = ("spade", "heart", "club", "diamond")
_SCHOOL_SIGNS = str.maketrans({"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "})


def _school_step(step: str) -> str:
    """Operators have spaces around them, so the stroke of a fraction stays."""
    return step.replace(" * ", " × ").replace(" / ", " ÷ ").replace("-", "−")


def _cards(puzzle: Puzzle, number: int) -> list[dict[str, object]]:
    """Suits vary over the page, and equal cards get different ones."""
    cards: list[dict[str, object]] = []
    for seat, value in enumerate(puzzle.cards):
        first_seat, earlier = puzzle.cards.index(value), puzzle.cards[:seat].count(value)
        suit = SUIT_NAMES[(number + first_seat + earlier) % len(SUIT_NAMES)]
        cards.append({"value": value, "name": FACE_NAMES.get(value, value), "suit": suit})
    return cards


def render_worksheet(puzzles: list[Puzzle], title: str | None, max_skill: str | None) -> str:
    """One self-contained page, for puzzles that share a target and a variant."""
    environment = Environment(
        loader=PackageLoader("s24db.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    target = str(puzzles[0].target).replace("-", "−")
    return environment.get_template("worksheet.html").render(
        title=title or f"Make {target}",
        target=target,
        variant=VARIANTS[puzzles[0].variant],
        signs="+−×÷"[: SKILLS.index(max_skill or SKILLS[-1]) + 1],
        needs_fractions=any(puzzle.skill == SKILLS[-1] for puzzle in puzzles),
        puzzles=[
            {
                "cards": _cards(puzzle, number),
                "answer": puzzle.solutions[0].expression.translate(_SCHOOL_SIGNS),
                "steps": [_school_step(step) for step in puzzle.solutions[0].steps],
            }
            for number, puzzle in enumerate(puzzles)
        ],
    )
