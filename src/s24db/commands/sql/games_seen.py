"""The rules on which games a query sees, and on what it is refused for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from s24db.commands.sql.query_text import Comparison, QueryText
from s24db.commands.sql.reads import Reads
from s24db.commands.sql.scope import Scope
from s24db.game.cards import Hand, hand_text, read_hand
from s24db.game.decks import USUAL, USUAL_TARGET, Deck
from s24db.game.targets import Targets, read_target
from s24db.game.variants import is_known, variant_named
from s24db.request import Request
from s24db.support.errors import InputError
from s24db.support.phrases import argument


def scope_of(given: Scope, sees_all_variants: bool, text: QueryText, reads: Reads) -> Scope:
    """The options, and the deck's game for what both they and the query leave open."""
    scope, request, uses = given, given.request, len(reads.uses)
    if reads.has_classic:
        _check_classic(given, text, reads)
    variants = list(text.comparisons("variant"))
    sizes = [*text.comparisons("hand_size"), *_sizes_of_cards(text, request.deck)]
    if uses and not request.given_variants and not sees_all_variants:
        usual, links = request.variant, text.links("variant")
        others = text.mentions("variant") - len(variants)
        if _is_left_to_the_deck("variant", usual.name, variants, others, links, uses):
            scope = scope.narrowed(given_variants=[usual])
    if uses and len(scope.sizes) > 1:
        size, links = request.hand_size, text.links("hand_size", "cards")
        others = text.mentions("hand_size") - len(list(text.comparisons("hand_size")))
        if _is_left_to_the_deck("hand_size", size, sizes, others, links, uses):
            scope = scope.narrowed(given_hand_size=size)
    if scope.conditions():
        scope.check_is_built()
    if uses or reads.has_classic:
        about = scope if uses else _classic(given)
        _check_values(about, sees_all_variants, text, reads)
    return scope


def _is_left_to_the_deck(
    column: str, usual: object, compared: list[Comparison], mentions: int, links: int, uses: int
) -> bool:
    """Whether each view gets the deck's value of a column, or else the query runs as written."""
    conditions = [each for each in compared if each.is_condition and not each.is_range]
    has_other_mention = bool(mentions) or len(conditions) < len(compared)
    values = [str(value) for each in conditions for value in each.values]
    if uses == 1 and (conditions or has_other_mention):
        return False
    if not has_other_mention and set(values) <= {str(usual)}:
        return True
    if links + max(len(conditions), 1) >= uses:
        return False
    is_valid = is_known if column == "variant" else str.isdecimal
    ways_out = [argument(column, next(filter(is_valid, values), usual))]
    ways_out += [argument(column, "all")] if column == "variant" else []
    raise InputError(
        f"this query names the {column} for only some of the {uses} views that it reads; name it "
        f"for each, or to choose for them all, add {' or '.join(ways_out)}"
    )


def _sizes_of_cards(text: QueryText, deck: Deck) -> Iterator[Comparison]:
    """`cards = '1 2 3 4 5'` says as much as `hand_size = 5`."""
    for each in text.comparisons("cards"):
        if hands := _hands_among(each.values, deck):
            yield each._replace(values=list(map(len, hands.values())))


def _hands_among(values: list[Any], deck: Deck) -> dict[str, Hand]:
    hands = {}
    for spelling in map(str, values):
        with suppress(InputError):
            hands[spelling] = read_hand(spelling, deck.spelling)
    return hands


def _classic(given: Scope) -> Scope:
    game = Request(given.request.deck, USUAL.targets, [USUAL.variant], USUAL.hand_size)
    return Scope(given.file, game)


def _check_classic(given: Scope, text: QueryText, reads: Reads) -> None:
    """`classic` is one game, whatever the options say."""
    classic = _classic(given)
    ignored = given.conditions().items() - classic.conditions().items()
    if ignored and not reads.uses:
        raise InputError(
            f"classic is always {classic}, so it would ignore the options for {given}; drop "
            "them, or read the view outcomes"
        )
    classic.check_is_built()
    if _reads_several_targets(given, reads) and not (
        text.mentions("target") or text.links("target")
    ):
        raise InputError(
            f"this query joins classic, which is for {USUAL_TARGET}, to a view of several targets; "
            f"name its target, or add {argument('targets', USUAL_TARGET)}"
        )


def _check_values(scope: Scope, sees_all_variants: bool, text: QueryText, reads: Reads) -> None:
    """A count of what the file does not have would be 0, and look like an answer."""

    def compared(column: str) -> list[Comparison]:
        return [] if column in reads.other_columns else list(text.comparisons(column))

    def values(column: str) -> list[Any]:
        listed = (each.values for each in compared(column) if not each.is_range)
        return [value for some in listed for value in some if value is not None]

    named = [] if sees_all_variants else values("variant")
    for name in named:
        scope.narrowed(given_variants=[variant := variant_named(name)]).check_is_built()
        if name != variant.name:
            raise InputError(f"in a query, write the variant {name!r} as '{variant.name}'")
    if named and len(compared("variant")) == text.mentions("variant"):
        scope = scope.narrowed(given_variants=list(map(variant_named, named)))
    hands = _hands_among(values("cards"), scope.request.deck)
    for size in *_whole_numbers(values("hand_size")), *map(len, hands.values()):
        scope.narrowed(given_hand_size=size).check_is_built()
    for each in compared("target"):
        numbers = _whole_numbers(each.values)
        is_span = each.is_range and len(numbers) == 2
        asked = Targets([(numbers[0], numbers[1])] if is_span else [(one, one) for one in numbers])
        if missing := asked - scope.built_targets:
            scope.narrowed(given_targets=missing).check_is_built()
    variants = [variant_named(each.variant) for each in scope.sections if is_known(each.variant)]
    for spelling, hand in hands.items():
        stored = [hand_text(each.key(hand)) for each in variants]
        if stored and spelling not in stored:
            raise InputError(f"in a query, write the cards {spelling!r} as '{stored[0]}'")


def _whole_numbers(values: list[Any]) -> list[int]:
    numbers = []
    for value in values:
        with suppress(InputError):
            numbers.append(read_target(str(value)))
    return numbers


def _reads_several_targets(scope: Scope, reads: Reads) -> bool:
    is_open = reads.uses_with_target and not scope.request.given_targets
    return bool(is_open) and scope.built_targets.size > 1


def game_line(scope: Scope, text: QueryText, reads: Reads) -> str:
    """What the views that the query reads were narrowed to, if anything."""
    if not reads.uses or not scope.conditions():
        return ""
    settled = text.links("target") + sum(each.is_condition for each in text.comparisons("target"))
    if _reads_several_targets(scope, reads) and settled < reads.uses_with_target:
        return f"{scope}, targets {scope.built_targets.in_short}"
    return str(scope)
