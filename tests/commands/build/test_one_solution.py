"""Parts with one solution, through every command."""

import pytest

import s24db
from s24db.game.cards import read_hand
from tests import brute_force
from tests.helpers import content, sql

PART_OF_COUNTDOWN = {"deck": "1-3x2,25x1,100x1", "hand_size": 6, "variants": "countdown"}
SIX = "--hand-size 6 -v countdown"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("one") / "one.db"
    return s24db.build(path, targets="100-999", **PART_OF_COUNTDOWN).path


def test_growing_and_any_number_of_workers_give_the_same_file(original, tmp_path):
    for targets, workers in ("500-600,952", 1), ("100-999", 3):
        path = s24db.build(
            tmp_path / "a.db", targets=targets, workers=workers, **PART_OF_COUNTDOWN
        ).path
    assert content(path) == content(original)


def test_stats_info_and_sql(original, cli):
    rows = cli(f"stats --by hand -t 100-999 {SIX} --format json --db", original).json
    assert (rows[-1]["cards"], rows[-1]["targets"], rows[-1]["solutions"]) == (
        [1, 1, 2, 2, 3, 3],
        0,
        None,
    )
    total = sum(row["targets"] for row in rows)
    for view in "puzzles", "solutions":
        assert sql(original, f"SELECT count(*) FROM {view}") == [(total,)]
    assert f"Total: {total:,} of " in cli(f"stats --by target {SIX} --db", original).out
    assert cli(f"stats -t 101 {SIX} --format json --db", original).json["solutions"] is None
    assert "Solvable deals" in cli(f"stats -t 101 {SIX} --db", original).out
    cli(f"stats -t 101 --by skill {SIX} --db", original).assert_error("one solution each")
    assert "100-999, one solution each" in cli("info --db", original).out
    assert sql(
        original, "SELECT DISTINCT solution_count, skill, difficulty, grade FROM puzzles"
    ) == [(None,) * 4]


def test_lookup_export_and_deal(original, cli):
    words = "lookup 1 2 3 3 25 100 -t 600 -v countdown --format json"
    one, every = (cli(f"{words} {more} --db", original).json for more in ("--one", ""))
    assert (one["source"], one["solution_count"], len(one["solutions"])) == ("database", None, 1)
    assert (every["source"], every["solution_count"] > 1) == ("solver", True)
    exported = cli(f"export -t 600 {SIX} --format json --db", original).json
    assert one in exported
    assert cli(f"deal -t 600 {SIX} --format json --db", original).json[0] in exported
    missed = cli("lookup 1 1 2 2 3 3 -t 100 -v countdown --one --db", original)
    assert missed.status == 1 and "Nearest, 19 away: 1 1 2 2 3 3 for 81" in missed.out


@pytest.mark.slow
def test_all_solutions_replace_one_and_never_the_reverse(tmp_path, small_original, cli):
    path = s24db.build(tmp_path / "a.db", targets="24-25", variants="standard", one=True).path
    refused = cli("export --all --db", path)
    refused.assert_error("only one solution")
    assert cli("", *refused.advice).status == 0
    s24db.build(path, targets="24-25", variants="standard", one=True, rebuild=True)
    assert sql(path, "SELECT min_target, solutions FROM coverage ORDER BY 1") == [
        (24, "all"),
        (25, "one"),
    ]
    assert cli("export --db", path) == cli("export --db", small_original)
    assert [row["solutions"] for row in cli("stats --by target --format json --db", path).json] == [
        3017,
        None,
    ]
    assert cli("verify --db", path).status == 0


def test_one_of_all_has_whole_steps_wherever_it_can(default_db):
    with s24db.Database(default_db) as database:
        trees = [
            brute_force.read(each.solutions[0].expression) for each in database.export(10, one=True)
        ]
        whole = [
            tree
            for tree in trees
            if brute_force.skill(tree) < 4 and not brute_force.has_negative_step(tree)
        ]
        assert len(whole) == database.stats(10, "whole").solvable


