"""Many puzzles at once give what `solve` gives one by one."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice
from math import inf
from random import Random

import numpy as np
import pandas as pd
import psutil
import pytest

import s24db
from s24db.arrays.kernel import any_puzzles
from s24db.game.cards import read_hand
from s24db.game.numerals import solution_tree
from s24db.game.trees import has_whole_steps
from s24db.game.variants import variant_named
from s24db.puzzles import finder, searches
from s24db.solving.all_trees import TreeSearch
from tests.helpers import DEFAULT_VARIANTS, VARIANT_NAMES

VARIANTS = [*VARIANT_NAMES, "standard+no-division", "whole+no-addition", "standard+root"]
BAD_ROWS = [{"cards": "x"}, {"cards": [1]}, {"cards": "1 2", "target": "?"}, {"variant": [[1]]}]


def random_row(random):
    if random.random() < 0.04:
        return {"cards": "1 2 3", "target": 1} | random.choice(BAD_ROWS)
    size = random.choice([2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5])
    low, high = random.choice([(1, 13), (1, 13), (0, 3), (-9, 9), (1, 50), (990, 1010)])
    cards = [random.randint(low, high) for _ in range(size)]
    if random.random() < 0.05:
        cards[0] = random.choice(["1/2", "-2/3"])
    target = random.choice([24, 24, random.randint(-5, 30), cards[-1], 2**32 + 24, 10**18])
    variants = VARIANTS if size < 5 else ["standard", "whole", "chain", "ordered"]
    return {"cards": cards, "target": target, "variant": random.choice(variants)}


def use_every_engine(monkeypatch):
    """From now on, even a short list goes to the arrays and to the pool, and in several lots."""
    monkeypatch.setattr(searches, "WORK_TO_START_THE_ARRAYS", dict.fromkeys(range(7), -inf))
    monkeypatch.setattr(finder, "MOST_PUZZLES_BEGUN", 50)
    monkeypatch.setattr(finder, "WORK_BEFORE_A_POOL", 1000)
    monkeypatch.setattr(finder, "LEAST_WORK_TO_SHARE", 0)
    monkeypatch.setattr(any_puzzles, "MOST_HITS", 50)
    monkeypatch.setattr("s24db.reading.rows.MOST_IN_A_LOT", 150)


@pytest.mark.parametrize(
    ("seed", "words", "options"),
    [
        (1, "--workers 1", {}),
        (2, "--workers 2", {}),
        (3, "--limit 1", {"limit": 1}),
        (4, "--limit 0", {"limit": 0}),
        (5, "--one --limit 0 --no-db", {"one": True, "limit": 0}),
        (6, "--dedupe algebraic --limit 3", {"dedupe": "algebraic", "limit": 3}),
    ],
)
def test_a_file_gives_what_solve_gives(
    cli, default_db, tmp_path, monkeypatch, seed, words, options
):
    random = Random(seed)
    rows = [random_row(random) for _ in range(400)]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    expected, bad_lines = [], []
    for number, row in enumerate(rows, 1):
        try:
            expected.append(s24db.solve(**row, **options).to_dict() | {"input": row})
        except s24db.InputError:
            bad_lines.append(f"line {number}")
    use_every_engine(monkeypatch)
    database = [] if "--no-db" in words else ["--db", default_db]
    outcome = cli(f"lookup {words} --format json --file", path, *database)
    assert [each | {"source": "solver"} for each in outcome.json] == expected
    assert [line.split(": ")[1] for line in outcome.err.splitlines()[:-1]] == bad_lines
    assert not [
        each for each in psutil.Process().children() if "tracker" not in str(each.cmdline())
    ]


def keeps_its_promises(found, full):
    """Whether a puzzle with one solution has a legal one, with whole steps and the fewest cards."""
    (expression,) = (each["expression"] for each in found["solutions"])
    ways = s24db.solve(full.cards, full.target, full.variant, dedupe="syntactic").solutions
    tree, *trees = (solution_tree(each, full.cards) for each in (expression, *map(str, ways)))
    assert s24db.check(full, expression)
    if "root" not in full.variant:
        assert has_whole_steps(tree) == any(map(has_whole_steps, trees))
    return len(tree.cards) == len(trees[0].cards)


@pytest.mark.parametrize("one", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_many_targets_give_what_solve_gives(cli, default_db, tmp_path, monkeypatch, seed, one):
    random = Random(seed)
    low = random.choice([-12, 0, 20, 95])
    targets = sorted({*range(low, low + 14), *random.sample(range(-50, 400), 6), 10**18})
    rows = [row for row in (random_row(random) for _ in range(50)) if "variant" in row]
    rows = [row for row in rows if row["variant"] in VARIANTS]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    each_alone = (s24db.solve(row["cards"], at, row["variant"]) for row in rows for at in targets)
    expected = list(filter(None, each_alone))
    use_every_engine(monkeypatch)
    words = f"lookup {'--one' * one} --workers {seed % 2 + 1} --format json --targets"
    found = cli(words, ",".join(map(str, targets)), "--db", default_db, "--file", path).json
    assert len(found) == len(expected) > 20
    for record, puzzle in zip(found, expected, strict=True):
        is_stored = 0 <= puzzle.target <= 100 and puzzle.variant in DEFAULT_VARIANTS
        is_stored &= len(puzzle.cards) == 4 and set(puzzle.cards) <= set(range(1, 14))
        assert record["source"] == ("database" if is_stored else "solver")
        if one:
            assert record["target"] == puzzle.target and keeps_its_promises(record, puzzle)
        else:
            assert record == puzzle.to_dict() | {key: record[key] for key in ("source", "input")}


@pytest.mark.parametrize("seed", range(3))
def test_one_solution_for_each_of_many_puzzles(monkeypatch, seed):
    random = Random(seed)
    rows = [
        row for row in (random_row(random) for _ in range(300)) if row.get("variant") in VARIANTS
    ]
    expected = [s24db.solve(**row) for row in rows]
    use_every_engine(monkeypatch)
    columns = ([row[key] for row in rows] for key in ("cards", "target", "variant"))
    for found, puzzle in zip(s24db.lookup_many(*columns, one=True), expected, strict=True):
        assert found.solvable == puzzle.solvable
        assert not found or keeps_its_promises(found.to_dict(), puzzle)


def test_six_cards_for_many_targets(cli, tmp_path):
    hands = ["25 50 75 100 3 6", "1 1 2 2 3 3", "0 1 4 7 9 1000", "2 3 5 7 -1 10"]
    (path := tmp_path / "hands.txt").write_text("\n".join(hands))
    found = cli("lookup --deck countdown --targets 100-999 --one --format json --file", path).json
    assert all(
        s24db.check(x["cards"], x["solutions"][0]["expression"], x["target"], "countdown")
        for x in found
    )
    searches_of_hands = (TreeSearch(read_hand(each), variant_named("countdown")) for each in hands)
    made = [n for each in searches_of_hands for n in each.whole_values() if 100 <= n <= 999]
    assert [each["target"] for each in found] == made


def test_a_hand_with_too_many_ways_is_one_bad_row(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("s24db.solving.solver.MAX_TREES", 20)
    (path := tmp_path / "hands.txt").write_text("1 2 3 4\n4 6")
    outcome = cli("lookup --targets 1-24 --format json --file", path)
    assert [each["target"] for each in outcome.json] == [2, 10, 24] and "line 1" in outcome.err


@pytest.mark.parametrize("variant", ["standard", "ordered", "whole"])
def test_the_kernel_serves_a_long_list(monkeypatch, variant):
    random, solve, served = Random(variant), any_puzzles.solve_alike, []
    monkeypatch.setattr(
        any_puzzles, "solve_alike", lambda *each: served.extend(each[0]) or solve(*each)
    )
    hands = [[random.randint(-3, 20) for _ in range(4)] for _ in range(250)]
    targets = [random.randint(-2, 30) for _ in hands]
    assert list(s24db.lookup_many(hands, targets, variant)) == [
        s24db.solve(*each, variant) for each in zip(hands, targets, strict=True)
    ]
    assert len(served) == len(hands)


HANDS, TARGETS = [[3, 3, 8, 8], [1, 1, 1, 1], [4, 2, 3, 1]], [24, 24, 10]


@pytest.mark.parametrize(
    ("hands", "targets"),
    [
        (np.array(HANDS), np.array(TARGETS)),
        (pd.Series(["3 3 8 8", "1 1 1 1", "4 2 3 A"]), pd.Series(TARGETS, dtype=float)),
        (pd.Series([3388, 1111, 4231]), tuple(TARGETS)),
        (pd.Series(list(map(np.array, HANDS))), iter(TARGETS)),
    ],
)
def test_the_columns_of_a_frame(default_db, hands, targets):
    with s24db.Database(default_db) as database:
        found = list(database.lookup_many(hands, targets))
        assert found == list(map(database.lookup, HANDS, TARGETS))


def test_the_columns_of_a_polars_frame(default_db):
    polars = pytest.importorskip("polars")
    with s24db.Database(default_db) as database:
        found = list(database.lookup_many(polars.Series(HANDS), polars.Series(TARGETS)))
        assert found == list(map(database.lookup, HANDS, TARGETS))


def test_hands_are_taken_as_they_are_needed(small_db):
    numbers = count(1)
    puzzles = s24db.lookup_many(([1, 2, 3, each] for each in numbers), db=small_db)
    assert [replace(each, source="solver") for each in islice(puzzles, 3)] == [
        s24db.solve([1, 2, 3, each]) for each in (1, 2, 3)
    ]
    assert next(numbers) < 10


def test_a_bad_hand_raises_in_its_turn():
    puzzles = s24db.lookup_many(["3 3 8 8", "x", "1 2 3 4"])
    assert next(puzzles).solvable
    with pytest.raises(s24db.InputError, match="hand 2: 'x' is not a card"):
        next(puzzles)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("3 3 8 8",), "must be a list"),
        ((HANDS, [24]), "1 values for 3 hands"),
        ((iter(HANDS), [24]), "hand 2: it has no target"),
        ((iter(HANDS), [24] * 4), "more targets or variants than"),
        ((HANDS, [24, None, 24]), "hand 2: it has no target"),
        ((HANDS, 24, "nope"), "unknown variant"),
    ],
)
def test_arguments_that_do_not_fit(arguments, cause):
    with pytest.raises(s24db.InputError, match=cause):
        list(s24db.lookup_many(*arguments))


def test_a_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, s24db\n"
        "from s24db.puzzles import finder\n"
        "multiprocessing.set_start_method('spawn')\n"
        "finder.WORK_BEFORE_A_POOL = finder.LEAST_WORK_TO_SHARE = 0\n"
        "print(len(list(s24db.lookup_many([[1, 2, 3, n] for n in range(400)], workers=2))))\n"
        "print(len(s24db.deal(300, deck='1-30', workers=2)))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["400", "300"]
