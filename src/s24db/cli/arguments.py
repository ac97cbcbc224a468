"""Reads a command's words, and says what a word in the wrong place may have meant."""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import click

from s24db.game.decks import DECKS
from s24db.request import check_apart
from s24db.support.errors import InputError, TargetInDoubtError, shown
from s24db.support.phrases import shell_command

_ARITHMETIC = r"[0-9)] ?[+*×÷x] ?[0-9(]|[-/] ?\(|\) ?[-/]|^no(ne| solution)$"
_NEGATIVE = r"-[0-9.]|-[AJQKTajqk][shdc♠♥♦♣❤]?\ufe0f?(?:[ ,;]|$)"
_COMMENT = r"--(?![a-z-]+=).*\n"


class Command(click.Command):
    """Each pair in `apart` names two parameters that contradict each other."""

    def __init__(self, *given: Any, apart: Sequence[tuple[str, str]], **named: Any) -> None:
        super().__init__(*given, **named)
        self._apart = apart

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = self._with_arguments_set_apart(args)
        if ctx.resilient_parsing:  # The shell is completing a line that is still being typed.
            return super().parse_args(ctx, args)
        ctx.meta["options as typed"] = self._without_cards(args)
        values, extra, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if given.count(option) > 1 and _takes_one_value(option):
                names = " or ".join(option.opts[:1] + option.secondary_opts)
                raise click.UsageError(f"{names} was given more than once; give it once.", ctx)
        cards = values.get("cards")
        words = list(cards) if isinstance(cards, tuple) else extra
        for word in words:
            if word.isdecimal() and words is not extra:
                continue  # A card, as most are.
            if word.startswith("-") and word.lstrip("-")[:1].isalpha():
                raise click.NoSuchOption(word, possibilities=self._options_like(word), ctx=ctx)
            repeated = self._repeatable_before(word, args) if words is extra else None
            if meant := repeated or self._option_for(word, is_extra=words is extra):
                raise click.UsageError(f"{shown(word)} needs an option before it: {meant}.", ctx)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for pair in self._apart:
            check_apart(**{name: ctx.params[name] for name in pair})
        try:
            return super().invoke(ctx)
        except TargetInDoubtError as doubt:
            options = ctx.meta["options as typed"]
            commands = (
                shell_command(str(ctx.info_name), *hand.split(), "--target", target, *options)
                for hand, target in doubt.readings
            )
            raise InputError(f"{doubt.cause}; run `{'` or `'.join(commands)}`") from doubt

    def _options_with_values(self) -> set[str]:
        options = (each for each in self.params if isinstance(each, click.Option))
        return {name for option in options if not option.is_flag for name in option.opts}

    def _with_arguments_set_apart(self, args: list[str]) -> list[str]:
        """After a space, click takes neither the card `-K` nor an SQL comment for an option."""
        pattern = _NEGATIVE if self.context_settings["ignore_unknown_options"] else _COMMENT
        with_values = self._options_with_values()
        return [
            f" {word}"
            if word[:1] == "-" and before not in with_values and re.match(pattern, word)
            else word
            for before, word in pairwise(["", *args])
        ]

    def _without_cards(self, args: list[str]) -> list[str]:
        with_values = self._options_with_values()
        pairs = pairwise(["", *args])
        return [word for before, word in pairs if before in with_values or word.startswith("-")]

    def _options_like(self, word: str) -> list[str]:
        from difflib import get_close_matches

        return get_close_matches(word, [name for option in self.params for name in option.opts])

    def _repeatable_before(self, word: str, args: list[str]) -> str | None:
        """The option in `--exclude a.csv b.csv`, which takes one file each time it is given."""
        of_files = (
            each for each in self.params if each.multiple and isinstance(each.type, click.Path)
        )
        two_before = {
            option for option, after in zip(args, args[2:], strict=False) if after == word
        }
        return next((each.opts[0] for each in of_files if each.opts[0] in two_before), None)

    def _option_for(self, word: str, is_extra: bool) -> str | None:
        names = {name for option in self.params for name in option.opts}
        for option in self.params:
            if word.lower().partition("+")[0] in getattr(option.type, "choices", ()):
                return option.opts[0]
        guesses = {
            "--answer": "--answer" in names and re.search(_ARITHMETIC, word.lower()),
            "--file": re.search(r"\w\.(?:[a-z]{3,}|md)$", word),
            "--deck": word.lower() in DECKS,
            "-n": is_extra and word.isdecimal(),
            "--targets": is_extra and word[:1].isdecimal(),
        }
        return next((name for name, fits in guesses.items() if fits and name in names), None)


def _takes_one_value(parameter: click.Parameter) -> bool:
    """A pair of flags such as --one and --all sets one value too."""
    if not isinstance(parameter, click.Option) or parameter.multiple:
        return False
    return not parameter.is_flag or bool(parameter.secondary_opts)


def subcommand(
    takes_cards: bool = False, apart: Sequence[tuple[str, str]] = (), epilog: str | None = None
) -> Callable[[Callable[..., Any]], click.Command]:
    # A word that click does not know may be a card, and else gets our own advice.
    settings = {"ignore_unknown_options": takes_cards}
    return click.command(cls=Command, apart=apart, context_settings=settings, epilog=epilog)


def hand_argument(words: tuple[str, ...], file: str | None) -> str:
    """The hand on the command line, which is empty exactly when there is a file."""
    if bool(words) == (file is not None):
        raise click.UsageError("Give either cards, such as 3 3 8 8, or --file.")
    return " ".join(words)


def is_confirmed(statement: str) -> bool:
    """Ask at a terminal. In a script the answer is no."""
    return sys.stdin.isatty() and click.confirm(f"{statement}. Go ahead?", err=True)
