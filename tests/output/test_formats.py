import csv
import io
import json
import re
import subprocess
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import s24db
from s24db.output import formats
from s24db.output.formats import xlsx
from s24db.output.layout import Layout, table_of
from s24db.output.puzzle_layout import KINDS
from tests.helpers import S24DB, names_in


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "input"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def test_users_text_stays_text_in_a_spreadsheet(saved, cli):
    answers = ["=1*2*3*4", "+1", "-1+2", "@A1", " =A1", "\t1", "12-1-1", "a\r=A1", "1*2*3*4"]
    rows = [{"cards": "1234", "answer": answer, "=name": "=x"} for answer in answers]
    out = cli("check --format csv --file", saved(json.dumps(rows))).out
    written = list(csv.DictReader(io.StringIO(out, newline="")))
    expected = [f"'{answer}" for answer in answers[:-2]] + ["a\n=A1", "1*2*3*4"]
    assert [row["answer"] for row in written] == expected
    assert written[0]["'=name"] == "'=x"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(value):
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)


def csv_rows(name):
    with open(name, newline="", encoding="utf-8-sig") as file:
        return [[cell.removeprefix("'") for cell in row] for row in csv.reader(file)]


def markdown_rows(name):
    header, _, *rows = Path(name).read_text("utf-8").splitlines()
    cells = (re.findall(r" ((?:\\.|[^\\|])*) \|", line[1:]) for line in [header, *rows])
    return [[re.sub(r"\\(.)", r"\1", cell) for cell in row] for row in cells]


def xlsx_rows(name):
    return [list(row) for row in openpyxl.load_workbook(name).active.values]


def same_cell(text, value):
    """A workbook does not tell 50 from 50.0."""
    is_a_number = type(value) in (int, float)
    return float(text) == value if is_a_number else text == text_of(value)


@pytest.mark.parametrize(
    "words",
    [
        "lookup 3 3 8 8",
        "lookup -6 1/2 3 4 --targets 1-30 --steps",
        "lookup --file hands.csv --nearest",
        "moves 8/3 3 8",
        "moves --file hands.csv",
        "check --file hands.csv",
        "check --file hands.csv --by name --summary",
        "check 3388 --answer 8*3",
        "stats",
        "stats --by hand --limit 30",
        "export --max-card 4 --include-unsolvable --split a=0.5,b=0.5",
        "export --max-card 4 --limit 99",
        "deal -n 5 --seed 1 --sheets 2 --answers",
        "sql SELECT*FROM(classic)LIMIT(40)",
    ],
)
def test_a_result_has_the_same_values_in_every_format(cli, small_db, words):
    Path("hands.csv").write_text(
        "cards,answer,name\n3 3 8 8,8/(3-8/3),a|b\n1 1 1 1,=1+1,*x*\n1 2 3 4,1-2-3-4,_\\\n"
    )
    has_parquet = words.startswith(("export", "deal", "sql"))
    for extension in "json", "jsonl", "csv", "md", "xlsx", *["parquet"] * has_parquet:
        assert cli(words, "--db", small_db, "-o", f"out.{extension}").status in (0, 1)
    records = [json.loads(line) for line in Path("out.jsonl").read_text("utf-8").splitlines()]
    assert records and json.loads(Path("out.json").read_text("utf-8")) in (records, records[0])
    header, *rows = table = csv_rows("out.csv")
    assert markdown_rows("out.md") == table and len(rows) == len(records)
    for texts, values in zip(table, xlsx_rows("out.xlsx"), strict=True):
        assert all(same_cell(*pair) for pair in zip(texts, values, strict=True))
    for row, record in zip(rows, records, strict=True):
        cells = dict(zip(header, row, strict=True))
        for name in cells.keys() & record.keys():
            value = record[name]
            if name == "solutions" and isinstance(value, list):
                value = " | ".join(each["expression"] for each in value)
            elif isinstance(value, list | dict):
                value = value["target"] if name == "nearest" else " ".join(map(str, value))
            assert cells[name] == text_of(value)
    if has_parquet:
        stored = pq.read_table("out.parquet").to_pylist()
        for solution in (each for row in stored for each in row.get("solutions", ())):
            assert solution.pop("sequence") is None
        assert stored == records


def test_the_columns_are_the_keys_of_a_puzzle():
    puzzle = s24db.solve("1 1 1 1", 99, "standard+root", nearest=True)
    assert list(replace(puzzle, split="a", sheet=1).to_dict()) == list(KINDS)


CELLS = st.none() | st.integers(-2, 2) | st.floats(1, 2) | st.text('1/-=,"\n (a)', max_size=4)


@given(st.integers(1, 3).flatmap(lambda width: st.lists(st.tuples(*[CELLS] * width), min_size=1)))
def test_the_csv_module_reads_back_what_is_written(rows):
    with redirect_stdout(io.StringIO()) as text:
        records = [dict(zip("abc", row, strict=False)) for row in rows]
        formats.Output(None, "csv").write([records], Layout(list, list, table_of))
    _, *read = csv.reader(io.StringIO(text.getvalue(), newline=""))
    assert [[cell.removeprefix("'") for cell in row] for row in read] == [
        list(map(text_of, row)) for row in rows
    ]


