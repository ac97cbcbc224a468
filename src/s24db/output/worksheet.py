"""Printable worksheets, each with its answer key."""

from functools import partial
from itertools import groupby

from markupsafe import Markup

from s24db.game.cards import FACE_NAMES, hand_text
from s24db.game.decks import read_deck
from s24db.game.numerals import solution_tree
from s24db.game.operators import OPERATORS
from s24db.game.puzzle import Puzzle
from s24db.game.scales import OPERATOR_SKILL, SKILLS, check_choice
from s24db.game.trees import (
    Tree,
    evaluate,
    plain_power,
    school_text,
    step_text,
    steps,
    with_school_signs,
    without_grouping,
)
from s24db.game.variants import variant_named
from s24db.output.templates import SHARED, render
from s24db.output.wording import wording
from s24db.support.errors import InputError

SUITS = ("spade", "heart", "club", "diamond")  # Black and red in turn.
LARGEST_TYPE, CARD_TEXT_WIDTH = 28, 62
PUZZLES_A_PAGE = 10
DOTS: dict[str | None, int] = {"easy": 1, "medium": 2, "hard": 3, "expert": 3}


def _as_printed(text: object) -> str:
    """A step or a number."""
    return with_school_signs(str(text)).replace("-", "−")


def _html_power(base: str, exponent: str) -> str:
    """An exponent that is raised needs no brackets around it."""
    if exponent.isdecimal():
        return plain_power(base, exponent)
    return f"{base}<sup>{exponent[1:-1] if exponent.startswith('(') else exponent}</sup>"


def _cards(
    puzzle: Puzzle, number: int, with_suits: bool, is_signed: bool
) -> list[dict[str, object]]:
    """Suits vary over the page, and equal cards get different ones."""
    cards: list[dict[str, object]] = []
    for seat, value in enumerate(puzzle.cards):
        suits = SUITS if not is_signed else SUITS[value < 0 :: 2]
        suit = suits[
            (number + puzzle.cards.index(value) + puzzle.cards[:seat].count(value)) % len(suits)
        ]
        cards.append(
            {
                "value": _as_printed(value),
                "name": FACE_NAMES.get(abs(int(value)), abs(int(value))),
                "suit": suit if with_suits else "",
                "is_red": suit in SUITS[1::2] if with_suits else value < 0,
                "size": min(LARGEST_TYPE, CARD_TEXT_WIDTH // len(str(value))),
            }
        )
    return cards


def _tree(puzzle: Puzzle) -> Tree:
    return solution_tree(puzzle.solutions[0].expression, puzzle.cards)


def _answer(puzzle: Puzzle) -> Markup:
    """A sheet that is worked from left to right allows no brackets, so its key has none."""
    text = school_text(_tree(puzzle), _html_power)
    return Markup(without_grouping(text) if puzzle.solutions[0].sequence else text)


def _steps(puzzle: Puzzle) -> list[Markup]:
    lines = (step_text(each, _html_power) for each in steps(_tree(puzzle)))
    return [Markup(_as_printed(line)) for line in lines]


def _needs_fractions(puzzle: Puzzle) -> bool:
    return any(evaluate(step)[1] > 1 for step in steps(_tree(puzzle)))


def _listed(puzzle: Puzzle) -> dict[str, object]:
    """What the page carries for a program to read. It gives nothing away."""
    question = {
        "cards": hand_text(puzzle.cards),
        "target": puzzle.target,
        "variant": puzzle.variant,
    }
    return question if puzzle.sheet is None else question | {"sheet": puzzle.sheet}


def render_worksheet(
    puzzles: list[Puzzle], title: str | None, max_skill: str | None, lang: str
) -> tuple[str, str]:
    """A page of sheets and a page of their keys. Puzzles with the same `sheet` go together."""
    if not puzzles or not all(puzzle.solutions for puzzle in puzzles):
        raise InputError("a worksheet needs puzzles, and a solution to each")
    if len({puzzle.variant for puzzle in puzzles}) > 1:
        raise InputError("a worksheet has one rule, but these puzzles are of several variants")
    check_choice("skill", max_skill or SKILLS[-1], SKILLS)
    variant = variant_named(puzzles[0].variant)
    words = wording(lang, variant)

    def say(key: str, **values: object) -> str:
        return words[key].format(**values)

    one_target = len({puzzle.target for puzzle in puzzles}) == 1
    target = _as_printed(puzzles[0].target)
    most = SKILLS.index(max_skill or SKILLS[-1])
    signs = [OPERATORS[each].school for each in variant.signs if OPERATOR_SKILL[each] <= most]
    with_brackets = signs not in (["+"], ["×"]) and not variant.left_to_right
    instructions = [
        say("goal", target=target) if one_target else say("make_each"),
        say("rule"),
        say("signs_and_brackets" if with_brackets else "signs", signs=" ".join(signs)),
    ]
    deck, cards = read_deck(puzzles[0].deck), [card for each in puzzles for card in each.cards]
    is_signed = min(*cards, deck.cards[0]) < 0  # Then the colour shows the sign.
    if is_signed:
        instructions.append(say("red_note"))
    with_suits = deck.defaults.suits and all(abs(card) in deck.cards for card in cards)
    sheets = [list(group) for _, group in groupby(puzzles, lambda puzzle: puzzle.sheet)]
    key_notes = [say("key_note")]
    if variant.left_to_right:
        key_notes.append(say("sequence_note"))
    page = partial(
        render,
        say=say,
        listed=list(map(_listed, puzzles)),
        puzzles_a_page=PUZZLES_A_PAGE,
        has_dots=any(puzzle.grade for puzzle in puzzles),
        is_estimated=any(puzzle.estimated for puzzle in puzzles),
        key_notes=key_notes,
        title=title or (say("make", target=target) if one_target else say("make_targets")),
        sheets=[
            {
                "label": sheet[0].sheet and say("sheet", number=sheet[0].sheet, count=len(sheets)),
                "instructions": [*instructions, say("fractions_note")]
                if any(map(_needs_fractions, sheet))
                else instructions,
                "puzzles": [
                    {
                        "number": number + 1,
                        "dots": DOTS.get(puzzle.grade),
                        "cards": _cards(puzzle, number, with_suits, is_signed),
                        "target": _as_printed(puzzle.target),
                        "answer": _answer(puzzle),
                        "steps": _steps(puzzle),
                    }
                    for number, puzzle in enumerate(sheet)
                ],
            }
            for sheet in sheets
        ],
    )
    return page(SHARED / "sheets.html"), page(SHARED / "keys.html")
