"""Writes the game's page, and opens it."""

import sys
from pathlib import Path
from typing import Any

from s24db.commands.play.winning_games import MOST_SEATS
from s24db.game.questions import Game
from s24db.output.documents import Consent, save_pages
from s24db.output.templates import render
from s24db.output.wording import LANGUAGES
from s24db.request import Request
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError
from s24db.support.notes import note
from s24db.support.phrases import argument

DEFAULT_NAME = "s24db-game.html"
TEMPLATE = Path(__file__).with_name("page") / "game.html"
MOST_HANDS = 30_000


def write_page(
    tables: dict[str, Any], output: PathLike, title: str | None, lang: str | None, yes: Consent
) -> Path:
    name = path_text(output)
    page = render(
        TEMPLATE,
        title=title or "s24db",
        fallbacks=[tables["wording"][code] for code in ([lang] if lang else LANGUAGES)],
        tables=tables | {"title": title and str(title), "lang": lang},
    )
    save_pages({name: page}, yes)
    return Path(name).expanduser().absolute()


def open_page(path: Path) -> None:
    import webbrowser

    # Windows cannot open an address with percent-encoded letters, but it opens a path.
    if not webbrowser.open(str(path) if sys.platform == "win32" else path.as_uri()):
        note("No browser could be started; open the file yourself.")


def playable_game(request: Request) -> Game:
    """The game that was asked for, if the page can serve it."""
    request.variant.check_ordinary("the page")
    (game,) = request.games(one=False)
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
        raise InputError(
            f"the page has one target, and not {targets}; choose it with {argument('target')}"
        )
    return game
