import sys
from contextlib import suppress
from math import isfinite
from typing import Any, cast

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.sql import sql
from s24db.commands.sql.query import Params, Result
from s24db.commands.sql.text import save_result
from s24db.commands.sql.views import VIEWS
from s24db.output.files import check_may_replace, text_output
from s24db.output.formats import DATA_FORMATS, Output
from s24db.support.errors import InputError

ADVICE = """
A query sees the deck's variant, unless it names the column variant.
To choose another game, add --variant, --hand-size or --targets.
With --variant all, it sees every variant.
For example:
s24db sql "SELECT cards, expression FROM classic ORDER BY difficulty DESC LIMIT 5\""""


def _read_params(_context: object, _option: object, pairs: tuple[str, ...]) -> Params:
    params: dict[str, str | int | float] = {}
    for name, equals, text in (pair.lstrip(":@$").partition("=") for pair in pairs):
        if not name or not equals or name in params:
            raise click.BadParameter("give each name once, as in t=24.")
        params[name] = _number_or_text(text)
    return params


def _number_or_text(text: str) -> str | int | float:
    """As text, 74.5 would be greater than every difficulty."""
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        if isfinite(number := float(text)):
            return number
    return text


@subcommand()
@click.argument("query", required=False)
@click.option(
    "--param",
    "params",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_read_params,
    help="The value of :NAME in the query. May be repeated.",
)
@options.variants("standard, unless the query names the column variant", "all")
@click.option("--hand-size", type=int, metavar="2..6", help="Only hands of so many cards.")
@options.targets("all that are built")
@options.deck
@options.db
@options.output(*DATA_FORMATS)
def command(
    query: str | None,
    params: Params,
    output: Output,
    **chosen: Any,
) -> None:
    """Ask the database any question, in SQL that only reads.

    Without a query, list the views. With -, read the query from standard input.
    --variant, --hand-size and --targets narrow every view but classic and coverage.

    \b
    Examples:
      s24db sql
      s24db sql "SELECT count(*) FROM classic WHERE difficulty > :d" --param d=90
      s24db sql "SELECT count(*) FROM puzzles" --variant whole --target 36
      s24db sql - -o answer.csv < question.sql
    """
    if query is None:
        _list_views(output)
        return
    if query == "-":
        check_may_replace(output.name, query=["-"])
        try:
            query = sys.stdin.buffer.read().decode("utf-8-sig")
        except UnicodeError as error:
            raise InputError("the query is not UTF-8 text; save it as that") from error
    save_result(cast(Result, sql(query, params, lazy=True, **chosen)), output)


def _list_views(output: Output) -> None:
    rows = [(name, each, ", ".join(columns)) for name, (each, columns) in VIEWS.items()]
    if output.format != "text":
        save_result(Result(["view", "row", "columns"], iter([[*rows]])), output)
        return
    lines = [f"{name}: a row for each {each}\n    {columns}" for name, each, columns in rows]
    with text_output(output.name) as stream:
        print(*lines, ADVICE, sep="\n", file=stream)
