"""Decides what a build has to solve, and cuts it into tasks."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from s24db.errors import DatabaseError, InputError
from s24db.game.cards import arrangements
from s24db.game.decks import STANDARD_DECK
from s24db.game.targets import Span, Targets, TargetsLike, read_targets
from s24db.game.variants import STANDARD, VARIANTS, Variant, variant_named
from s24db.solving.difficulty import MODEL
from s24db.store import file
from s24db.store.numbering import Block, Pattern, blocks
from s24db.store.reader import NOTHING, Coverage, Reader

DEFAULT_TARGETS = "0-100"
FIVE_CARD_TARGETS = "24"

TEMPLATES = {2: 4, 3: 32, 4: 320, 5: 3584}
MOST_MULTISETS = 128  # With 120 orders each, they just fit the kernel's `hand` field.
WRITINGS_PER_TASK = 250_000  # Bounds a worker's memory, whatever the size of the job.
LEAST_SHARE, TARGETS_FOR_ALL = 0.03, 100


class Task(NamedTuple):
    block: Block
    variants: list[Variant]
    targets: Targets


class Plan(NamedTuple):
    """The difference between a file and what was asked for."""

    exists: bool
    outdated: bool  # Its format is older.
    rescoring: bool  # Another difficulty model scored it.
    before: Coverage
    solve: Coverage

    @property
    def after(self) -> Coverage:
        added = {key: self.before.get(key, NOTHING) | new for key, new in self.solve.items()}
        return self.before | added

    @property
    def changes_file(self) -> bool:
        return bool(self.solve) or self.outdated


def read_request(
    targets: TargetsLike | None, variants: str | Iterable[str] | None, hand_size: int
) -> Coverage:
    """What the arguments of `build` ask for, with the defaults filled in."""
    STANDARD_DECK.check_hand_size(hand_size)
    if targets is None:
        targets = FIVE_CARD_TARGETS if hand_size == 5 else DEFAULT_TARGETS
    if variants is None:
        variants = (
            STANDARD.name
            if hand_size == 5
            else [n for n, v in VARIANTS.items() if v.uses_every_card]
        )
    names = [variants] if isinstance(variants, str) else list(variants)
    if not names:
        raise InputError("no variant was given")
    wanted = read_targets(targets)
    return {(variant_named(name).name, hand_size): wanted for name in names}


def make_plan(path: Path, request: Coverage, rebuild: bool) -> Plan:
    # An empty file, as `mktemp` leaves, holds nothing to lose.
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return Plan(exists=False, outdated=False, rescoring=False, before={}, solve=request)
    with closing(Reader(path)) as reader:
        before, rescoring = reader.coverage, reader.model() != MODEL
        outdated = reader.format_version < file.FORMAT_VERSION
    plan = Plan(True, outdated, rescoring, before, request)
    if rescoring:
        if unknown := {name for name, _ in before} - VARIANTS.keys():
            raise DatabaseError(f"{path} holds the unknown variant {min(unknown)!r}; upgrade s24db")
        return plan._replace(solve=plan.after)
    if rebuild:
        return plan
    missing = {key: targets - before.get(key, NOTHING) for key, targets in request.items()}
    return plan._replace(solve={key: targets for key, targets in missing.items() if targets})


def make_tasks(solve: Coverage) -> list[Task]:
    """Tasks in id order. Variants that need the same targets share their arithmetic."""
    shared: dict[tuple[int, tuple[Span, ...]], list[Variant]] = {}
    for (name, hand_size), targets in solve.items():
        shared.setdefault((hand_size, targets.spans), []).append(VARIANTS[name])
    return [
        task
        for (hand_size, spans), variants in shared.items()
        for task in _tasks(hand_size, variants, Targets(spans))
    ]


def _tasks(hand_size: int, variants: list[Variant], targets: Targets) -> list[Task]:
    # Roughly the share of whole-number results that are targets; small ones are far more common.
    small = targets & Targets([(-2, 2)])
    share = min(LEAST_SHARE + (targets.size + 10 * small.size) / TARGETS_FOR_ALL / 2, 1)

    def most_multisets(pattern: Pattern) -> int:
        writings = TEMPLATES[hand_size] * len(arrangements(pattern)) * share
        return min(max(int(WRITINGS_PER_TASK / writings), 1), MOST_MULTISETS)

    return [
        Task(block, variants, targets) for block in blocks(STANDARD_DECK, hand_size, most_multisets)
    ]
