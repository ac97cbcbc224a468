"""No hand is lost in silence, and a fault of a whole file is one error."""

import json
import subprocess
from datetime import timedelta

import openpyxl
import pandas
import pyarrow.parquet
import pytest

import s24db
from s24db.reading.columns import Columns
from s24db.reading.rows import lots_in
from tests.helpers import S24DB


@pytest.fixture
def run(tmp_path, cli):
    def on(text, words="lookup --format json --file"):
        (path := tmp_path / "input").write_text(text, "utf-8")
        return cli(words, path)

    return on


@pytest.mark.parametrize(
    "text",
    [
        "#1 3 3 8 8",
        "# week 2\n#12. 3 3 8 8\n#2 is hard",
        "Puzzles\n#1: 3,3,8,8\n# the end",
        "# Puzzle,Cards,Target\n1,3 3 8 8,24",
        "#,Cards\n#1,3 3 8 8",
        "# made on Monday\nName,Cards\n#1 fan,3 3 8 8",
    ],
)
def test_a_hash_begins_a_comment_only_in_a_list(run, text):
    outcome = run(text)
    assert ([each["cards"] for each in outcome.json], outcome.err) == ([[3, 3, 8, 8]], "")


@pytest.mark.parametrize(
    "text", ["# 3 3 8 8", "#3 3 8 8", "#1 3 3 8 x", "Cards\n#3388", "Cards,Name\n# 3 3 8 8,"]
)
def test_a_hand_after_a_hash_is_never_dropped_in_silence(run, text):
    outcome = run(text)
    assert not outcome.json and "line " in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "901,4,5,6,10,0.92\n905,1,2,4,7,0.9\n",
        "3 3 8\n",
        "Puzzle,Challenge puzzle\n1 2 3 4,3 3 8 8\n1 1 4 6,\n",
        '{"nums": [1, 2, 3, 4], "next": {"nums": [3, 3, 8, 8]}}',
    ],
)
def test_a_file_that_would_let_hands_slip_by_is_not_excluded(run, text):
    run(text, "deal --exclude").assert_error("--column")
    if "Challenge" in text:
        assert run(text, "deal --column cards=Puzzle --exclude").status == 0


@pytest.mark.parametrize("command", ["lookup", "moves", "check"])
@pytest.mark.parametrize(("bad_rows", "errors"), [(99, 99), (100, 1), (10_000, 1)])
def test_a_file_whose_first_rows_are_all_bad_is_one_error(run, command, bad_rows, errors):
    bad = json.dumps({"input": "Make 24 from [1, 2, 3, 4].", "output": "1"}) + "\n"
    outcome = run(bad * bad_rows + '{"input": "1 2 3 4", "output": "1"}', f"{command} --file")
    assert (outcome.status, outcome.err.count("Error: ")) == (2, errors)
    assert bool(outcome.out) == (errors > 1)


def test_through_a_pipe_each_bad_row_has_its_error():
    command = [*S24DB, "lookup", "--file", "-"]
    done = subprocess.run(command, input=b"1 2 x\n" * 150 + b"4 6", capture_output=True)
    assert done.stderr.count(b"Error: ") == 150 and b"4*6" in done.stdout


@pytest.mark.parametrize("library", ["pandas", "pyarrow", "polars"])
def test_a_data_frame_is_never_read_column_by_column(library):
    columns = dict(
        zip("abcd", [[1, 3, 4, 1], [2, 3, 6, 1], [3, 8, 1, 1], [4, 8, 1, 1]], strict=True)
    )
    make = {"pandas": pandas.DataFrame, "pyarrow": pyarrow.table}.get(library)
    frame = (make or pytest.importorskip("polars").DataFrame)(columns)
    for call in (
        lambda: s24db.lookup_many(frame),
        lambda: s24db.reward([""] * 4, cards=frame, target=24),
        lambda: s24db.deal(exclude=frame),
    ):
        with pytest.raises(s24db.InputError, match="cannot be a data frame"):
            call()


def test_a_summary_counts_the_rows_that_were_not_read(tmp_path):
    (path := tmp_path / "log.csv").write_text("cards,answer\n" + "4 6 1 1,4*6*1*1\n" * 5000)
    assert s24db.check_file(path).summary()["correct"] == 5000
    next(iter(checked := s24db.check_file(path)))
    assert checked.summary()["correct"] == checked.summary()["answers"] == 5000


def test_an_error_stays_short_whatever_was_given():
    rows = [{"cards": "3388", "answer": "8*3"}] * 9000
    for call in s24db.check_file, s24db.deal, lambda given: s24db.deal(skill=given):
        with pytest.raises(s24db.InputError) as error:
            list(call(rows))
        assert len(str(error.value)) < 200


def test_all_hands_before_a_generators_error_are_answered():
    def hands():
        yield from ["4 6"] * 1000
        raise OSError

    found = []
    with pytest.raises(OSError):
        found.extend(s24db.lookup_many(hands()))
    assert len(found) == 1000


def test_a_lot_of_long_texts_ends_early(tmp_path):
    table = pyarrow.table({"cards": ["4 6"] * 1000, "text": ["x" * 30_000] * 1000})
    pyarrow.parquet.write_table(table, path := tmp_path / "a.parquet")
    sizes = list(map(len, lots_in(path, Columns(None, ["cards"]), None)))
    assert sum(sizes) == 1000 and max(sizes) < 200


def test_a_length_of_time_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["cards", "took"])
    book.active.append(["4 6", timedelta(hours=30, minutes=5)])
    book.save(path := tmp_path / "a.xlsx")
    assert [row.input["took"] for row in s24db.read_rows(path)] == ["30:05:00"]
