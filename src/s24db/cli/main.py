"""The entry point: finds the command, and turns each way of ending into an exit status."""

import gc
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EBADF, EDQUOT, EFBIG, EINVAL, EIO, ENOSPC, EPIPE
from importlib import import_module
from itertools import takewhile
from typing import NoReturn

import click

from s24db import __version__
from s24db.cli.stopping import Stop, stop_on_signals, stop_prevailing
from s24db.cli.waiting import waiting_shown
from s24db.support.caller import as_command_line
from s24db.support.errors import InputError, S24Error, cause_of, shown
from s24db.support.notes import Note
from s24db.support.phrases import shell_command
from s24db.support.progress import print_aside

COMMANDS = (
    "build",
    "lookup",
    "stats",
    "sql",
    "export",
    "deal",
    "play",
    "check",
    "moves",
    "verify",
    "info",
)
SYNONYMS = {
    "lookup": "solve find search hint",
    "sql": "query select",
    "check": "judge mark grade",
    "deal": "generate random worksheet",
    "play": "game",
    "stats": "statistics count",
    "build": "init create repair",
}
COMPLETION = "_S24DB_COMPLETE"  # The shell sets this variable when it asks what may come next.
# Python collects garbage after every 700 new objects, which would slow start-up by a twentieth.
YOUNG_OBJECTS = 50_000
_OF_WRITING = (EBADF, EDQUOT, EFBIG, EIO, ENOSPC)
ERROR, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"s24db.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        is_unknown = args[0] not in COMMANDS and not ctx.resilient_parsing
        if is_unknown and (meant := _command_meant(args)):
            raise click.UsageError(
                f"No such command {shown(args[0])}. Did you mean `{shell_command(*meant)}`?", ctx
            )
        return super().resolve_command(ctx, args)


def _command_meant(words: list[str]) -> list[str] | None:
    from difflib import get_close_matches

    from s24db.game.cards import read_hand

    first, *rest = words
    if first in ("help", "version"):
        return [*rest, f"--{first}"]
    with suppress(InputError):
        read_hand(
            " ".join(
                takewhile(lambda word: not word.startswith("-") or word[1:2].isdecimal(), words)
            )
        )
        return ["check" if "--answer" in words else "lookup", *words]
    known = {name: name for name in COMMANDS} | {
        word: name for name, others in SYNONYMS.items() for word in others.split()
    }
    close = get_close_matches(first.lower(), known, n=1)
    return [known[close[0]], *rest] if close else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="s24db", message="%(prog)s %(version)s")
def s24db() -> None:
    """The precomputed solution database for the 24 game.

    \b
    Examples:
      s24db build
      s24db lookup 3 3 8 8
      s24db stats
    """


def _fail(message: str) -> int:
    with suppress(OSError):
        if os.environ.get("S24DB_DEBUG", "0") not in ("", "0"):
            from traceback import print_exc

            print_exc()
        print("Error:", " ".join(message.splitlines()), file=sys.stderr)
    return ERROR


@contextmanager
def _notes_printed() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=Note):
        warnings.filterwarnings("ignore", module="openpyxl")  # About styles, which are not read.
        warnings.showwarning = lambda message, *_: print_aside(str(message))
        yield


def _invoke(arguments: list[str]) -> int:
    try:
        with _notes_printed(), s24db.make_context("s24db", arguments) as context:
            return s24db.invoke(context) or 0
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return ERROR
    finally:
        sys.stdout.flush()


@as_command_line()
def run(arguments: list[str]) -> int:
    """The exit status of a command line. Click's own would be 1 on Ctrl-C or a closed pipe."""
    try:
        with stop_prevailing():
            return _invoke(arguments)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "s24db"
        return _fail(f"{error.format_message()} See `{command} --help`.")
    except S24Error as error:
        return _fail(str(error))
    except Stop as stop:
        return stop.status
    except click.Abort:  # The end of input at a prompt.
        return INTERRUPTED
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == EPIPE or (error.errno == EINVAL and sys.platform == "win32"):
            return CLOSED_PIPE
        if error.filename:
            return _fail(f"cannot use {error.filename}: {cause_of(error)}")
        # Every other file that is written explains its own faults.
        what = "cannot write the output" if error.errno in _OF_WRITING else "the system refused"
        return _fail(f"{what}: {cause_of(error)}")
    except Exception as error:  # A traceback would exit with 1, which means "no" to a script.
        return _fail(
            f"unexpected {error!r}; if a database is in use, run `s24db verify` on it, "
            "and to report this, set S24DB_DEBUG=1"
        )


def _fill_closed_streams() -> None:
    """A closed stream gets the null device. Results that go there fail, and notes do no harm."""
    for name, access in ("stdin", os.O_RDONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY):
        if getattr(sys, name) is None:
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def main() -> NoReturn:
    _fill_closed_streams()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if instruction := os.environ.get(COMPLETION):
        from click.shell_completion import shell_complete

        sys.exit(shell_complete(s24db, {}, "s24db", COMPLETION, instruction))
    gc.set_threshold(YOUNG_OBJECTS)
    stop_on_signals()
    with waiting_shown(is_typed_to="-" in sys.argv and sys.stdin.isatty()):
        status = run(sys.argv[1:])
    # Python flushes once more on exit, which would fail again on a closed pipe or a full disk.
    for stream in sys.stdout, sys.stderr:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # A last collection would take a tenth of a lookup's time.
    sys.exit(status)
