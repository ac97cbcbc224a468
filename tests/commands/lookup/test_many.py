"""Many puzzles at once give what `solve` gives one by one."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
import pandas as pd
import psutil
import pytest

import s24db
from s24db.arrays.kernel import any_puzzles
from s24db.puzzles import finder, searches
from tests.helpers import VARIANT_NAMES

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


@pytest.fixture
def every_engine(monkeypatch):
    """Even a short list goes to the arrays and to the pool, and in several lots."""
    monkeypatch.setattr(searches, "LEAST_FOR_THE_KERNEL", dict.fromkeys(range(6), 2))
    monkeypatch.setattr(searches, "LEAST_FOR_THE_SIEVE", 2)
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
        (5, "--one --no-db", {"one": True}),
        (6, "--dedupe algebraic --limit 3", {"dedupe": "algebraic", "limit": 3}),
    ],
)
def test_a_file_gives_what_solve_gives(
    cli, default_db, tmp_path, every_engine, seed, words, options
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
    database = [] if "--no-db" in words else ["--db", default_db]
    outcome = cli(f"lookup {words} --format json --file", path, *database)
    assert [each | {"source": "solver"} for each in outcome.json] == expected
    assert [line.split(": ")[1] for line in outcome.err.splitlines()[:-1]] == bad_lines
    assert not [
        each for each in psutil.Process().children() if "tracker" not in str(each.cmdline())
    ]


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
