import pyarrow.parquet as pq
import pytest

import s24db


@pytest.mark.parametrize(
    "words",
    [
        "lookup 3388 --steps",
        "lookup 3388 --hint",
        "moves 3 3 8 8",
        "check 3388 --explain --answer 8/(3-8/3)",
        "deal --max-card 8 --skill fractions --steps --seed 1",
        "export --skill fractions --steps --db {}",
    ],
)
def test_only_text_has_the_signs_of_school(cli, small_db, words):
    words = words.format(small_db)
    text, json = (cli(f"{words} --format {form}").out for form in ("text", "json"))
    assert " ÷ " in text and " / " not in text and " * " not in text
    assert " / " in json and "÷" not in json and "×" not in json


@pytest.mark.parametrize(
    ("words", "estimated"),
    [
        ("3 3 8 8", False),
        ("3 3 8 8 --deck 1-24", False),
        ("1 2 3 4 -t 10", True),
        ("1 2 3 4 -v whole", True),
        ("2 3 4", True),
        ("8 4 2 18", True),
        ("0 1 4 6", True),
        ("100 50 8 4 6 10 -t 846 --deck countdown", False),
        ("100 50 8 4 6 10 -t 846 -v countdown", False),
        ("100 50 8 4 6 -t 846 --deck countdown", True),
        ("100 50 8 4 6 10 -t 846 -v countdown+no-division", True),
        ("100 50 8 4 6 10 -t 1846 --deck countdown", True),
        ("12 37 62 87 6 10 -t 846 -v countdown", True),
        ("100 100 8 4 6 10 -t 846 -v countdown", True),
        ("1 1 1 1", None),
        ("3 3 8 8 --one", None),
    ],
)
def test_a_grade_says_where_it_is_an_estimate(cli, words, estimated):
    assert cli(f"lookup {words} --format json").json["estimated"] is estimated
    assert ("an estimate" in cli(f"lookup {words}").out) == bool(estimated)


@pytest.mark.parametrize("words", ["stats", "stats --by grade", "stats --by hand --limit 1"])
def test_statistics_say_so_too(cli, default_db, words):
    assert "estimate" not in cli(f"{words} --db", default_db).out
    assert "an estimate" in cli(f"{words} -t 10 --db", default_db).out


def test_a_worksheet_says_so_too(worksheet):
    assert "an estimate" in worksheet("-n 3 -t 10 --seed 1")[0]
    assert "an estimate" not in worksheet("-n 3 --seed 1")[0]


def test_an_unsolvable_puzzle_with_extras_has_its_bound(cli, tmp_path):
    assert cli("lookup 1111 -v standard+power --format json").json["bound"] == 10**18
    assert "bound" not in cli("lookup 1234 -v standard+power --format json").json
    assert s24db.solve("1111").bound is None
    game = {"deck": "1-3", "variant": "standard+power", "target": 24}
    path = s24db.build(tmp_path / "a.db", **game).path
    s24db.save(s24db.export(unsolvable=True, db=path, **game), tmp_path / "a.parquet")
    assert set(pq.read_table(tmp_path / "a.parquet")["bound"].to_pylist()) == {10**18}
