"""Writes the game's page, and opens it."""

import sys
from pathlib import Path

from s24db.errors import InputError
from s24db.files.columns import ColumnsLike
from s24db.files.output import text_output
from s24db.game.questions import Game
from s24db.game.scales import check_choice
from s24db.game.targets import TargetsLike
from s24db.game.variants import Names
from s24db.playing.tables import game_tables
from s24db.playing.winning import MOST_SEATS
from s24db.progress import print_aside
from s24db.queries.filters import Exclude, read_filter
from s24db.report.templates import render
from s24db.report.wording import LANGUAGES
from s24db.request import Request
from s24db.store.location import PathLike, path_text
from s24db.store.shelf import file_for_its_deck

DEFAULT_NAME = "s24db-game.html"
TEMPLATE = Path(__file__).with_name("page") / "game.html"
MOST_HANDS = 30_000


def play(
    output: PathLike | None = None,
    target: int | None = None,
    variant: str | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    grade: Names | None = None,
    skill: str | None = None,
    max_skill: str | None = None,
    exclude: Exclude | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    seed: int = 0,
    title: str | None = None,
    lang: str | None = None,
    db: PathLike | None = None,
    progress: bool = False,
) -> Path:
    """Write the game as one HTML file, and return its path. Without `output`, also open it.

    The filters choose the puzzles that are set; any hand of the deck can be looked up.
    """
    if lang is not None:
        check_choice("language", lang, LANGUAGES)
    file = file_for_its_deck(True if db is None else db, deck)
    request = Request(
        file, deck, target, variant, targets=targets, hand_size=hand_size, max_card=max_card
    )
    request.variants[0].check_ordinary("the page")
    game = request.game_to_play(rated=True)
    _check_playable(game)
    wanted = read_filter(request.deck, grade, skill, max_skill, exclude, columns, encoding)
    tables = game_tables(game, wanted, seed, progress)
    name = DEFAULT_NAME if output is None else path_text(output)
    page = render(
        TEMPLATE,
        title=title or "s24db",
        fallbacks=[tables["wording"][code] for code in ([lang] if lang else LANGUAGES)],
        tables=tables | {"title": title and str(title), "lang": lang},
    )
    with text_output(name) as stream:
        stream.write(page)
    path = Path(name).expanduser().absolute()
    if output is None:
        import webbrowser

        # Windows cannot open an address with percent-encoded letters, but it opens a path.
        if not webbrowser.open(str(path) if sys.platform == "win32" else path.as_uri()):
            print_aside("No browser could be started; open the file yourself.", progress)
    return path


def _check_playable(game: Game) -> None:
    deck, variant, hand_size, targets, _ = game
    if not variant.uses_every_card:
        raise InputError(
            f"the page cannot serve the variant {variant.name}, as it leaves cards spare"
        )
    if hand_size > MOST_SEATS:
        raise InputError(
            f"the page cannot serve {hand_size} cards of the deck {deck.name}; "
            f"the most is {MOST_SEATS}"
        )
    if (hands := game.hand_count) > MOST_HANDS:
        raise InputError(
            f"the page cannot serve the deck {deck.name} in {variant.name}: that is {hands:,} "
            f"hands, and the most is {MOST_HANDS:,}"
        )
    if targets.size > 1:
        raise InputError(f"the page has one target, and not {targets}; choose it with --target")
