"""`lookup`: a hand's solutions, from the file or solved on the spot."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress

from s24db.commands.lookup.overloads import list_with_targets
from s24db.commands.lookup.targets_made import targets_made
from s24db.game.cards import HandLike
from s24db.game.decks import STANDARD_DECK
from s24db.game.puzzle import Puzzle
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.puzzles.finder import Finder
from s24db.request import (
    Request,
    check_apart,
    read_depth,
    read_request,
)
from s24db.store.database_file import DatabaseFile
from s24db.store.open_databases import DatabaseLike, NoDatabase, kept_open, opened
from s24db.support.errors import InputError
from s24db.support.phrases import argument


@list_with_targets
def lookup(
    cards: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
    lazy: bool = False,
    db: DatabaseLike = None,
) -> Puzzle | Iterable[Puzzle]:
    """A hand's solutions, easiest first. What the file does not cover is solved on the spot.

    With `targets`, the result is a list with a puzzle for each of them that the hand makes. With
    `lazy` as well, it is an iterable that finds each puzzle when it is needed.
    """
    check_apart(targets=targets, nearest=nearest)
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        file = databases.file_for(deck)
        request = read_request(databases.deck_for(deck), target, variant, targets)
        if deck is None and not databases.given and file.deck is not STANDARD_DECK:
            _check_deck_does_not_matter(request, cards, file)
        finder = Finder(file, read_depth(one, dedupe, limit))
        if targets is not None:
            made = targets_made(finder, request.hand(cards), request.targets, request.variant)
            return kept_open(made, stack) if lazy else list(made)
        question = request.question(cards)
        puzzle = finder.puzzle(question)
        return finder.with_nearest(puzzle, question) if nearest else puzzle


@list_with_targets
def solve(
    cards: HandLike,
    target: int | None = None,
    variant: VariantLike | None = None,
    *,
    targets: TargetsLike | None = None,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
    lazy: bool = False,
) -> Puzzle | Iterable[Puzzle]:
    """What `lookup` gives, but solved on the spot. No database is opened."""
    look_up: Callable[..., Puzzle | Iterable[Puzzle]] = lookup
    return look_up(
        cards,
        target,
        variant,
        targets=targets,
        deck=deck,
        dedupe=dedupe,
        limit=limit,
        one=one,
        nearest=nearest,
        lazy=lazy,
        db=NoDatabase(),
    )


def _check_deck_does_not_matter(request: Request, cards: HandLike, file: DatabaseFile) -> None:
    """A file that was only found, and not named, must not change what a lookup means."""

    def meaning(request: Request) -> tuple[object, ...]:
        return request.hand(cards), request.targets, request.variant

    usual = meaning(request._replace(deck=STANDARD_DECK))
    with suppress(InputError):
        if meaning(request) == usual:
            return
    raise InputError(
        f"the file at {file.path} has the deck {file.deck.name}, which changes what this means; "
        f"choose {argument('deck', file.deck.name)} or {argument('deck', STANDARD_DECK.name)}"
    )