@pytest.mark.parametrize("number", ["-0.5", "-3", "-.5", "-1e-05", "-12.50"])
def test_a_plain_number_gets_no_apostrophe(saved, cli, number):
    out = cli("lookup -t 24 --format csv --file", saved(f"cards,gain\n3 3 8 8,{number}\n")).out
    assert out.endswith(f",{number}\n")


LATE = [{"cards": "4 6", "answer": "4*6", "points": n, f"key{n}": n} for n in range(9)]
LATE += [{"cards": "4 6", "answer": "4*6", "variant": "countdown"}]


@pytest.mark.parametrize("output", ["out.csv", "out.md", "out.xlsx"])
def test_no_column_is_lost_whichever_row_first_has_it(saved, cli, monkeypatch, output):
    monkeypatch.setattr("s24db.reading.rows.MOST_IN_A_LOT", 2)
    path = saved("\n".join(map(json.dumps, LATE)))
    assert "lacks" not in cli(f"check -t 24 -o {output} --file", path).err
    header, *rows = {"csv": csv_rows, "md": markdown_rows, "xlsx": xlsx_rows}[output[4:]](output)
    columns = {name: [text_of(row[at]) for row in rows] for at, name in enumerate(header)}
    assert columns["key8"] == [""] * 8 + ["8", ""]
    assert columns["points"] == [*"012345678", ""] and columns["result_points"][-1] == "10"


def test_only_a_stream_from_a_pipe_leaves_columns_out_and_says_so_once():
    rows = "".join(json.dumps(each) + "\n" for each in LATE[:1] * 5000 + LATE)
    command = [*S24DB, "check", "-t", "24", "--file", "-", "--format", "csv"]
    streamed = subprocess.run(command, input=rows, capture_output=True, text=True)
    assert streamed.stderr.count("so it lacks") == 1
    subprocess.run([*command, "-o", "out.csv"], input=rows, capture_output=True, text=True)
    assert "key8" in csv_rows("out.csv")[0]


def test_in_a_workbook_numbers_are_numbers_and_text_is_text(saved, cli):
    texts = ["=1+1", "#N/A", "12/3", "-0.5", "007", "a\x01b", "_x000D_", "a\r\nb"]
    rows = [{"cards": "3 3 8 8", "own": each} for each in [*texts, 1.5, True, 10**17]]
    cli("lookup -o out.xlsx --file", saved(json.dumps(rows)))
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [row[-1].data_type for row in sheet.iter_rows(2)] == [*"s" * len(texts), "n", "b", "s"]
    assert [cell.value for cell in sheet[2]][:5] == ["3 3 8 8", 24, "standard", True, "fractions"]
    assert [row.input["own"] for row in s24db.read_rows("out.xlsx")][: len(texts)] == [
        each.replace("\r\n", "\n") for each in texts
    ]


def test_a_markdown_table_reads_back(saved, cli):
    answers = ["1*2*3*4", "`a`", "**b**", "<b>|[c](d)", "two\nlines", "\\"]
    rows = [{"cards": "1 2 3 4", "own": each} for each in answers]
    cli("lookup -o out.md --file", saved(json.dumps(rows)))
    assert [row.input["own"] for row in s24db.read_rows("out.md")] == answers


def test_what_a_sheet_cannot_hold_is_refused(cli, small_db, monkeypatch, tmp_path):
    cli("sql -o out.xlsx --db", small_db, "SELECT hex(zeroblob(20000))").assert_error("32,767")
    monkeypatch.setattr(xlsx, "MOST_ROWS", 1362)
    cli("export -o out.xlsx --db", small_db).assert_error("1,362 rows", ".csv")
    assert names_in(tmp_path) == ["db"]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("deal -o w.pdf", ".html and print"),
        ("deal -o w.PDF --format html", ".html and print"),
        ("play -o game.pdf", ".html and print"),
        ("play -o game.csv", ".html"),
        ("deal -o w.xlsx --format csv", "end it in .csv"),
        ("deal -o w.csv --format xlsx", "end it in .xlsx"),
        ("deal -o w.txt --format parquet", "end it in .parquet"),
        ("lookup 3388 -o w.docx --format text", ".md"),
        ("lookup 3388 -o w.html --format csv", ".csv"),
        ("moves 3 8 -o w.json --format csv", ".csv"),
        ("check 3388 --answer 1 -o w.xls", ".xlsx"),
    ],
)
def test_no_name_promises_another_kind_of_file(cli, tmp_path, words, advice):
    cli(words).assert_error(advice)
    assert names_in(tmp_path) == []


@pytest.mark.parametrize("name", ["w.txt", "w.out", "w"])
def test_a_name_that_promises_nothing_takes_any_text(cli, name):
    assert cli(f"lookup 3388 --format csv -o {name}").status == 0
    assert csv_rows(name)[1][0] == "3 3 8 8"


def test_no_text_is_taken_for_the_gap_between_two_records(saved, cli):
    rows = [{"cards": "3388", "own": "}, NaN, {"}] * 3
    assert [
        each["input"] for each in cli("lookup --format json --file", saved(json.dumps(rows))).json
    ] == rows
