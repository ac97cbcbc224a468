"""The puzzles that a question is about, and whether they are built."""

from pathlib import Path
from typing import NamedTuple

from s24db.errors import NotBuiltError, S24Error
from s24db.game.decks import STANDARD_DECK, Deck
from s24db.game.targets import Targets, TargetsLike, read_targets
from s24db.game.variants import Names, Variant, read_variants
from s24db.phrases import shell_command
from s24db.store.coverage import MOST_CARDS_WITH_ALL, NOTHING, Section, can_store_all, covered
from s24db.store.location import deck_file_name, locate
from s24db.store.reader import Reader, Source

MOST_LISTED_TARGETS = 100_000


class Scope(NamedTuple):
    variant: Variant
    hand_size: int
    deck: Deck
    targets: Targets
    one: bool = False  # Whether one solution a puzzle is enough.

    @property
    def section(self) -> Section:
        return Section(self.variant.name, self.hand_size, self.one)

    def built(self, reader: Reader | None) -> Targets:
        """Every target that the file has for these hands."""
        if reader and reader.deck.holds(self.deck, self.hand_size):
            return covered(reader.coverage, self.section)
        return NOTHING

    def lacking(self, reader: Reader | None) -> Targets:
        return self.targets - self.built(reader)


def read_scopes(
    deck: Deck,
    targets: TargetsLike | None,
    variants: Names | None,
    hand_size: int | None,
    max_card: int | None = None,
    one: bool | None = None,
) -> list[Scope]:
    """A scope for each variant. What is None comes from the deck."""
    usual, deck = deck.defaults, deck.up_to(max_card)
    size = usual.hand_size if hand_size is None else hand_size
    deck.check_hand_size(size)
    chosen = read_targets(usual.targets if targets is None else targets)
    return [
        Scope(
            variant,
            size,
            deck,
            chosen,
            (usual.one or not can_store_all(variant, size)) if one is None else bool(one),
        )
        for variant in ([usual.variant] if variants is None else read_variants(variants))
    ]


def check_storable(scope: Scope, error: type[S24Error]) -> None:
    """Refuse what no file can hold."""
    hands = f"{scope.hand_size} cards in {scope.variant.name}"
    if scope.variant.ordered and scope.hand_size > MOST_CARDS_WITH_ALL:
        raise error(f"{hands} cannot be stored; `lookup` and `deal` solve them on the spot")
    if not scope.one and not can_store_all(scope.variant, scope.hand_size):
        raise error(
            f"{hands} are stored with one solution each, "
            "so without grades, skills or counts of solutions"
        )


def build_command(path: Path, deck: Deck, scopes: list[Scope]) -> str:
    """The command that builds scopes that differ only in variant."""
    first, usual = scopes[0], deck.defaults
    words = ["build", "--targets", str(first.targets)]
    for scope in scopes:
        words += ["--variant", scope.variant.name]
    if first.hand_size != usual.hand_size:
        words += ["--hand-size", str(first.hand_size)]
    if can_store_all(first.variant, first.hand_size) and first.one != usual.one:
        words += ["--one" if first.one else "--all"]
    if deck is not STANDARD_DECK:
        words += ["--deck", deck.name]
    if path != locate(None, deck):
        words += ["--db", str(path)]
    return shell_command(*words)


def other_deck(reader: Reader, deck: Deck, scopes: list[Scope]) -> str:
    """What to say when a file cannot hold a deck."""
    own_file = reader.path.with_name(deck_file_name(deck))
    return (
        f"{reader.path} holds the deck {reader.deck.name}, and {deck.name} needs a file of its "
        f"own; run: {build_command(own_file, deck, scopes)}"
    )


def require_built(source: Source, scopes: list[Scope]) -> Reader:
    """The reader, if it covers scopes that differ only in variant."""
    deck, path, reader = source
    for scope in scopes:
        check_storable(scope, NotBuiltError)
    if reader and not reader.deck.holds(scopes[0].deck, scopes[0].hand_size):
        raise NotBuiltError(other_deck(reader, deck, scopes))
    missing, unbuilt = NOTHING, []
    for scope in scopes:
        if lacking := scope.lacking(reader):
            missing |= scope.targets if lacking.size > MOST_LISTED_TARGETS else lacking
            unbuilt.append(scope)
    if reader and not missing:
        return reader
    if reader and not reader.deck.holds(deck, scopes[0].hand_size):
        deck = reader.deck  # It holds only as much of the other as was asked about.
    build = build_command(path, deck, [scope._replace(targets=missing) for scope in unbuilt])
    cause = "this is not built yet" if reader else "there is no database yet"
    if not any(scope._replace(one=True).lacking(reader) for scope in unbuilt):
        cause = "this is built with only one solution a puzzle; add --one, or build all"
    raise NotBuiltError(f"{cause}; run: {build}")


def listed_targets(reader: Reader, scope: Scope) -> list[int]:
    """Each target of the scope or, where they are as many as `all`, each that some hand makes."""
    if scope.targets.size <= MOST_LISTED_TARGETS:
        return list(scope.targets)
    reached = reader.query(
        "SELECT target FROM stored_digest WHERE variant = ? AND hand_size = ? ORDER BY target",
        (scope.variant.name, scope.hand_size),
    )
    return [target for (target,) in reached if target in scope.targets]
