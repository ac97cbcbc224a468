"""Computes all that the game's page needs to know."""

from typing import Any

from s24db.game.cards import Hand, hand_text
from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.notation import parse
from s24db.game.puzzle import Puzzle
from s24db.game.trees import has_whole_steps
from s24db.playing.ladder import SMALL_CARD, SMALL_TARGET, WARM_UP_SIZE, ladder
from s24db.playing.winning import winning_games
from s24db.progress import SHORT_JOB_SECONDS, note, progress_bar
from s24db.queries.dealing import Choice, seeded
from s24db.queries.filters import Filter
from s24db.report.views import FACE_NAMES
from s24db.report.wording import LANGUAGES, wording
from s24db.solving.search import Search
from s24db.solving.solver import find_ways, puzzle_of
from s24db.store.scope import Scope

DAYS_A_YEAR = 366


def _key(puzzle: Puzzle) -> str:
    return f"{puzzle.target}:{hand_text(puzzle.cards)}"


def _solve_all(
    scope: Scope, deck: Deck, size: int, target: int, progress: bool
) -> dict[Puzzle, str]:
    """Each solvable puzzle with its winning games. A file has only one member of each class."""
    variant, solved = scope.variant, {}
    count = deck.hand_count(size, variant.ordered)
    with progress_bar(count, "Solving", progress, delay=SHORT_JOB_SECONDS) as advance:
        for hand in deck.hands(size, variant.ordered):
            search = Search(hand, variant)
            if ways := find_ways(search, target):
                solved[puzzle_of(search, target, ways)] = winning_games(hand, ways, variant)
            advance(1)
    return solved


def game_tables(
    scope: Scope, wanted: Filter, excluded: set[Hand], seed: int, progress: bool
) -> dict[str, Any]:
    variant, hand_size, deck, targets, _ = scope
    target, random = targets.nth(0), seeded(seed)
    full = _solve_all(scope, deck, hand_size, target, progress)
    choice = Choice(wanted, excluded)
    pool = choice.pick(full, None)
    random.shuffle(pool)
    if len(pool) < DAYS_A_YEAR:
        note(
            f"The daily puzzle repeats every {len(pool)} days, as no more puzzles match.", progress
        )

    small: dict[Puzzle, str] = {}
    three_cards: dict[Puzzle, str] = {}
    if hand_size > WARM_UP_SIZE:
        three_cards = _solve_all(scope, deck, WARM_UP_SIZE, target, False)
        if deck.cards[0] <= SMALL_CARD:
            low_cards = deck.up_to(min(SMALL_CARD, deck.cards[-1]))
            small = _solve_all(scope, low_cards, WARM_UP_SIZE, min(target, SMALL_TARGET), False)
    warm_ups = (
        [each for each in some if not choice.failed(each) and _is_gentle(each)]
        for some in (small, three_cards)
    )
    levels = ladder(next(warm_ups), next(warm_ups), pool, random)
    set_puzzles = {puzzle for puzzles in levels.values() for puzzle in puzzles}
    games = full | {
        each: text for each, text in (small | three_cards).items() if each in set_puzzles
    }
    quick = [each for each in pool if each.grade in ("easy", "medium")]
    with_suits = STANDARD_DECK.holds(deck)
    sizes = range(1, hand_size)
    return {
        "wording": {code: wording(code, variant) for code in LANGUAGES},
        "target": target,
        "handSize": hand_size,
        "deck": {card: deck.most(card) for card in deck.cards},
        "faces": dict(deck.defaults.faces),
        "names": FACE_NAMES if with_suits else {},
        "suits": with_suits,
        "variant": {
            "name": variant.name,
            "ordered": variant.ordered,
            "leastStep": variant.least_step,
            "joins": [f"{a} {b}" for a in sizes for b in sizes if variant.shape.may_join(a, b)],
        },
        "puzzles": {
            _key(each): [
                each.difficulty,
                each.grade,
                [one.expression for one in each.solutions],
                text,
            ]
            for each, text in games.items()
        },
        "levels": [
            {"name": name, "puzzles": list(map(_key, each))} for name, each in levels.items()
        ],
        "daily": list(map(_key, pool)),
        "race": list(map(_key, quick or pool)),
    }


def _is_gentle(puzzle: Puzzle) -> bool:
    return has_whole_steps(parse(puzzle.solutions[0].expression))
