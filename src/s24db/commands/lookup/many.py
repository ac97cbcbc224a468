"""Many puzzles at once: the rows of `lookup --file`, and the hands of `lookup_many`."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any

from s24db.commands.lookup.asking import Asking
from s24db.game.cards import HandLike, NamedCards
from s24db.game.puzzle import Puzzle
from s24db.game.questions import Question, Survey
from s24db.game.variants import Variant, VariantLike
from s24db.puzzles.finder import Finder, TargetsMade
from s24db.reading.columns import ColumnsLike
from s24db.reading.roles import whole_if_it_is
from s24db.reading.row_results import OnError, RowResults, each_row, results_in
from s24db.reading.rows import Row
from s24db.request import read_depth
from s24db.store.open_databases import DatabaseLike, OpenDatabases, kept_open, opened
from s24db.support.errors import InputError, shown
from s24db.support.frames import check_is_no_frame, plain
from s24db.support.lots import MOST_IN_A_LOT, in_lots, one_ahead


def lookup_many(
    hands: Iterable[HandLike],
    target: int | Iterable[int] | None = None,
    variant: VariantLike | Iterable[VariantLike] | None = None,
    *,
    deck: str | None = None,
    dedupe: str = "distinct",
    limit: int | None = None,
    one: bool = False,
    nearest: bool = False,
    workers: int | None = None,
    db: DatabaseLike = None,
) -> Iterator[Puzzle]:
    """A puzzle for each hand, in order and as they are needed. It is far quicker than `lookup`.

    `target` and `variant` are each one for all hands, or one for each hand. A bad hand raises
    InputError when its turn comes.
    """
    for name, given in {"hands": hands, "target": target, "variant": variant}.items():
        check_is_no_frame(name, given)
    hands, targets, variants = plain(hands), plain(target), plain(variant)
    if not _is_a_list(hands):
        raise InputError(f"the hands must be a list, not {shown(hands)}; put a single one in [ ]")
    for_each = {"target": targets, "variant": variants}
    for_each = {name: values for name, values in for_each.items() if _is_a_list(values)}
    for name, values in for_each.items():
        if isinstance(values, Sized) and isinstance(hands, Sized) and len(values) != len(hands):
            raise InputError(f"{name} has {len(values):,} values for {len(hands):,} hands")
    with ExitStack() as stack:
        databases = stack.enter_context(opened(db))
        asking = Asking(
            databases,
            deck,
            None if "target" in for_each else targets,
            None if "variant" in for_each else variants,
        )
        finder = Finder(databases.file_for(deck), read_depth(one, dedupe, limit), workers)
        # A generator may be slow or endless, so only a few of its hands are taken at first.
        is_at_hand = isinstance(hands, Sized)
        asked = _questions(asking, hands, for_each)
        lots = in_lots(asked, first=MOST_IN_A_LOT if is_at_hand else 1)
        started = (_start(finder, lot, nearest) for lot in lots)
        return kept_open(_puzzles(one_ahead(started) if is_at_hand else started, finder), stack)


def _is_a_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Variant)


def _questions(
    asking: Asking, hands: Iterable[Any], for_each: dict[str, Iterable[Any]]
) -> Iterator[Question | Survey | InputError]:
    """They end at the first bad hand. `for_each` has any lists of targets and variants."""
    lists = {name: iter(values) for name, values in for_each.items()}
    try:
        for cards in hands:
            # A data frame may hold 24 as 24.0, and the hand 3388 as a number.
            own = {name: whole_if_it_is(next(values, None)) for name, values in lists.items()}
            if None in own.values():
                raise InputError(f"it has no {next(name for name in own if own[name] is None)}")
            yield asking.asked(NamedCards(cards) if type(cards) is int else cards, **own)
        if list(islice(chain(*lists.values()), 1)):
            raise InputError("it is missing, as there are more targets or variants than hands")
    except InputError as error:
        yield error


def _puzzles(started: Iterable[Iterable[Puzzle | InputError]], finder: Finder) -> Iterator[Puzzle]:
    with finder:
        for number, found in enumerate(chain.from_iterable(started), 1):
            if isinstance(found, InputError):
                raise InputError(f"hand {number}: {found}") from found
            yield found


def _start(finder: Finder, lot: list[Any], nearest: bool, is_text: bool = False) -> Iterator[Any]:
    """In text, a variant in which a near miss scores always shows the nearest."""

    def finished(found: Any, asked: Any) -> Any:
        if isinstance(found, Puzzle) and (nearest or (is_text and asked.variant.scores_nearest)):
            return finder.with_nearest(found, asked)
        if isinstance(found, TargetsMade):
            try:  # A bad row must fail before any of it is written.
                found.puzzles = list(found)
            except InputError as error:
                return error
        return found

    return map(finished, finder.start(lot), lot)


@contextmanager
def lookup_file(
    file: str,
    columns: ColumnsLike | None,
    encoding: str | None,
    on_error: OnError,
    workers: int | None,
    databases: OpenDatabases,
    is_text: bool,
    **options: Any,
) -> Iterator[RowResults[Any]]:
    """For each row a `Puzzle`, or the `TargetsMade` by its hand. The options are `lookup`'s."""
    deck, targets = options["deck"], options["targets"]
    asking = Asking(databases, deck, options["target"], options["variant"], targets)
    depth = read_depth(options["one"], options["dedupe"], options["limit"])
    asked_in = each_row(lambda row: asking.asked(row.cards, row.target, row.variant))
    with Finder(databases.file_for(deck), depth, workers) as finder:

        def answer(rows: list[Row]) -> Iterator[Any]:
            return _start(finder, list(asked_in(rows)), options["nearest"], is_text)

        yield results_in(file, answer, asking.request, columns, encoding, on_error)
