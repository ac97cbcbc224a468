"""Runs the checks in the pool, and gathers what they find."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

from s24db.commands.verify import content
from s24db.commands.verify.all_solutions import CheckTask, Compared, solve_again
from s24db.commands.verify.content import Part
from s24db.commands.verify.hands import hand_problems
from s24db.commands.verify.one_solution import check_one_solution
from s24db.game.decks import HAND_SIZES
from s24db.game.questions import Game
from s24db.game.shuffling import shuffled_hands
from s24db.game.targets import Targets
from s24db.game.variants import is_known, variant_named
from s24db.solving.difficulty import MODEL
from s24db.store.coverage import NOTHING, Coverage, Section, covered, games_in
from s24db.store.reader import Reader
from s24db.support.pool import run_in_pool
from s24db.support.progress import progress_bar

SAMPLE_HANDS, SAMPLE_TARGETS = 12, 12
# Of five or six cards with one solution, the plain solver takes about so many hands.
LARGE_HANDS_SOLVED = {5: 2000, 6: 100}
MOST_PARTS_SEARCHED = 3
MOST_PROBLEMS_OF_A_KIND = 1000
HANDS_PER_TASK = {2: 200, 3: 200, 4: 20, 5: 1, 6: 1}  # Short tasks keep the workers even.


@dataclass(kw_only=True)
class Findings:
    """What `verify` found."""

    path: Path
    full: bool
    same_model: bool = True
    puzzles_solved: int = 0
    hands_solved: int = 0
    expressions_judged: int = 0  # Those of parts with one solution.
    problems: list[str] = field(default_factory=list)
    advice: str | None = None
    unknown_variants: list[str] = field(default_factory=list)
    digests: list[dict[str, Any]] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        """So that `if verify(...)` does not pass every file."""
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        """The object that `s24db verify --format json` prints."""
        return {"path": "", "ok": self.ok} | vars(self) | {"path": str(self.path)}


def run_checks(reader: Reader, findings: Findings, workers: int, progress: bool) -> None:
    findings.problems += content.format_problems(reader)
    for variant, hand_size, _ in reader.coverage:
        if is_known(variant) and hand_size not in HAND_SIZES:
            findings.problems.append(
                f"the coverage names hands that do not exist: {variant}, {hand_size} cards"
            )
    if findings.problems:
        return
    findings.same_model = reader.model() == MODEL
    suspects = _compare_digests(reader, _read_everything(reader, findings, workers), findings)
    # Of a later release's variant, only the digests can be checked.
    known = {each: targets for each, targets in reader.coverage.items() if is_known(each.variant)}
    unknown = reader.coverage.keys() - known
    findings.unknown_variants = sorted({str(each.variant) for each in unknown})
    suspects = [part for part in suspects if is_known(part[0])]
    # A digest only names a part. Solving all of that part names the puzzle.
    whole = games_in(reader.deck, known if findings.full else _coverage_of(reader, suspects))
    sampled = [] if findings.full else games_in(reader.deck, known)
    tasks = chain(_whole_tasks(findings, whole), _sample_tasks(findings, sampled))
    hands = SAMPLE_HANDS * len(sampled) + sum(game.hand_count for game in whole)
    with (
        run_in_pool(_compare, tasks, workers) as results,
        progress_bar(hands, "Solving again", progress) as advance,
    ):
        for result in results:
            findings.puzzles_solved += result.puzzles_solved
            findings.hands_solved += result.hands_solved
            findings.expressions_judged += result.expressions_judged
            findings.problems += result.problems
            advance(result.hands)


def _compare(task: CheckTask) -> Compared:
    return check_one_solution(task) if task.game.one else solve_again(task)


def _run_check(work: tuple[Path, Callable[[Reader], Any]]) -> list[str] | dict[Part, str]:
    path, check = work
    with closing(Reader(path)) as reader:
        found = check(reader)
        return found if isinstance(found, dict) else list(islice(found, MOST_PROBLEMS_OF_A_KIND))


def _read_everything(reader: Reader, findings: Findings, workers: int) -> dict[Part, str]:
    """Run the checks that read whole tables, and return the digests of the rows."""
    checks: list[Callable[[Reader], Any]] = [
        content.integrity_problems,
        content.deck_problems,
        content.target_list_problems,
        content.stray_rows,
    ]
    for name, size in sorted({section[:2] for section in reader.coverage}):
        checks.append(partial(content.content_digests, variant=name, hand_size=size))
        if is_known(name):
            checks.append(partial(hand_problems, variant=variant_named(name), size=size))
    digests: dict[Part, str] = {}
    with run_in_pool(_run_check, [(reader.path, check) for check in checks], workers) as results:
        for found in results:
            if isinstance(found, dict):
                digests |= found
            else:
                findings.problems += found
    return digests


def _compare_digests(reader: Reader, digests: dict[Part, str], findings: Findings) -> list[Part]:
    """Record the digests, and return the covered parts whose digests differ."""
    recorded, suspects = content.recorded_digests(reader), []
    built = {
        section[:2]: covered(reader.coverage, section._replace(one=True))
        for section in reader.coverage
    }
    parts = digests.keys() | recorded.keys()
    if strange := [part for part in parts if type(part[1]) is not int or type(part[2]) is not int]:
        findings.problems.append(f"{content.part_name(strange[0])}: that is not a whole number")
    for part in sorted(parts.difference(strange)):
        if part in digests:
            keys = "variant", "hand_size", "target", "sha256"
            findings.digests.append(dict(zip(keys, (*part, digests[part]), strict=True)))
        if part[2] not in built.get(part[:2], NOTHING):
            findings.problems.append(content.uncovered_problem(reader, part))
        elif digests.get(part) != recorded.get(part):
            findings.problems.append(f"{content.part_name(part)}: the digest does not match")
            suspects.append(part)
    return suspects


def _coverage_of(reader: Reader, parts: list[Part]) -> Coverage:
    coverage: Coverage = {}
    for name, hand_size, target in parts[:MOST_PARTS_SEARCHED]:
        one = target not in reader.coverage.get(Section(name, hand_size), NOTHING)
        section = Section(name, hand_size, one)
        coverage[section] = coverage.get(section, NOTHING) | Targets([(target, target)])
    return coverage


def _whole_tasks(findings: Findings, games: list[Game]) -> Iterator[CheckTask]:
    for game in games:
        hands, step, share = game.hands(), HANDS_PER_TASK[game.hand_size], 1.0
        step *= 10 if game.variant.ordered else 1  # A fixed order leaves far fewer trees.
        if game.one and game.hand_size in LARGE_HANDS_SOLVED:
            share = LARGE_HANDS_SOLVED[game.hand_size] / game.hand_count
            step *= 20 if share < 1 else 1
        step = min(step, HANDS_PER_TASK[game.hand_size]) if game.variant.extras else step
        while some := list(islice(hands, step)):
            yield CheckTask(findings.path, game, some, findings.same_model, share)


def _sample_tasks(findings: Findings, games: list[Game]) -> Iterator[CheckTask]:
    """A new sample each time, so that repeated runs see more."""
    for game in games:
        hands = list(islice(shuffled_hands(game, Random()), SAMPLE_HANDS))
        yield CheckTask(findings.path, game, hands, findings.same_model, 1, SAMPLE_TARGETS)
