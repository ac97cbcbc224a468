"""The known figures of the game, computed by the product."""

import pytest

import s24db
from s24db.game.decks import STANDARD_DECK
from s24db.game.variants import VARIANTS
from s24db.solving.all_trees import TreeSearch
from s24db.solving.solver import easiest_members, find_ways
from tests import brute_force
from tests.helpers import sql

# Hands, solvable, deals, solvable deals, distinct; algebraic, syntactic; hands by skill.
FOR_24 = {
    "standard": ((1820, 1362, 270725, 217817, 3017), (4078, 16583), [77, 143, 943, 183, 16]),
    "ordered": (
        (28561, 13231, 6497400, 3016744, 17641),
        (22413, 53282),
        [1291, 1881, 8032, 1692, 335],
    ),
    "left-to-right": ((1820, 1232, 270725, 201152, 2287), (3083, 7759), [77, 143, 850, 155, 7]),
    "ordered-left-to-right": (
        (28561, 8402, 6497400, 1919744, 9444),
        (10856, 11432),
        [1291, 1881, 3987, 1075, 168],
    ),
    "chain": ((1820, 1299, 270725, 209264, 2614), (3572, 13085), [77, 143, 851, 209, 19]),
    "whole": ((1820, 1346, 270725, 216181, 2914), (3975, 10608), [77, 143, 943, 183, 0]),
}


def totals(path, *arguments, **options):
    with s24db.Database(path) as database:
        stats = database.stats(*arguments, **options)
    return stats.hands, stats.solvable, stats.deals, stats.solvable_deals, stats.solutions


@pytest.mark.parametrize("variant", FOR_24)
def test_the_database_for_24(default_db, cli, variant):
    assert totals(default_db, 24, variant) == FOR_24[variant][0]
    skills = cli(f"stats --by skill -v {variant} --format json --db", default_db).json
    assert [row["hands"] for row in skills] == FOR_24[variant][2]


@pytest.mark.parametrize("name", FOR_24)
@pytest.mark.slow
def test_the_finer_levels_for_24(name):
    variant = VARIANTS[name]
    ways = [
        find_ways(TreeSearch(hand, variant), 24) for hand in STANDARD_DECK.hands(4, variant.ordered)
    ]
    algebraic = sum(len(easiest_members(each, "algebraic")) for each in ways)
    assert (algebraic, sum(map(len, ways))) == FOR_24[name][1]


@pytest.mark.slow
def test_every_stored_expression_for_24_is_a_legal_solution(default_db):
    rows = sql(default_db, "SELECT variant, cards, expression FROM solutions WHERE target = 24")
    assert len(rows) == sum(figures[0][-1] for figures in FOR_24.values())
    for variant, cards, expression in rows:
        tree = brute_force.read(expression)
        assert brute_force.value(tree) == 24
        assert brute_force.is_legal(tree, list(map(int, cards.split())), variant)
        assert s24db.check(cards, expression, variant=variant).correct


def test_hands_by_number_of_solutions_as_4nums_lists_them(default_db, cli):
    rows = cli("stats --by solutions --format json --db", default_db).json
    counts = [458, 515, 427, 216, 125, 30, 18, 17, 8, 2, 3, 1]
    assert [(row["solutions"], row["hands"]) for row in rows] == list(enumerate(counts))


def test_smaller_decks(default_db):
    assert totals(default_db, max_card=10) == (715, 566, 91390, 79936, 1343)
    assert totals(default_db, max_card=9)[:2] == (495, 404)


@pytest.mark.slow
def test_all_targets(tmp_path, cli):
    path = s24db.build(tmp_path / "all.db", targets="all", variants="standard").path
    rows = cli("stats --by target --format json --db", path).json
    reached = {row["target"]: (row["solvable"], row["solutions"]) for row in rows}
    assert [reached[target] for target in (2, 10, 36, 100)] == [
        (1758, 6730),
        (1540, 4026),
        (1270, 2418),
        (654, 868),
    ]
    assert max(reached, key=reached.get) == 2
    assert (len(reached), min(reached), max(reached)) == (3858, -2196, 28561)
    assert min(set(range(1, 2000)) - reached.keys()) == 1114
    assert totals(path, 1114)[1] == 0
    assert sql(path, "SELECT * FROM coverage") == [("standard", 4, None, None, "all")]
    far = cli("lookup 1 2 3 4 -t 1000000000000 --format json --db", path).json
    assert (far["source"], far["solvable"]) == ("database", False)


@pytest.mark.slow
def test_five_cards(tmp_path):
    path = s24db.build(tmp_path / "five.db", hand_size=5).path
    assert totals(path, hand_size=5)[:3] == (6188, 6104, 2598960)
    assert sql(path, "SELECT count(*) FROM stored_hand WHERE deals = 0") == [(13,)]


@pytest.mark.parametrize(
    ("deck", "variant", "target", "figures"),
    [
        ("faces-ten", "standard", 24, (715, 566, 270725, 201956)),
        ("faces-ten", "whole", 24, (715, 556, 270725, 198536)),
        ("0-9", "standard", 10, (715, 552, 91390, 75737)),
        ("0-9", "ordered-left-to-right", 10, (10000, 4209)),
        ("1-24", "standard", 24, (17550, 10616, 3321960, 2076916)),
    ],
)
def test_other_decks(default_db, tmp_path, deck, variant, target, figures):
    own = s24db.build(tmp_path / "a.db", deck=deck, variants=variant, targets=target).path
    assert totals(own, target, variant)[: len(figures)] == figures
    if deck == "faces-ten":
        assert totals(default_db, target, variant, deck=deck) == totals(own, target, variant)


def test_classes_that_reach_24_before_their_last_step_are_shown_so(default_db):
    query = "SELECT expression FROM solutions WHERE variant = 'standard' AND target = 24"
    shown = [brute_force.read(text) for (text,) in sql(default_db, query)]
    early = [
        tree for tree in shown if 24 in map(brute_force.value, brute_force.steps_of(tree)[:-1])
    ]
    assert sum(not brute_force.has_negative_step(tree) for tree in early) == 261
