"""Refuses a deal for what the rules make impossible, which a search would take hours to learn."""

from s24db.errors import InputError
from s24db.game.questions import Game
from s24db.game.scales import FRACTIONS, OPERATOR_SKILL, SKILLS
from s24db.game.targets import Targets
from s24db.phrases import argument
from s24db.queries.filters import Filter


def check_possible(game: Game, wanted: Filter) -> None:
    deck, variant, size, targets, _ = game
    if variant.extras:
        return
    most = SKILLS.index(wanted.skill or wanted.max_skill or SKILLS[-1])
    signs = {sign for sign in variant.signs if OPERATOR_SKILL[sign] <= most}
    skills = {OPERATOR_SKILL[sign] for sign in signs}
    skills |= {FRACTIONS} if "/" in signs and variant.least_step is None else set()
    skills |= set() if variant.uses_every_card else {0}  # A lone card takes no step.
    if not skills or (wanted.skill and most not in skills):
        option = argument("skill" if wanted.skill else "max_skill")
        raise InputError(
            f"no puzzle in {variant.name} can be solved by {SKILLS[most]}; change {option}"
        )
    high = (deck.highest + 1) ** size if signs & {*"*/"} else deck.highest * size
    low = -high
    if variant.least_step is not None or wanted.max_skill:  # Then no step is negative.
        low = 0 if variant.uses_every_card else min(deck.cards[0], 0)
    elif "-" not in signs and deck.cards[0] >= 0:
        low = 0
    if not targets & Targets([(low, high)]):
        raise InputError(
            f"only 0 puzzles match, as such hands make nothing below {low:,} or above {high:,}; "
            f"change {argument('targets')}"
        )
