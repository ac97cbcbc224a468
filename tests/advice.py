"""Follows the advice of every refusal in the tests, to see that it leads somewhere new."""

import re

from s24db.cli.main import s24db as group
from tests.helpers import arguments_of

_WORD = r"""(?:'[^']*'|"[^"]*"|[^\s,;`]+(?:,[^\s,;`]+)*)"""
_LEAD = re.compile(r"\b(?:add|give|with|as in|ask for|use|or) (?=--[a-z])")
_COMMAND = re.compile(r"run:? `?s24db ([^`\n]*)")
_PLACEHOLDER = re.compile(r"\b(?:NAME|FILE|VALUE|A,B,C,D|Q1,Q2)\b")


def suggestions(arguments, error):
    """Each command line that the error suggests, with the one that got it as the start."""
    for command in _COMMAND.findall(error):
        yield arguments_of(command)
    command = group.get_command(None, arguments[0]) if arguments else None
    options = {name: each for each in getattr(command, "params", ()) for name in each.opts}
    advice = _COMMAND.sub("", error.partition("; ")[2])
    for lead in _LEAD.finditer(advice):
        rest, changed = advice[lead.end() :], list(arguments)
        while found := re.match(rf"(--[a-z-]+)(?: ({_WORD}))?", rest):
            name, value = found.groups()
            assert name in options, f"{name} is no option of this command: {error}"
            option = options[name]
            if option.is_flag:
                changed, rest = [*changed, name], rest[len(name) + 1 :]
                continue
            if not value or _PLACEHOLDER.search(value) or value in ("or", "and", "to"):
                is_given = not set(option.opts).isdisjoint(arguments) and not option.multiple
                assert not (is_given and lead[0] == "add "), f"{name} is given already: {error}"
                break
            (value,) = arguments_of(value)
            changed, rest = _with(changed, option, value), rest[found.end() + 1 :]
        else:
            yield changed


def _with(arguments, option, value):
    """With that value in place of the one that the option had, or that its role had."""
    role = value.partition("=")[0] + "=" if "=" in value else ""
    for at, word in enumerate(arguments[:-1]):
        if word in option.opts and arguments[at + 1].startswith(role):
            return [*arguments[: at + 1], value, *arguments[at + 2 :]]
    return [*arguments, option.opts[0], value]


def is_quick_and_harmless(arguments, own_folder):
    """A build is followed only if it is small, and of a file that the test may change."""
    line = " ".join(arguments)
    if arguments[0] == "build":
        is_large = re.search(
            r"--yes|--hand-size [56]|countdown|krypto|all|[0-9]{3}|\+", line.partition("--db")[0]
        )
        return not is_large and ("--db" not in arguments or str(own_folder) in line)
    return True
