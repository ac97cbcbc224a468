"""Computes all that the game's page needs to know."""

from binascii import crc32
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from itertools import filterfalse
from typing import Any, NamedTuple

from s24db.commands.play.first_model import as_first_graded
from s24db.commands.play.ladder import ORDER, SMALL_CARD, SMALL_TARGET, WARM_UP_SIZE, ladder
from s24db.commands.play.refusals import refusals
from s24db.commands.play.winning_games import core_texts, winning_games
from s24db.game.cards import FACE_NAMES, WholeHand, hand_text
from s24db.game.numerals import solution_tree
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Game
from s24db.game.shuffling import seeded
from s24db.game.targets import read_targets
from s24db.game.trees import has_whole_steps
from s24db.game.variants import STANDARD, Variant
from s24db.output.wording import LANGUAGES, wording
from s24db.puzzles.filters import Filter
from s24db.puzzles.first_matches import pick, sifted
from s24db.solving.all_trees import TreeSearch
from s24db.solving.reach import one_tree
from s24db.solving.solver import find_ways, solve_search
from s24db.support.lots import in_lots
from s24db.support.pool import needs_main_guard, run_in_pool
from s24db.support.progress import SHORT_JOB_SECONDS, print_aside, progress_bar
from s24db.support.worker_count import worker_count

DAYS_A_YEAR = 366
LEAST_FOR_A_POOL, HANDS_PER_TASK = 3000, 200


def _key(puzzle: Puzzle) -> str:
    return f"{puzzle.target}:{hand_text(puzzle.cards)}"


class Solved(NamedTuple):
    """A game's solvable puzzles."""

    games: dict[Puzzle, tuple[str, list[str]]]  # The winning moves, and the cores.
    first_graded: list[Puzzle]


def _solve_all(game: Game, progress: bool = False) -> Solved:
    solved, lots = Solved({}, []), in_lots(game.hands(), HANDS_PER_TASK, HANDS_PER_TASK)
    solve = partial(_solve_some, game.variant, game.targets.nth(0))
    in_pool = game.hand_count >= LEAST_FOR_A_POOL and not needs_main_guard()
    with (
        run_in_pool(solve, lots, worker_count(None))
        if in_pool
        else nullcontext(map(solve, lots)) as results,
        progress_bar(game.hand_count, "Solving", progress, delay=SHORT_JOB_SECONDS) as advance,
    ):
        for count, some in results:
            solved.games.update(some.games)
            solved.first_graded.extend(some.first_graded)
            advance(count)
    return solved


def _solve_some(variant: Variant, target: int, hands: list[WholeHand]) -> tuple[int, Solved]:
    """How many hands there are, and their solvable puzzles."""
    solved = Solved({}, [])
    for hand in hands:
        search = TreeSearch(hand, variant)
        if ways := find_ways(search, target):
            puzzle = solve_search(search, target, ways)
            solved.games[puzzle] = winning_games(hand, ways, variant), core_texts(ways, variant)
            solved.first_graded.append(as_first_graded(puzzle, ways))
    return len(hands), solved


def _solve_warm_ups(game: Game) -> tuple[Solved, Solved]:
    """Three small cards for a small target, and three cards for the game's own."""
    deck, variant, hand_size, targets, _ = game
    small = three_cards = Solved({}, [])
    if hand_size > WARM_UP_SIZE:
        three_cards = _solve_all(game._replace(hand_size=WARM_UP_SIZE))
        if min(map(abs, deck.cards)) <= SMALL_CARD:
            low_cards = deck.up_to(min(SMALL_CARD, deck.highest))
            low_target = read_targets(min(targets.nth(0), SMALL_TARGET))
            small = _solve_all(Game(low_cards, variant, WARM_UP_SIZE, low_target))
    return small, three_cards


def _dealt(
    puzzles: list[Iterable[Puzzle]], wanted: Filter, seed: int
) -> tuple[list[Puzzle], list[dict[str, Any]]]:
    """From the two warm-ups and the full game: the shuffled puzzles that match, and the levels."""
    *warm_ups, pool = ([*filterfalse(wanted.failed_for_a_player, each)] for each in puzzles)
    small, three_cards = (list(filter(_has_whole_steps, each)) for each in warm_ups)
    random = seeded(seed)
    random.shuffle(pool)
    levels = ladder(small, three_cards, pool, random)
    return pool, [{"name": name, "puzzles": list(map(_key, each))} for name, each in levels.items()]


def game_tables(game: Game, wanted: Filter, seed: int, progress: bool) -> dict[str, Any]:
    deck, variant, hand_size, targets, _ = game
    target, solved = targets.nth(0), (*_solve_warm_ups(game), _solve_all(game, progress))
    small, three_cards, full = (each.games for each in solved)
    pick((sifted(each, wanted) for each in full), None)  # It explains why none matches.
    pool, levels = _dealt([small, three_cards, full], wanted, seed)
    _, first_levels = _dealt([each.first_graded for each in solved], wanted, seed)
    if len(pool) < DAYS_A_YEAR:
        print_aside(
            f"The daily puzzle repeats every {len(pool)} days, as no more puzzles match.", progress
        )
    games = full | small | three_cards  # A ladder that a browser has kept may hold any of them.
    quick = [each for each in pool if each.grade in ("easy", "medium")]
    # Stars belong to the options, and not to the puzzles, which a better model may choose anew.
    options = deck.spec, variant.name, hand_size, target, wanted.choices, seed
    winnable = {tuple(sorted(each.cards)) for each in full if not variant.ordered}
    others = [] if variant == STANDARD else deck.hands(hand_size, ordered=False)
    return {
        "game": f"{crc32(repr(options).encode()):08x}",
        "solvableByStandardRules": [
            hand_text(hand)
            for hand in others
            if hand not in winnable and one_tree(hand, target, STANDARD)
        ],
        "wording": {code: wording(code, variant) for code in LANGUAGES},
        "target": target,
        "handSize": hand_size,
        "deck": {card: deck.most(card) for card in deck.cards},
        "faces": dict(deck.defaults.faces),
        "names": FACE_NAMES if deck.defaults.suits else {},
        "suits": deck.defaults.suits,
        "variant": {
            "name": variant.name,
            "signs": variant.signs,
            "ordered": variant.ordered,
            "leastStep": variant.least_step,
            "refusals": refusals(variant, hand_size),
        },
        "puzzles": {
            _key(each): [
                each.difficulty,
                each.grade,
                [one.expression for one in each.solutions],
                moves,
                *(cores if any(cores) else ()),
            ]
            for each, (moves, cores) in games.items()
        },
        "estimated": any(each.estimated for each in full),
        "levelOrder": ORDER,
        "levels": levels,
        "firstLevels": first_levels,
        "daily": list(map(_key, pool)),
        "race": list(map(_key, quick or pool)),
    }


def _has_whole_steps(puzzle: Puzzle) -> bool:
    return has_whole_steps(solution_tree(puzzle.solutions[0].expression, puzzle.cards))
