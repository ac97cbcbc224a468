"""`play`: the game as one page, with its tables and its ladder."""

from pathlib import Path

from s24db.commands.play.page_file import DEFAULT_NAME, open_page, playable_game, write_page
from s24db.commands.play.tables import game_tables
from s24db.game.scales import check_choice
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.output.documents import Consent
from s24db.output.files import check_may_replace
from s24db.output.formats import read_output
from s24db.output.wording import LANGUAGES
from s24db.puzzles.excluded_hands import Exclude, read_excluded
from s24db.puzzles.filters import Filter, Grades
from s24db.reading.columns import ColumnsLike
from s24db.request import read_request
from s24db.store.location import PathLike
from s24db.store.open_databases import DatabaseLike, deck_of


def play(
    output: PathLike | None = None,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    hand_size: int | None = None,
    max_card: int | None = None,
    grade: Grades | None = None,
    skill: str | None = None,
    max_skill: str | None = None,
    exclude: Exclude | None = None,
    columns: ColumnsLike | None = None,
    encoding: str | None = None,
    seed: int = 0,
    title: str | None = None,
    lang: str | None = None,
    yes: Consent = False,
    progress: bool = False,
    db: DatabaseLike = None,
) -> Path:
    """Write the game as one HTML file, and return its path. Without `output`, also open it.

    The filters choose the puzzles that are set; any hand of the deck can be looked up. `db` only
    supplies its deck. To replace a page that is not the game, give `yes`.
    """
    if lang is not None:
        check_choice("language", lang, LANGUAGES)
    request = read_request(deck_of(db, deck), target, variant, targets, hand_size, max_card)
    game = playable_game(request)
    excluded = read_excluded(exclude, request, columns, encoding)
    wanted = Filter(grade, skill, max_skill, excluded)
    wanted.check_excludes_any({game.hand_size})
    name = DEFAULT_NAME if output is None else output
    check_may_replace(name, hands=wanted.files)
    read_output(name, "html", ["html"], "html", yes)  # This refuses a misleading name.
    path = write_page(game_tables(game, wanted, seed, progress), name, title, lang, yes)
    if output is None:
        open_page(path)
    return path
