"""Runs the checks in order, and gathers what they find."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from s24db.errors import DamagedError
from s24db.game.decks import STANDARD_DECK
from s24db.game.targets import Targets
from s24db.game.variants import VARIANTS
from s24db.pool import run_in_pool, worker_count
from s24db.progress import progress_bar
from s24db.solving.difficulty import MODEL
from s24db.store.file import PathLike, explained, locate
from s24db.store.reader import NOTHING, Coverage, Reader
from s24db.verification import content
from s24db.verification.content import Part
from s24db.verification.resolving import Task, solve_again

SAMPLE_HANDS, SAMPLE_TARGETS = 12, 12
MOST_PARTS_SEARCHED = 3
HANDS_PER_TASK = {2: 200, 3: 200, 4: 20, 5: 1}  # Short tasks, so that Ctrl-C is prompt.


@dataclass
class Findings:
    path: Path
    full: bool
    same_model: bool = True
    puzzles_solved: int = 0
    digests: dict[Part, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def verify(
    path: PathLike | None = None,
    *,
    full: bool = False,
    workers: int | None = None,
    progress: bool = False,
) -> Findings:
    """Check an s24db file. Damage is a finding; a file that is not ours is an error."""
    workers = worker_count(workers)
    findings = Findings(locate(path), full)
    try:
        with explained(findings.path):
            with closing(Reader(findings.path)) as reader:
                findings.problems += content.structure_problems(reader)
                if findings.problems:
                    return findings
                findings.same_model = reader.model() == MODEL
                findings.problems += content.hand_problems(reader)
                suspects = _compare_digests(reader, findings)
            if full:
                tasks = [*_whole_tasks(findings, reader.coverage)]
            else:
                # A digest only names a part. Solving all of that part names the puzzle.
                tasks = [*_whole_tasks(findings, _coverage_of(suspects[:MOST_PARTS_SEARCHED]))]
                tasks += _sample_tasks(findings, reader.coverage)
            _solve(tasks, findings, workers, progress)
    except DamagedError as error:
        findings.problems.append(str(error))
    findings.problems = list(dict.fromkeys(findings.problems))
    return findings


def _compare_digests(reader: Reader, findings: Findings) -> list[Part]:
    """Record the digests, and return the covered parts whose digests differ."""
    findings.digests = content.content_digests(reader)
    recorded = content.recorded_digests(reader)
    suspects = []
    for part in sorted(findings.digests.keys() | recorded.keys()):
        name, hand_size, target = part
        if target not in reader.coverage.get((name, hand_size), NOTHING):
            findings.problems.append(content.uncovered_problem(reader, part))
        elif findings.digests.get(part) != recorded.get(part):
            findings.problems.append(f"{content.part_name(part)}: the digest does not match")
            suspects.append(part)
    return suspects


def _coverage_of(parts: list[Part]) -> Coverage:
    coverage: Coverage = {}
    for name, hand_size, target in parts:
        key = name, hand_size
        coverage[key] = coverage.get(key, NOTHING) | Targets([(target, target)])
    return coverage


def _whole_tasks(findings: Findings, parts: Coverage) -> Iterator[Task]:
    for (name, hand_size), targets in parts.items():
        variant, step = VARIANTS[name], HANDS_PER_TASK[hand_size]
        hands = list(STANDARD_DECK.hands(hand_size, variant.ordered))
        step *= 10 if variant.ordered else 1  # A fixed order leaves far fewer trees.
        for start in range(0, len(hands), step):
            some = hands[start : start + step]
            yield Task(findings.path, variant, some, targets, findings.same_model)


def _sample_tasks(findings: Findings, parts: Coverage) -> Iterator[Task]:
    """A new sample each time, so that repeated runs see more."""
    for (name, hand_size), targets in parts.items():
        variant = VARIANTS[name]
        hands = Random().sample(list(STANDARD_DECK.hands(hand_size, variant.ordered)), SAMPLE_HANDS)
        yield Task(findings.path, variant, hands, targets, findings.same_model, SAMPLE_TARGETS)


def _solve(tasks: list[Task], findings: Findings, workers: int, progress: bool) -> None:
    with (
        run_in_pool(solve_again, tasks, workers) as results,
        progress_bar(sum(len(task.hands) for task in tasks), "Solving again", progress) as advance,
    ):
        for task, (compared, problems) in zip(tasks, results, strict=True):
            findings.puzzles_solved += compared
            findings.problems += problems
            advance(len(task.hands))
