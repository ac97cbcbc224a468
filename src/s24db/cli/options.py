"""Options that commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from s24db.cli.arguments import is_confirmed
from s24db.game.decks import DECKS, read_deck
from s24db.game.scales import GRADES, SKILLS
from s24db.game.targets import Targets, read_target, read_targets
from s24db.game.variants import VARIANTS, Variant, variant_named
from s24db.output.documents import Consent
from s24db.output.formats import read_output

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class _VariantName(click.Choice[Any]):
    """One of the choices, or one with extras or bans."""

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Variant | str:
        name = value if "+" in value else super().convert(value, param, ctx)
        return name if name == "all" else variant_named(name)


VARIANT_CHOICE = _VariantName(list(VARIANTS), case_sensitive=False)
FILE = click.Path(readable=False)
"""It only lets the shell complete a name. The library explains a file that cannot be used."""
_EXTRAS = "The rules. Add extras or bans with +, as in standard+power or whole+no-division."


def _checked_deck(_context: object, _option: object, spec: str | None) -> str | None:
    """A bad deck is one error, and not one for each row of a file."""
    read_deck(spec)
    return spec


def file(help: str) -> Decorator:
    return click.option("--file", type=FILE, metavar="F", help=help)


db = click.option(
    "--db",
    type=FILE,
    metavar="PATH",
    help="The database file. Default: the variable S24DB_PATH, or else one in your data folder.",
)
db_for_its_deck = click.option(
    "--db",
    type=FILE,
    metavar="PATH",
    help="Use the deck of this database. Nothing else is read from it.",
)
deck = click.option(
    "--deck",
    metavar="SPEC",
    callback=_checked_deck,
    shell_complete=lambda _context, _option, start: [
        name for name in DECKS if name.startswith(start)
    ],
    help=f"The deck: {', '.join(DECKS)}, or cards such as 1-24 or 1-9x4,10x16, where x gives the "
    "copies of each. Default: that of the database.",
)
target = click.option(
    "--target",
    "-t",
    metavar="N",
    callback=lambda _context, _option, text: None if text is None else read_target(text),
    help="The number to make. Default: 24.",
)
variant = click.option("--variant", "-v", type=VARIANT_CHOICE, help=f"{_EXTRAS} Default: standard.")
hand_size = click.option(
    "--hand-size", type=int, metavar="2..6", help="Cards in a hand. Default: 4."
)
max_card = click.option(
    "--max-card", type=int, metavar="N", help="Leave out higher cards; 10 leaves out J, Q and K."
)
grade = click.option(
    "--grade",
    type=click.Choice(GRADES, case_sensitive=False),
    multiple=True,
    help="Only puzzles of this grade. May be repeated.",
)
skill = click.option(
    "--skill",
    type=click.Choice(SKILLS, case_sensitive=False),
    help="Only puzzles that need exactly this skill.",
)
one = click.option(
    "--one/--all",
    default=None,
    help="One solution for each puzzle, or all of them. Default: all, but one for krypto, "
    "countdown, six cards and extras.",
)
limit = click.option(
    "--limit", type=click.IntRange(0), metavar="N", help="Give at most N solutions for each puzzle."
)
exclude = click.option(
    "--exclude",
    type=click.Path(readable=False, path_type=Path),
    metavar="F",
    multiple=True,
    help="Leave out the hands in this file. May be repeated.",
)
split = click.option(
    "--split",
    metavar="SHARES",
    help="Put each puzzle in a part of a data set, as in train=0.9,test=0.1.",
)
split_seed = click.option(
    "--split-seed",
    type=int,
    metavar="N",
    help="Another number shares the hands out differently under --split. Default: 0.",
)
steps = click.option("--steps", is_flag=True, help="Give the working of each solution.")
max_skill = click.option(
    "--max-skill",
    type=click.Choice(SKILLS, case_sensitive=False),
    help="Only puzzles that need this skill or an easier one.",
)
yes = click.option(
    "--yes",
    "-y",
    is_flag=True,
    callback=lambda _context, _option, given: given or is_confirmed,
    help="Replace files without asking first.",
)
workers = click.option(
    "--workers",
    type=int,
    metavar="N",
    help="How many processes share a large job. Default: one for each core.",
)
cards = click.argument("cards", nargs=-1)


def output(*formats: str, default: str = "text") -> Decorator:
    """`-o`, `--yes` and `--format`, which reach the command as one `Output`."""

    def with_options(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def with_output(output: str | None, format: str | None, yes: Consent, **others: Any) -> Any:
            return command(output=read_output(output, format, formats, default, yes), **others)

        text = "Write this file; its extension gives the format."
        name = click.option("--output", "-o", type=FILE, metavar="FILE", help=text)
        return name(yes(format(*formats, default=None)(with_output)))

    return with_options


def all_targets(_context: object, _option: object, specs: tuple[str, ...]) -> Targets | None:
    return read_targets(",".join(specs)) if specs else None


def targets(default: str) -> Decorator:
    return click.option(
        "--targets",
        "--target",
        "-t",
        metavar="SPEC",
        multiple=True,
        callback=all_targets,
        help=f"The numbers to make: one, a list such as 10,24,36, a range such as 1-100 or "
        f"-20..20, or all. Default: {default}.",
    )


def variants(default: str, *more_choices: str) -> Decorator:
    text = f"{_EXTRAS} May be repeated. Default: {default}."
    return click.option(
        "--variant",
        "-v",
        type=_VariantName([*VARIANTS, *more_choices], case_sensitive=False),
        multiple=True,
        callback=lambda _context, _option, given: given or None,
        help=text,
    )


def format(*choices: str, default: str | None = "text") -> Decorator:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option("--format", type=kind, default=default, help="The output format.")


def _read_columns(_context: object, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for role, _, name in (pair.partition("=") for pair in pairs):
        if not name or role.strip().lower() in columns:
            raise click.BadParameter("give each role once, as in cards=input or cards=a,b,c,d.")
        columns[role.strip().lower()] = name
    return columns


def file_layout(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of every command that reads a file."""
    column = click.option(
        "--column",
        "columns",
        metavar="ROLE=NAME",
        multiple=True,
        callback=_read_columns,
        help="Which column of a file has the cards, target, variant or answer, as in answer=Reply. "
        "target=last takes the last number of each hand, and target=none says that the file has no "
        "target. May be repeated.",
    )
    encoding = click.option(
        "--encoding",
        metavar="NAME",
        help="The encoding of the file that is read, such as gbk or utf-16. Default: UTF-8.",
    )
    return column(encoding(command))


def filters(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that choose puzzles, for `export`, `deal` and `play`."""
    for option in file_layout, exclude, max_skill, skill, grade, max_card, hand_size, deck:
        command = option(command)
    return command
