"""Reads a command's words, and says what a word in the wrong place may have meant."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

import click

from s24db.errors import shown
from s24db.game.decks import DECKS
from s24db.notes import note, note_unused_layout

_ARITHMETIC = r"[0-9)] ?[+*×÷x] ?[0-9(]|[-/] ?\(|\) ?[-/]|^no(ne| solution)$"
_NEGATIVE = r"-[0-9.]|-[AJQKTajqk][shdc♠♥♦♣]?(?:[ ,;]|$)"


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if self.context_settings["ignore_unknown_options"]:
            args = self._with_cards_set_apart(args)
        values, extra, given = self.make_parser(ctx).parse_args(list(args))
        for option in dict.fromkeys(given):
            has_value = isinstance(option, click.Option) and (
                not option.is_flag or option.secondary_opts
            )
            if has_value and not option.multiple and given.count(option) > 1:
                names = " or ".join(option.opts[:1] + option.secondary_opts)
                note(f"{names} was given more than once, and only the last counts.")
        cards = values.get("cards")
        words = list(cards) if isinstance(cards, tuple) else extra
        for word in words:
            if word.isdecimal() and words is not extra:
                continue  # A card, as most are.
            if word.startswith("-") and word.lstrip("-")[:1].isalpha():
                raise click.NoSuchOption(word, possibilities=self._options_like(word), ctx=ctx)
            if meant := self._option_for(word, is_extra=words is extra):
                raise click.UsageError(f"{shown(word)} needs an option before it: {meant}.", ctx)
        return super().parse_args(ctx, args)

    def _with_cards_set_apart(self, args: list[str]) -> list[str]:
        """After a space, click does not take `-K` or `-10h` for a run of short options."""
        with_values = {
            name
            for option in self.params
            if isinstance(option, click.Option) and not option.is_flag
            for name in option.opts
        }
        return [
            f" {word}"
            if word[:1] == "-" and before not in with_values and re.match(_NEGATIVE, word)
            else word
            for before, word in pairwise(["", *args])
        ]

    def _options_like(self, word: str) -> list[str]:
        from difflib import get_close_matches

        return get_close_matches(word, [name for option in self.params for name in option.opts])

    def _option_for(self, word: str, is_extra: bool) -> str | None:
        names = {name for option in self.params for name in option.opts}
        for option in self.params:
            if word.lower().partition("+")[0] in getattr(option.type, "choices", ()):
                return option.opts[0]
        guesses = {
            "--answer": "--answer" in names and re.search(_ARITHMETIC, word.lower()),
            "--file": re.search(r"\w\.[a-z]{3,}$", word),
            "--deck": word.lower() in DECKS,
            "-n": is_extra and word.isdecimal(),
            "--targets": is_extra and word[:1].isdecimal(),
        }
        return next((name for name, fits in guesses.items() if fits and name in names), None)


def subcommand(
    takes_cards: bool = False, epilog: str | None = None
) -> Callable[[Callable[..., Any]], click.Command]:
    # A word that click does not know may be a card, and else gets our own advice.
    settings = {"ignore_unknown_options": takes_cards}
    return click.command(cls=Command, context_settings=settings, epilog=epilog)


def hand_argument(words: tuple[str, ...], file: str | None, layout: Mapping[str, Any]) -> str:
    """The hand on the command line, which is empty exactly when there is a file."""
    if bool(words) == (file is not None):
        raise click.UsageError("Give either cards, such as 3 3 8 8, or --file.")
    if file is None:
        note_unused_layout(layout["columns"], layout["encoding"])
    return " ".join(words)
