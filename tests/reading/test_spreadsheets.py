"""Spreadsheets, logs and forms, marked whole."""

import gzip
import io
import json
import re
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import s24db
from s24db.reading import lines

RIGHT = "8/(3-8/3)"


@pytest.fixture
def run(tmp_path, cli):
    def on(content, words="check --format json"):
        (path := tmp_path / "input").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return cli(f"{words} --file", path)

    return on


def workbook(rows, change=lambda book: None, calculated=()):
    """`calculated` has formulas with the values that a spreadsheet program would save."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            for formula, value in calculated:
                xml = re.sub(
                    re.escape(f"<f>{formula}</f>")
                    + "<v ?/>|"
                    + re.escape(f"<f>{formula}</f><v></v>"),
                    f"<f>{formula}</f><v>{value}</v>",
                    xml,
                )
            new.writestr(name, xml)
    return result.getvalue()


def zipped(name):
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        archive.writestr(name, "3388")
    return result.getvalue()


def verdicts(outcome):
    return [(row["target"], row["reason"]) for row in outcome.json]


HEADER = ["cards", "target", "answer"]


def test_an_answer_is_its_formula_and_a_target_its_value(run):
    rows = [HEADER, ["3 3 8 8", "=20+4", f"={RIGHT}"]]
    assert verdicts(run(workbook(rows, calculated=[("20+4", 24), (RIGHT, 24)]))) == [
        (24, "correct")
    ]


@pytest.mark.parametrize("row", [[3, 3, 8, 8, "=5+5", RIGHT], [3, 3, 8, "=4+4", 24, RIGHT]])
def test_a_formula_that_was_never_calculated_is_an_error(run, row):
    outcome = run(workbook([["card1", "card2", "card3", "card4", "target", "answer"], row]))
    assert outcome.status == 2 and "line 2: '=" in outcome.err and "no value until" in outcome.err


def test_a_sheet_as_its_user_sees_it(run):
    def change(book):
        book.active.merge_cells("B2:B3")
        book.active.cell(1_048_576, 1).number_format = "0.00"
        (hidden := book.create_sheet("Key", 0)).sheet_state = "hidden"
        hidden.append(HEADER)
        book.active = 1

    rows = [
        HEADER,
        ["1 2 3 4", 10, "1+2=3_x000D_\n3+3=6_x000D_\n6+4=10"],
        ["1 1 4 4", None, "1+1+4+4"],
    ]
    assert verdicts(run(workbook(rows, change))) == [(10, "correct")] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"card1,card2,card3,card4,answer\n3,3,8,8.0,{RIGHT}",
        f'cards,answer\n"3,3,8,8.0",{RIGHT}',
        f"Week 2\n\n| **cards** | answer |\n|:--|---|\n| 3, 3, 8, 8 | `{RIGHT}` |\n",
    ],
)
def test_tables_as_they_were_meant(run, text):
    assert verdicts(run(text)) == [(24, "correct")]


def test_parquet_with_nanoseconds(run):
    when = pa.array([1_000_000_001], pa.timestamp("ns"))
    nested = pa.StructArray.from_arrays([pa.ListArray.from_arrays([0, 1], when)], ["at"])
    table = pa.table({"cards": ["3388"], "answer": [RIGHT], "when": when, "log": nested})
    pq.write_table(table, saved := io.BytesIO())
    (row,) = run(saved.getvalue()).json
    assert row["correct"] and row["input"]["when"].endswith("01.000000001")


def test_a_column_that_is_not_read_is_named(run):
    row = '{"truth": {"numbers": [1, 2, 3, 4], "target": 10}, "answer": "1+2+3+4"}'
    assert "--column target=truth.target" in run(row, "check --column cards=truth.numbers").err


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("1 1 4 6\t4*6*1*1\t(1+1)*4+6\n3 3 8 8\t8/(3-8/3)\n", ["no header", "--column cards=1"]),
        (gzip.compress(b"3388"), ["gzip", "unpack"]),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", [".xls", "save it as"]),
        (zipped("form.csv"), ["zip archive", "unzip it"]),
        (json.dumps([{"cards": "3388"}] * 100), ["JSON array on one line", "jq -c"]),
    ],
    ids=range(5),
)
def test_a_file_that_is_not_read_gets_one_error_with_what_to_do(run, monkeypatch, content, said):
    monkeypatch.setattr(lines, "MAX_LINE", 1000)
    run(content, "lookup").assert_error(*said)


FORM = f'Timestamp,Name,"Make 24 from 3, 3, 8, 8"\n1,李雷,8 × 3\n2,李雷,{RIGHT}\n3,Bo,\n'


def test_reading_in_threads_leaves_the_callers_warning_filters(tmp_path):
    (path := tmp_path / "t.xlsx").write_bytes(workbook([["cards"], *[["3 3 8 8"]] * 300]))
    list(s24db.read_rows(path))  # Importing a library may add filters of its own.
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as threads:
        counts = threads.map(lambda _: len(list(s24db.read_rows(path))), range(12))
        assert list(counts) == [300] * 12
    assert warnings.filters == before