def test_verify_judges_every_expression_and_counts_the_hands(tmp_path, cli):
    path = s24db.build(tmp_path / "a.db", deck="0-3x2", targets="all", one=True, hand_size=3).path
    s24db.build(path, targets="all", variants="countdown")
    ((puzzles, hands),) = sql(path, "SELECT count(*), (SELECT count(*) FROM hands) FROM puzzles")
    out = cli("verify --full --db", path).out
    assert out.endswith(f"judged all {puzzles:,} expressions and solved {hands} hands again.\n")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("UPDATE stored_puzzle SET one_solution = '100+3'", "is not a solution"),
        ("UPDATE stored_puzzle SET one_solution = '100+2-1'", "fewer cards"),
        ("DELETE FROM stored_puzzle", "missing, but it is solvable"),
    ],
)
def test_verify_names_the_puzzle_and_its_advice_mends_it(tmp_path, cli, change, fault):
    path = s24db.build(
        tmp_path / "a.db", deck="1-2x1,100x1", hand_size=3, variants="countdown", targets="100-103"
    ).path
    before = content(path)
    sql(path, f"{change} WHERE target = 101")
    outcome = cli("verify --db", path)
    assert "cards 1 2 100, target 101" in outcome.out and fault in outcome.out
    assert cli("", *outcome.advice).status == 0 and content(path) == before


def test_a_named_deck_brings_its_game(tmp_path, cli):
    (dealt,) = cli("deal --deck krypto --seed 1 --format json").json
    assert (len(dealt["cards"]), dealt["variant"], dealt["solution_count"]) == (5, "whole", None)
    assert 1 <= dealt["target"] <= 25
    cli("stats --deck countdown").assert_error(
        "--targets 100-999 --variant countdown --deck countdown"
    )


def test_targets_and_nearest(cli):
    assert [row["target"] for row in cli("lookup 1111 --targets 3-9 --format json").json] == [3, 4]
    assert cli("lookup 1111 --targets 5-9 --format json") == (1, "[\n]\n", "")
    assert (
        cli("lookup 1111 --nearest --format json").json["nearest"]
        == cli("lookup 1111 -t 4 --format json").json
    )
    assert cli("lookup 3388 --nearest --format json").json["nearest"] is None
    assert cli("lookup 1111 --nearest --format csv").out.endswith(",4,1+1+1+1 | (1+1)*(1+1)\n")


@pytest.mark.slow
def test_a_training_set(tmp_path, cli):
    def dealt(more):
        words = "deal --deck 1-30 --hand-size 3 --targets 10-20 -n 1200 --one --steps"
        return cli(f"{words} --split a=0.9,b=0.1 {more} --format json").json

    rows = dealt("--seed 1 --workers 1")
    assert rows == dealt("--seed 1 --workers 3")
    assert len({(*row["cards"], row["target"]) for row in rows}) == 1200
    assert all(
        s24db.check(row["cards"], "\n".join(row["solutions"][0]["steps"]), row["target"])
        for row in rows
    )
    (benchmark := tmp_path / "benchmark.csv").write_text(
        "nums\n" + "".join(f'"{row["cards"][::-1]}"\n' for row in rows[:100])
    )
    others = dealt(f"--seed 2 --exclude {benchmark}")
    excluded = {tuple(sorted(read_hand(row.cards))) for row in s24db.read_rows(benchmark)}
    assert excluded and not excluded & {tuple(row["cards"]) for row in others}
    labelled = {(*row["cards"], row["split"]) for row in rows + others}
    assert len(labelled) == len({each[:-1] for each in labelled})
    assert 0.07 < sum(each[-1] == "b" for each in labelled) / len(labelled) < 0.13
    benchmark.write_text("nums\n1 2 x")
    cli("deal --exclude", benchmark).assert_error("line 2", "'x' is not a card")


@pytest.mark.slow
def test_six_cards_for_24(tmp_path):
    with s24db.Database(s24db.build(tmp_path / "a.db", hand_size=6).path) as database:
        stats = database.stats(hand_size=6)
    assert (stats.solvable, stats.hands) == (18554, 18564)
