"""Reads what a lookup asks for, once for a hand or for each of many rows."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from s24db.game.cards import HandLike
from s24db.game.decks import STANDARD_DECK
from s24db.game.questions import Question, Survey
from s24db.game.targets import TargetsLike
from s24db.game.variants import VariantLike
from s24db.request import Request, read_request
from s24db.store.open_databases import OpenDatabases
from s24db.support.errors import InputError
from s24db.support.phrases import argument


class Asking:
    """The options of a lookup. A row's own target and variant come before them."""

    def __init__(
        self,
        databases: OpenDatabases,
        deck: str | None,
        target: int | None,
        variant: VariantLike | None,
        targets: TargetsLike | None = None,
    ) -> None:
        self.request = read_request(databases.deck_for(deck), target, variant, targets)
        self._is_a_survey = targets is not None
        self._file = databases.file_for(deck)
        is_only_found = deck is None and not databases.given
        self._deck_may_surprise = is_only_found and self._file.deck is not STANDARD_DECK

    def asked(self, cards: HandLike, target: Any = None, variant: Any = None) -> Question | Survey:
        """A survey is for the targets of the option, whatever target its row has."""
        if self._is_a_survey:
            target = None
        has_own = target is not None or variant is not None
        request = self._by_row(target, variant) if has_own else self.request
        if self._deck_may_surprise:
            self._check_deck_does_not_matter(request, cards)
        if self._is_a_survey:
            return Survey(request.hand(cards), request.targets, request.variant)
        return request.question(cards)

    @cached_property
    def _by_row(self) -> Callable[[Any, Any], Request]:
        return self.request.by_row()

    def _check_deck_does_not_matter(self, request: Request, cards: HandLike) -> None:
        """A file that was only found, and not named, must not change what a lookup means."""

        def meaning(request: Request) -> tuple[object, ...]:
            return request.hand(cards), request.targets, request.variant

        usual = meaning(request._replace(deck=STANDARD_DECK))
        with suppress(InputError):
            if meaning(request) == usual:
                return
        path, deck, *_ = self._file
        raise InputError(
            f"the file at {path} has the deck {deck.name}, which changes what this means; "
            f"choose {argument('deck', deck.name)} or {argument('deck', STANDARD_DECK.name)}"
        )
