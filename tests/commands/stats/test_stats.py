import csv
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, permutations
from xml.etree import ElementTree

import pytest

import s24db
from s24db.commands.stats import plots
from tests import brute_force
from tests.helpers import DEFAULT_VARIANTS, sql

SMALL_DECK = [card for card in range(1, 6) for _ in range(4)]


@pytest.mark.parametrize("variant", ["standard", "ordered"])
def test_each_view_against_dealing_a_small_deck(default_db, cli, variant):
    deals = Counter((permutations if variant == "ordered" else combinations)(SMALL_DECK, 4))
    solved = {hand: s24db.solve(hand, 36, variant) for hand in deals}

    def count(matches):
        hands = [hand for hand in deals if matches(solved[hand])]
        return len(hands), sum(deals[hand] for hand in hands)

    def view(by):
        words = f"stats --by {by} -t 36 -v {variant} --max-card 5 --format json --db"
        return cli(words, default_db).json

    (row,) = view("target")
    assert view("variant") == [row]
    assert (row["hands"], row["deals"]) == (len(deals), deals.total())
    assert (row["solvable"], row["solvable_deals"]) == count(lambda each: each.solvable)
    assert row["solutions"] == sum(each.solution_count for each in solved.values())
    assert [(r["hands"], r["deals"], r["solvable"], r["solvable_deals"]) for r in view("card")] == [
        count(lambda each, card=card: card in each.cards)
        + count(lambda each, card=card: card in each.cards and each.solvable)
        for card in range(1, 6)
    ]
    for by, field in ("skill", "skill"), ("solutions", "solution_count"):
        keys = {getattr(each, field) for each in solved.values()} - {None}
        assert {r[by]: (r["hands"], r["deals"]) for r in view(by) if r["hands"]} == {
            key: count(lambda each, key=key, field=field: getattr(each, field) == key)
            for key in keys
        }


def test_the_summary(default_db, cli):
    out = cli("stats --db", default_db).out
    assert "1,362 of 1,820 different hands (74.84%)" in out
    assert "217,817 of 270,725 deals from a 52-card deck (80.46%)" in out
    assert "  multiplication      943  " + "█" * 20 in out
    cards, score, _ = out.split("difficulty and skill\n")[1].splitlines()[0].rsplit(maxsplit=2)
    assert s24db.solve(cards).difficulty == float(score) > 99
    assert cli("stats --format json --db", default_db).json == {
        "variant": "standard",
        "target": 24,
        "hand_size": 4,
        "max_card": 13,
        "deck": "standard",
        "hands": 1820,
        "solvable": 1362,
        "solutions": 3017,
        "deals": 270725,
        "solvable_deals": 217817,
        "sequences": 28561,
        "solvable_sequences": 22615,
    }


def test_views_default_to_what_is_built(default_db, small_db, cli):
    def keys(by, path, more=""):
        rows = csv.DictReader(
            cli(f"stats --by {by} {more} --format csv --db", path).out.splitlines()
        )
        return [row[by] for row in rows]

    assert keys("target", default_db) == list(map(str, range(101)))
    assert keys("target", default_db, "-t 36,10") == ["10", "36"]
    assert keys("variant", default_db) == DEFAULT_VARIANTS
    assert (keys("target", small_db), keys("variant", small_db)) == (["24"], ["standard"])
    assert "Most often solvable: target 2," in cli("stats --by target --db", default_db).out


@pytest.mark.parametrize(
    "words",
    [
        "stats -t -2..2",
        "stats --by target -v chain",
        "stats --by variant --hand-size 2",
        "stats --by card -t 24-26",
        "export --hand-size 2 -t all",
    ],
)
def test_what_is_not_built_gets_the_command_that_adds_it(small_db, cli, words):
    refused = cli(f"{words} --db", small_db)
    refused.assert_error("not built", "run: s24db build")
    assert cli("", *refused.advice).status == 0
    assert cli(f"{words} --db", small_db).status == 0


@pytest.mark.parametrize("by", ["", "target", "variant", "card", "skill", "solutions"])
def test_views_with_nothing_solvable(default_db, tmp_path, cli, by):
    words = f"stats --max-card 1 {by and '--by'} {by} --db"
    outcome = cli(words, default_db, "--plot", tmp_path / "a.png")
    assert outcome.status == 0 and ("1 of 1" if by == "solutions" else "0 of 1") in outcome.out
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_an_svg_has_a_title_and_labelled_axes(default_db, tmp_path, cli):
    cli("stats --by target --db", default_db, "--plot", tmp_path / "a.svg")
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    for text in "Solvable hands by target", "target", "solvable (%)", "different hands":
        assert f"<!-- {text} -->" in picture


def test_a_plot_without_matplotlib(small_db, cli, monkeypatch):
    monkeypatch.setattr(plots, "find_spec", lambda _: None)
    cli("stats --plot a.png --db", small_db).assert_error("pip install matplotlib")


