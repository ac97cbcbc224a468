from typing import Any

import click

from s24db.cli import options
from s24db.cli.arguments import subcommand
from s24db.commands.verify import verify
from s24db.commands.verify.job import Findings
from s24db.output.formats.jsonl import to_json
from s24db.support.phrases import counted

MOST_SHOWN = 50


@subcommand()
@click.option("--full", is_flag=True, help="Solve every covered hand again, not just a sample.")
@options.workers
@options.deck
@options.db
@options.format("text", "json")
def command(format: str, **chosen: Any) -> int:
    """Check the database against its digests and the plain solver.

    The status is 1 if the file is damaged.

    \b
    Examples:
      s24db verify
      s24db verify --full
    """
    findings = verify(progress=True, **chosen)
    problems = findings.problems
    if format == "json":
        print(to_json(findings.to_dict()))
    elif findings.advice:
        print(*problems[:MOST_SHOWN], sep="\n")
        print(f"DAMAGED: {counted(len(problems), 'problem')} in {findings.path}")
        print(findings.advice[0].upper() + findings.advice[1:])
    else:
        if not findings.same_model:
            print("Another difficulty model scored this file; classes and skills were compared.")
        for name in findings.unknown_variants:
            print(f"{name} is a variant of a later release, so only its digests were checked.")
        print(_success(findings))
    return 1 if problems else 0


def _success(findings: Findings) -> str:
    extent, done = "all" if findings.full else "a sample of", []
    if findings.puzzles_solved or not findings.expressions_judged:
        done.append(f"solved {extent} {counted(findings.puzzles_solved, 'puzzle')} again")
    if findings.expressions_judged:
        done.append(f"judged {extent} {counted(findings.expressions_judged, 'expression')}")
        done.append(f"solved {counted(findings.hands_solved, 'hand')} again")
    *others, last = f"checked {counted(len(findings.digests), 'digest')}", *done
    return f"OK: {', '.join(others)} and {last}."