def test_by_hand(default_db, cli):
    rows = cli("stats --by hand --format json --db", default_db).json
    assert len(rows) == 1820 and sum(row["deals"] for row in rows) == 270725
    assert (rows[0]["cards"], rows[0]["solutions"]) == ([2, 4, 8, 10], 11)
    query = """SELECT cards FROM hands WHERE variant = 'standard' AND hand_size = 4 EXCEPT
        SELECT cards FROM puzzles WHERE variant = 'standard' AND hand_size = 4 AND target = 24"""
    unsolvable = {" ".join(map(str, row["cards"])) for row in rows if not row["targets"]}
    assert unsolvable == {cards for (cards,) in sql(default_db, query)}
    assert cli("stats --by hand --db", default_db).out.endswith(
        "Most solutions: 2 4 8 10, with 11.\nUnsolvable: 458 of 1,820 hands, listed last.\n"
    )
    out = cli("stats --by hand -t 1,3-4,9 --max-card 1 --format csv --db", default_db).out
    (row,) = csv.DictReader(out.splitlines())
    assert (row["cards"], row["targets"]) == ("1 1 1 1", "3")


def test_by_target_ends_with_a_total(default_db, cli):
    out = cli("stats -t 10,24 --db", default_db).out
    assert out.endswith("Total: 2,902 of 3,640 puzzles are solvable (79.73%).\n")


def test_sorting(small_db, cli):
    def column(key, words):
        return [row[key] for row in cli(f"stats {words} --format json --db", small_db).json]

    assert column("grade", "--by grade --sort -grade") == ["expert", "hard", "medium", "easy"]
    for sort in "difficulty", "-difficulty":
        scores = column("difficulty", f"--by hand --sort {sort}")
        assert scores == sorted(scores[:1362], reverse=sort[0] == "-") + [None] * 458
    text = cli("stats --by hand --sort -difficulty --limit 2 --db", small_db).out.splitlines()
    assert str(scores[0]) in text[3] and text[5:] == [
        "",
        "Most solutions: 2 4 8 10, with 11.",
        "Unsolvable: 458 of 1,820 hands.",
    ]
    assert cli("stats --by card --limit 0 --format csv --db", small_db).out.count("\n") == 1
    cli("stats --by card --sort grade --db", small_db).assert_error("solvable_deals")


@pytest.mark.parametrize("targets", ["all", "-1000000000000000000..9"])
def test_gaps_count_from_one_without_a_lower_bound(tmp_path, cli, targets):
    path = s24db.build(tmp_path / "a.db", deck="1-2", hand_size=2, targets="all").path
    rows = s24db.stats(by="hand", targets=targets, hand_size=2, db=path)
    assert {tuple(row["cards"]): row["first_gap"] for row in rows} == {
        (1, 1): 3,
        (1, 2): 4,
        (2, 2): 2,
    }
    assert "Of those from 1, it does not make 4" in cli(f"lookup 1 2 --targets {targets}").out


@pytest.mark.parametrize("sort", [None, "solvable", "-solvable"])
def test_a_limit_gives_the_first_rows_and_keeps_no_others(default_db, cli, sort):
    asked = {"by": "card", "targets": "1-30", "sort": sort, "db": default_db}
    few = s24db.stats(limit=3, **asked)
    assert few == s24db.stats(**asked)[:3] and len(few.context) == 2
    title, _, heading, _ = cli(
        "stats --by card -t 1-30 --limit 1 --db", default_db
    ).out.splitlines()
    assert "target" not in title and heading.startswith("card  target")


@pytest.mark.parametrize(
    ("deck", "cards", "copies"), [(None, range(1, 6), 4), ("-2..3x2", range(-2, 4), 2)]
)
def test_sum_repeats_and_hand_size_against_brute_force(tmp_path, cli, deck, cards, copies):
    path, every_card = tmp_path / "a.db", [card for card in cards for _ in range(copies)]
    for size in 2, 3, 4:
        s24db.build(path, deck=deck, hand_size=size, targets=6, variants="standard")
    groups = {
        "sum": sum,
        "repeats": lambda hand: "+".join(str(n) for _, n in Counter(hand).most_common()),
        "hand-size": len,
    }
    for by, group_of in groups.items():
        expected = defaultdict(Counter)
        for size in (2, 3, 4) if by == "hand-size" else (4,):
            for hand, deals in Counter(combinations(every_card, size)).items():
                counts = {"hands": 1, "deals": deals, "sequences": len(set(permutations(hand)))}
                if makes_six(hand):
                    counts |= {
                        f"solvable_{key}".removesuffix("_hands"): n for key, n in counts.items()
                    }
                expected[group_of(hand)].update(counts)
        words = f"stats --by {by} -t 6 --max-card {max(cards)} --format json --db"
        rows = cli(words, path, "--plot", tmp_path / f"{by}.svg").json
        key = by.replace("-", "_")
        assert [row[key] for row in rows] == sorted(expected)
        for row in rows:
            assert +Counter(dict(list(row.items())[-6:])) == expected[row[key]]
        assert "Solvable hands by" in (tmp_path / f"{by}.svg").read_text("utf-8")
        assert cli(words.replace("json", "text"), path).out.count("%") == 2 * len(rows)


@cache
def makes_six(hand):
    return bool(brute_force.solutions(hand, 6, "standard"))
